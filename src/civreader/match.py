"""One agent plays one real game to its outcome."""

import dataclasses
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from civreader.agents import NAMES, Agent, agent, is_best, with_sight
from civreader.agents.conduct import orders_from, simulated_turns
from civreader.agents.fairness import Blindfold
from civreader.agents.instructing import understand
from civreader.engine import Game, tally
from civreader.engine.access import status_of
from civreader.engine.game import start_game
from civreader.planning.summary import Summary, summarise
from civreader.settings import GameSettings, SearchSettings
from civreader.world import Orders

if TYPE_CHECKING:
    from civreader.agents.best import Best


@dataclass(frozen=True, kw_only=True)
class Match:
    """Everything that decides a game: equal matches give equal digests."""

    agent: str
    seed: int
    game: GameSettings
    search: SearchSettings
    rival: "Match | None" = None
    """The agent in the second seat, if that is not the built-in AI's."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "search", with_sight(self.agent, self.search))

    def settings(self) -> dict[str, Any]:
        """The match as flat JSON, without the number of threads, which changes nothing."""
        fields = dataclasses.asdict(self.game) | dataclasses.asdict(self.search)
        del fields["threads"]
        plain = {name: str(value) if isinstance(value, Path) else value for name, value in fields.items()}
        lists = {name: list(value) for name, value in fields.items() if isinstance(value, tuple)}
        return {"agent": self.agent, "seed": self.seed, **plain, **lists}

    def start(self) -> tuple[Game, Agent]:
        """The game at its first turn and the agent, or `InputError` if either cannot be had."""
        player, game = self.player(), self.first_position()
        if is_best(self.agent):
            understand(game, self.search.instructions)
        return game, player

    def first_position(self) -> Game:
        return start_game(self.game, seed=self.seed, seats=1 if self.rival is None else 2)

    def player(self) -> Agent:
        return agent(self.agent, seed=self.seed, **dataclasses.asdict(self.search))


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
    standings: list[tally.Standing]
    built: dict[str, int]
    """What our cities finished, by name."""
    researched: list[str]
    """The techs that we gained, by any means."""
    advice: Summary = field(default_factory=Summary)
    """What the search of `best` adopted and rejected."""


class Side:
    """An agent's part in a game. Each method takes the game as it is from that agent's seat."""

    def __init__(self, match: Match, game: Game, player: Agent) -> None:
        self._match, self._player = match, player
        self._known, self._seconds = tally.techs(game), 0.0
        self._scores: list[tuple[int, int]] = []
        # Our own agents keep to fair sight by themselves, which their tests check.
        enforced = match.search.sight == "fair" and match.agent not in NAMES
        self._blindfold = Blindfold(player, match.seed) if enforced else None

    def has_ended(self, game: Game) -> bool:
        return game.over or game.outcome == "loss" or 0 < self._match.game.turns <= len(self._scores)

    def decide(self, game: Game) -> Orders:
        started = time.perf_counter()
        orders = orders_from(self._blindfold or self._player, game)
        self._seconds += time.perf_counter() - started
        return orders

    def note_turn(self, game: Game) -> None:
        self._scores.append(game.scores)

    def result(self, game: Game) -> Result:
        slipped = {"sight": "full"} if self._blindfold and self._blindfold.slipped else {}
        planner = cast("Best", self._player).search if is_best(self._match.agent) else None
        return Result(
            outcome=game.outcome,
            turns=len(self._scores),
            score=game.scores[0],
            opponent_score=game.scores[1],
            rank=status_of(game).rank,
            continents=status_of(game).continents,
            simulated_turns=simulated_turns(self._player),
            search_seconds=round(self._seconds, 3),
            digest=game.digest(),
            engine=game.engine,
            settings=self._match.settings() | {"engine": game.engine} | slipped,
            scores=self._scores,
            standings=tally.standings(game),
            built=tally.built(game),
            researched=sorted(tally.techs(game) - self._known),
            advice=Summary() if planner is None else summarise(planner),
        )


def play(
    match: Match, game: Game, player: Agent, *, after_turn: Callable[[Orders], None] = lambda orders: None
) -> Result:
    """Play `game`, as `match.start()` gave it, until a conquest or the turn limit."""
    tally.count_production(game)
    side = Side(match, game, player)
    while not side.has_ended(game):
        orders = side.decide(game)
        game.step(orders)
        side.note_turn(game)
        after_turn(orders)
    return side.result(game)
