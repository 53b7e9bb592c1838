"""The lines of `games.jsonl`."""

import json
import math
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from civreader.arena.plan import Entry
from civreader.errors import InputError

VERSION = 1
"""Of every file in an arena's folder."""
OUTCOMES = ("win", "undecided", "loss", "failed")
COUNTS = ("turns", "score", "opponent_score", "simulated_turns")
MEASURES = (*COUNTS, "search_seconds", "digest", "scores")
"""What a failed game lacks."""


def check_version(stored: Any, path: Path) -> None:
    version = typed(stored["version"], int)
    if version > VERSION:
        raise InputError(
            f"{path} is in arena format {version}, newer than format {VERSION}: upgrade civreader"
        )


def typed(value: Any, *kinds: type) -> Any:
    """`value`, or `ValueError` if it is of another type or is a number that no game gives."""
    if type(value) not in kinds or (isinstance(value, int | float) and not abs(value) < 2**63):
        raise ValueError(f"unexpected value {value!r:.40}")
    return value


def read_entry(agent: Any, settings: Any) -> Entry:
    return Entry(typed(agent, str), typed(settings["rollouts"], int), typed(settings["retriever"], str))


def printable(text: str) -> str:
    """`text` on one line, with control characters spelled out so that a terminal does not obey them."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def log_ratio(ours: int, theirs: int) -> float:
    """The logarithm of our score over theirs. A score counts as at least 1, as games start at 0."""
    return math.log(max(ours, 1) / max(theirs, 1))


@dataclass(frozen=True, kw_only=True)
class Played:
    """A recorded game. A failed one has an `error` and no measures."""

    entry: Entry
    seed: int
    outcome: str
    error: str = ""
    turns: int = 0
    score: int = 0
    opponent_score: int = 0
    simulated_turns: int = 0
    search_seconds: float = 0.0
    digest: str = ""
    scores: list[tuple[int, int]] = field(default_factory=list)

    @classmethod
    def from_json(cls, line: Any) -> Self:
        """Raises `KeyError`, `TypeError` or `ValueError` if `line` is not a game."""
        entry, seed = read_entry(line["agent"], line["settings"]), typed(line["seed"], int)
        if line["outcome"] not in OUTCOMES:
            raise ValueError(f"unknown outcome {line['outcome']!r:.40}")
        if line["outcome"] == "failed":
            return cls(entry=entry, seed=seed, outcome="failed", error=typed(line["error"], str))
        return cls(
            entry=entry,
            seed=seed,
            outcome=line["outcome"],
            search_seconds=typed(line["search_seconds"], float, int),
            digest=typed(line["digest"], str),
            scores=[(typed(ours, int), typed(theirs, int)) for ours, theirs in line["scores"]],
            **{name: typed(line[name], int) for name in COUNTS},
        )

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


def parse(data: bytes, path: Path) -> tuple[list[Played], int]:
    """The games in `data`, and its length without a last line that an interrupted write left torn.

    A game that failed and was played again has two lines, and the later one counts.
    """
    games: dict[tuple[Entry, int], Played] = {}
    lines = data.rstrip().splitlines(keepends=True)
    length = len(data)
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            stored = json.loads(line)
        except (ValueError, RecursionError):
            if number < len(lines):
                raise InputError(f"{path}, line {number}, is not JSON: delete it to play it again") from None
            length = sum(map(len, lines[:-1]))
            break
        try:
            check_version(stored, path)
            game = Played.from_json(stored)
        except InputError:
            raise
        except (KeyError, TypeError, ValueError) as error:
            raise InputError(f"{path}, line {number}, is not a game: {error!r}") from None
        key = game.entry, game.seed
        if key in games and not games[key].failed:
            raise InputError(f"{path}, line {number}, repeats seed {game.seed} of {game.entry.agent!r}")
        games[key] = game
    return list(games.values()), length
