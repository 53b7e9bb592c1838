"""Seeded games of every kind that the engine offers, played only to see whether anything breaks."""

import gc
import random
import re
import warnings
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from statistics import median_low
from typing import Any, get_args

from civreader.agents import agent
from civreader.engine import Game
from civreader.engine.data import ruleset_names
from civreader.engine.game import start_game
from civreader.engine.library import blank, engine_at
from civreader.engine.scenarios import ServerSettings
from civreader.engine.versions import VERSIONS
from civreader.errors import InputError
from civreader.settings import DEFAULT_ENGINE, EngineName, GameSettings, Level, Sight

HORIZON = 250
"""Where Freeciv ends a game that nobody has won or lost."""
SEARCHED_TURNS = 2
ALLOWED_GROWTH = {"megabytes": 32, "descriptors": 2}
"""Caches fill for a while: the engine keeps three rulesets, each with a descriptor."""


@dataclass(frozen=True, kw_only=True)
class Trial:
    """One game of a soak."""

    seed: int
    game: GameSettings
    server: ServerSettings
    topology: str
    agent: str
    sight: Sight
    searcher: str | None
    """An agent that takes over for `SEARCHED_TURNS`, once `game.turns` are played."""
    rollouts: int


@dataclass(frozen=True, kw_only=True)
class Played:
    """How a trial ended, and what its process held once the game was gone."""

    turns: int
    over: bool
    digest: str
    megabytes: int
    descriptors: int


def trial_for(seed: int, engine: EngineName = DEFAULT_ENGINE) -> Trial:
    """Most games are short and their maps small. One in 50 goes on until it is over."""
    rng = random.Random(seed)
    to_the_end, duel = seed % 50 == 49, rng.random() < 0.15
    players = 2 if duel or to_the_end else rng.choice([2, 2, 3, 3, 4, 5, 6, 8, 12])
    side = 16 + 2 * (players // 2)
    wraps = [flag for flag in ("WRAPX", "WRAPY") if rng.random() < 0.5]
    tiles = [flag for flag in ("ISO", "HEX") if rng.random() < 0.5]
    server: dict[str, str | int] = {
        "aifill": players,
        **VERSIONS[engine].map_shape(wraps, tiles),
        "mapsize": "XYSIZE",
        "xsize": side + rng.choice([0, 2, 8]),
        "ysize": side + rng.choice([0, 2, 8]),
        "generator": rng.choice(["RANDOM", "FRACTAL", "FRACTURE"]),
        "landmass": rng.choice([40, 55, 70]),
        "barbarians": rng.choice(["DISABLED", "NORMAL", "HORDES"]),
        "onsetbarbs": 5,
        # Starting rich and learned brings ships, aircraft and wonders into a short game.
        "techlevel": rng.choice([0, 0, 20, 50, 80]),
        "gold": rng.choice([50, 5_000]),
    }
    return Trial(
        seed=seed,
        game=GameSettings(
            scenario="duel" if duel else "standard",
            ruleset=rng.choice(ruleset_names(engine)),
            engine=engine,
            opponent=rng.choice(get_args(Level)),
            turns=0 if to_the_end else max(2, rng.choice([20, 20, 40, 40, 120]) // players),
        ),
        server={"endturn": HORIZON} | ({} if duel else server),
        topology="WRAPX" if duel else "|".join(wraps + tiles) or "FLAT",
        agent=rng.choice(["random", "scripted"]),
        sight=rng.choice(get_args(Sight)),
        searcher={0: "best", 5: "text", 10: "best"}.get(seed % 20),
        rollouts=rng.randint(2, 8),
    )


def play(trial: Trial, after_turn: Callable[[], None] = lambda: None) -> Played:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "the fast simulator does not model")
        turns, over, digest = _play(trial, after_turn)
    gc.collect()
    with engine_at(blank(trial.game.engine or DEFAULT_ENGINE)):
        resident = re.findall(r"Rss(?:Anon|Shmem):\s*(\d+)", Path("/proc/self/status").read_text())
    megabytes, descriptors = sum(map(int, resident)) // 1024, len(list(Path("/proc/self/fd").iterdir()))
    return Played(turns=turns, over=over, digest=digest, megabytes=megabytes, descriptors=descriptors)


def _start(trial: Trial) -> Game:
    """If Freeciv finds too little good land for the players, the game gets a larger map."""
    try:
        return start_game(trial.game, seed=trial.seed, server=trial.server)
    except InputError as refusal:
        if "starting positions" not in str(refusal):
            raise
    return start_game(trial.game, seed=trial.seed, server={**trial.server, "xsize": 48, "ysize": 48})


def _play(trial: Trial, after_turn: Callable[[], None]) -> tuple[int, bool, str]:
    game = _start(trial)
    first = game.turn
    spells = {trial.agent: range(trial.game.turns) or count()}
    if trial.searcher is not None:
        spells[trial.searcher] = range(SEARCHED_TURNS)
    for name, turns in spells.items():
        player = agent(name, seed=trial.seed, sight=trial.sight, rollouts=trial.rollouts, threads=1)
        for _ in turns:
            if game.over:
                break
            game.step(player.act(game))
            after_turn()
    return game.turn - first, game.over, game.digest()


def growth(games: Sequence[Played]) -> dict[str, int]:
    """What one process held in the last quarter of its games, less what it held in the second."""
    quarter = len(games) // 4
    early, late = games[quarter : 2 * quarter], games[len(games) - quarter :]
    return {
        name: median_low(getattr(game, name) for game in late)
        - median_low(getattr(game, name) for game in early)
        for name in (ALLOWED_GROWTH if quarter else ())
    }


def summary(trials: Sequence[Trial], results: Mapping[int, Played | str]) -> dict[str, Any]:
    """`results` has each seed's game, or why it failed, in the order of play."""
    done = [trial for trial in trials if trial.seed in results]
    games = [game for game in results.values() if isinstance(game, Played)]
    failures = [{"seed": seed, "reason": why} for seed, why in results.items() if isinstance(why, str)]
    grown = growth(games)
    kinds: dict[str, Callable[[Trial], object]] = {
        "agents": lambda trial: f"{trial.agent}, {trial.sight} sight",
        "searchers": lambda trial: trial.searcher or "none",
        "rulesets": lambda trial: trial.game.ruleset,
        "topologies": lambda trial: trial.topology,
        "opponents": lambda trial: trial.game.opponent,
        "players": lambda trial: trial.server.get("aifill", 2),
    }
    leaks = any(grown[name] > ALLOWED_GROWTH[name] for name in grown)
    return {
        "passed": len(done) == len(trials) and not failures and not leaks,
        "engine": trials[0].game.engine,
        "first_seed": min(trial.seed for trial in trials),
        "games": len(done),
        "turns": sum(game.turns for game in games),
        "played_to_the_end": sum(game.over for game in games),
        "longest": max((game.turns for game in games), default=0),
        "failures": failures,
        "growth": grown,
        "most_megabytes": max((game.megabytes for game in games), default=0),
        **{name: dict(sorted(Counter(map(kind, done)).items())) for name, kind in kinds.items()},
    }
