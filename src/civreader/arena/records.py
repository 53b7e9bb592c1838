"""The lines of `games.jsonl`."""

import json
import math
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any, Literal, Self, cast

import msgspec

from civreader.arena.plan import Entry, Fixture
from civreader.errors import InputError
from civreader.files import check_version, numbered_lines
from civreader.settings import RetrieverName

VERSION = 2
"""Of every file in an arena's folder."""
MAX_BYTES = 128 * 2**20
MEASURES = (
    *("turns", "score", "opponent_score", "rank", "continents"),
    *("simulated_turns", "search_seconds", "digest", "scores"),
    *("standings", "built", "researched", "advice"),
)
"""What a failed game lacks."""

Whole = Annotated[int, msgspec.Meta(gt=-(2**62), lt=2**62)]


class Mark(msgspec.Struct):
    """What the header and each line have in every version of the format."""

    version: Annotated[int, msgspec.Meta(ge=1)]


class Budget(msgspec.Struct, kw_only=True):
    rollouts: Whole
    retriever: str
    variation: dict[str, str] = {}

    def entry(self, agent: str) -> Entry:
        return Entry(agent, self.rollouts, cast(RetrieverName, self.retriever), tuple(self.variation.items()))


def stored(entry: Entry) -> dict[str, Any]:
    return entry._asdict() | {"variation": dict(entry.variation)}


class _Settings(Budget):
    sight: str | None = None


class _Line(msgspec.Struct):
    agent: str
    seed: Whole
    outcome: Literal["win", "undecided", "loss", "failed"]
    settings: _Settings
    entry: Budget | None = None
    """Else the settings say it."""
    rival: dict[str, Any] | None = None
    """The same keys, for the second seat."""


class _Failed(msgspec.Struct):
    error: str
    at_fault: bool = False


class _Measures(msgspec.Struct):
    turns: Whole
    score: Whole
    opponent_score: Whole
    simulated_turns: Whole
    search_seconds: Annotated[float, msgspec.Meta(ge=0, lt=1e18)]
    digest: str
    scores: list[tuple[Whole, Whole]]
    rank: Whole | None = None
    continents: Whole | None = None
    built: dict[str, Whole] = {}
    researched: list[str] = []


def log_ratio(ours: int, theirs: int) -> float:
    """The logarithm of our score over theirs. A score counts as at least 1, as games start at 0."""
    return math.log(max(ours, 1) / max(theirs, 1))


@dataclass(frozen=True, kw_only=True)
class Played:
    """A recorded game, from one agent's side. A failed one has an `error` and no measures."""

    entry: Entry
    seed: int
    outcome: str
    sight: str | None = None
    rival: Entry | None = None
    seat: int = 0
    error: str = ""
    at_fault: bool = False
    """Whether this agent is known to have failed a game against a rival."""
    turns: int = 0
    score: int = 0
    opponent_score: int = 0
    rank: int | None = None
    continents: int | None = None
    simulated_turns: int = 0
    search_seconds: float = 0.0
    digest: str = ""
    scores: list[tuple[int, int]] = field(default_factory=list)
    built: dict[str, int] = field(default_factory=dict)
    researched: list[str] = field(default_factory=list)

    @classmethod
    def sides(cls, line: Any) -> list[Self]:
        """A line's game for each agent in it. Raises `msgspec.ValidationError` if it is not a game."""
        first, rival = cls._side(line), msgspec.convert(line, _Line).rival
        if rival is None:
            return [first]
        second = cls._side(rival)
        if (second.seed, second.failed) != (first.seed, first.failed) or second.entry == first.entry:
            raise msgspec.ValidationError("its rival is of another game")
        return [replace(first, rival=second.entry), replace(second, rival=first.entry, seat=1)]

    @classmethod
    def _side(cls, line: Any) -> Self:
        head = msgspec.convert(line, _Line)
        rest = msgspec.structs.asdict(
            msgspec.convert(line, _Failed if head.outcome == "failed" else _Measures)
        )
        entry = (head.entry or head.settings).entry(head.agent)
        return cls(entry=entry, seed=head.seed, outcome=head.outcome, sight=head.settings.sight, **rest)

    @property
    def fixture(self) -> Fixture:
        if self.rival is not None and self.seat == 1:
            return Fixture(self.rival, self.seed, self.entry)
        return Fixture(self.entry, self.seed, self.rival)

    @property
    def won(self) -> bool:
        return self.outcome == "win"

    @property
    def failed(self) -> bool:
        return self.outcome == "failed"

    @property
    def log_ratio(self) -> float:
        return log_ratio(self.score, self.opponent_score)

    @property
    def standing(self) -> float:
        """Greater is better: a win, then undecided games by score ratio, then a loss or a failure."""
        if self.outcome == "undecided":
            return self.log_ratio
        return math.inf if self.won else -math.inf


def check_size(path: Path, size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"{path}: past the limit of {MAX_BYTES >> 20} MiB: put more games in another folder")


def parse(data: bytes, path: Path) -> tuple[list[Played], int]:
    """The games in `data`, and its length without a last line that an interrupted write left torn.

    A game that failed and was played again has two lines, and the later one counts.
    """
    check_size(path, len(data))
    if not json.detect_encoding(data).startswith("utf-8") and data.strip(b"\0"):
        raise InputError(f"{path} is not UTF-8 text: save it as that")
    games: dict[Fixture, list[Played]] = {}
    length = len(data)
    for number, line in numbered_lines(data):
        try:
            value = json.loads(line[0])
        except (ValueError, RecursionError):
            # Only a write that was cut short leaves a line without its end.
            if line.end() < len(data):
                raise InputError(f"{path}, line {number}, is not JSON: delete it to play it again") from None
            length = line.start()
            break
        try:
            check_version(path, "arena", msgspec.convert(value, Mark).version, VERSION)
            game, *_ = sides = Played.sides(value)
        except (msgspec.ValidationError, UnicodeError) as error:
            raise InputError(f"{path}, line {number}, is not a game: {error!s:.200}") from None
        if game.fixture in games and not games[game.fixture][0].failed:
            raise InputError(f"{path}, line {number}, repeats seed {game.seed} of {game.entry.agent!r}")
        games[game.fixture] = sides
    return [game for sides in games.values() for game in sides], length
