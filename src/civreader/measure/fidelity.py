"""How far the fast simulator's predictions are from what Freeciv does."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from civreader.agents.builtin import Builtin
from civreader.engine import Game
from civreader.engine.game import start_game
from civreader.measure.games import Step, prepared, steps
from civreader.measure.plans import GROWTH, compare_plans
from civreader.measure.rivals import RivalComparison
from civreader.measure.turns import TurnComparison
from civreader.settings import GameSettings
from civreader.world import World

EPSILON = 0.3
"""The share of turns with random orders, which reach buildings and governments that a script would not."""
RESAMPLES = 10_000
STANDARD_TURNS, INTERVAL, SPELL = 200, 20, 6
"""A standard game's length, how often we take it over, and for how many turns."""

Sample = tuple[int, Step, World]
"""How many turns came before a step, the step, and the engine's own world after it."""


def share_of_ceiling(positions: Sequence[dict[str, float]]) -> dict[str, Any] | None:
    """`rank_correlation` over `exact_self_correlation`, with a 95% interval from resampling whole games.

    There is none from a single game, or if a resample's ceiling can be zero or less.
    """
    games: dict[float, NDArray[np.float64]] = defaultdict(lambda: np.zeros(2))
    for position in positions:
        games[position["seed"]] += position["rank_correlation"], position["exact_self_correlation"]
    sums = np.array(list(games.values())).reshape(-1, 2)
    reached, ceiling = sums.sum(0)
    if ceiling <= 0:
        return None
    resamples = np.random.default_rng(0).choice(sums, (RESAMPLES, len(sums))).sum(1)
    interval = None
    if len(sums) > 1 and resamples[:, 1].min() > 0:
        interval = np.quantile(resamples[:, 0] / resamples[:, 1], [0.025, 0.975]).round(3).tolist()
    return {"share": round(float(reached / ceiling), 3), "interval": interval}


def own(game: Game, seed: int, length: int) -> Iterator[Sample]:
    """Every turn of a game that we play from its start."""
    for number, step in enumerate(steps(game, seed, length, epsilon=EPSILON)):
        yield number, step, game.world()


def inherited(game: Game, seed: int, length: int, rivals: RivalComparison) -> Iterator[Sample]:
    """The built-in AI builds our empire, which a script could not. At intervals we take over a copy."""
    builtin = Builtin()
    for first in range(0, length, INTERVAL):
        before, turns = prepared(game), min(INTERVAL, length - first)
        for _ in range(turns):
            game.step(builtin.act(game))
        if game.over:
            return
        rivals.add(game.rules(), before, prepared(game))
        for number, step, real in own(game.clone(), seed + first // INTERVAL, SPELL):
            yield first + turns + number, step, real


def fidelity(
    settings: GameSettings,
    seeds: Sequence[int],
    *,
    plans: int,
    samples: int,
    after_game: Callable[[], None] = lambda: None,
) -> dict[str, Any]:
    """Compare turns of each seed's game, and rank plans from an early, a middle and a late position."""
    turns, rivals, positions = TurnComparison(), RivalComparison(), []
    standard = settings.scenario == "standard" and settings.load is None
    length = settings.turns or (STANDARD_TURNS if standard else GameSettings.turns)
    for seed in seeds:
        game = start_game(settings, seed=seed)
        played = inherited(game, seed, length, rivals) if standard else own(game, seed, length)
        moments = [length // 10, 4 * length // 10, 7 * length // 10] if plans else []
        for number, step, real in played:
            turns.add(step, real)
            if moments and number >= moments[0]:
                moments = [moment for moment in moments if moment > number]
                compared = compare_plans(step.game, plans, samples, seed * length + number)
                positions.append({"seed": float(seed)} | compared)
        after_game()

    def mean(key: str) -> float | None:
        return round(float(np.mean([position[key] for position in positions])), 3) if positions else None

    rules = {
        rule: {"cases": len(cases), "agree": round(float(np.mean(cases)), 4)}
        for rule, cases in turns.agreed.items()
    }
    return {
        "city_turns_exact": rules.get("city turns", {}).get("agree"),
        "rank_correlation": mean("rank_correlation"),
        "exact_self_correlation": mean("exact_self_correlation"),
        "equal_sample_correlation": mean("equal_sample_correlation"),
        "share_of_ceiling": share_of_ceiling(positions),
        "positions": len(positions),
        "rules": dict(sorted(rules.items())),
        "opponent": {name: {side: mean(f"{name} {side}") for side in ("fast", "exact")} for name in GROWTH},
        "rivals": rivals.report(),
    }
