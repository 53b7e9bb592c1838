"""One agent plays one real game to its outcome."""

import dataclasses
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from civreader.agents import Agent, agent, with_sight
from civreader.agents.conduct import orders_from, simulated_turns
from civreader.engine import Game
from civreader.engine.access import status_of
from civreader.engine.game import start_game
from civreader.settings import GameSettings, SearchSettings
from civreader.world import Orders


@dataclass(frozen=True, kw_only=True)
class Match:
    """Everything that decides a game: equal matches give equal digests."""

    agent: str
    seed: int
    game: GameSettings
    search: SearchSettings

    def __post_init__(self) -> None:
        object.__setattr__(self, "search", with_sight(self.agent, self.search))

    def settings(self) -> dict[str, Any]:
        """The match as flat JSON, without the number of threads, which changes nothing."""
        fields = dataclasses.asdict(self.game) | dataclasses.asdict(self.search)
        del fields["threads"]
        plain = {name: str(value) if isinstance(value, Path) else value for name, value in fields.items()}
        return {"agent": self.agent, "seed": self.seed, **plain}

    def start(self) -> tuple[Game, Agent]:
        """The game at its first turn and the agent, or `InputError` if either cannot be had."""
        player = agent(self.agent, seed=self.seed, **dataclasses.asdict(self.search))
        return start_game(self.game, seed=self.seed), player


@dataclass(frozen=True, kw_only=True)
class Result:
    """How a match ended."""

    outcome: str
    turns: int
    score: int
    opponent_score: int
    rank: int
    """One more than the number of rivals with a higher score."""
    continents: int
    """How many hold a city of ours."""
    simulated_turns: int
    search_seconds: float
    digest: str
    engine: str
    settings: dict[str, Any]
    scores: list[tuple[int, int]]
    """Our score and the best opponent's after each turn."""


def play(
    match: Match, game: Game, player: Agent, *, after_turn: Callable[[Orders], None] = lambda orders: None
) -> Result:
    """Play `game`, as `match.start()` gave it, until a conquest or the turn limit."""
    scores: list[tuple[int, int]] = []
    seconds = 0.0
    while not game.over and (match.game.turns == 0 or len(scores) < match.game.turns):
        started = time.perf_counter()
        orders = orders_from(player, game)
        seconds += time.perf_counter() - started
        game.step(orders)
        scores.append(game.scores)
        after_turn(orders)
    return Result(
        outcome=game.outcome,
        turns=len(scores),
        score=game.scores[0],
        opponent_score=game.scores[1],
        rank=status_of(game).rank,
        continents=status_of(game).continents,
        simulated_turns=simulated_turns(player),
        search_seconds=round(seconds, 3),
        digest=game.digest(),
        engine=game.engine,
        settings=match.settings() | {"engine": game.engine},
        scores=scores,
    )
