"""What game is played, and how an agent searches. Each default stands here and nowhere else."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from civreader.errors import InputError

Scenario = Literal["duel", "standard", "variant"]
VariantManual = Literal["true", "swapped", "shuffled", "none"]
EngineName = Literal["3.0", "3.2"]
Level = Literal["novice", "easy", "normal", "hard", "cheating"]
Simulator = Literal["fast", "exact"]
Sight = Literal["full", "fair"]
RetrieverName = Literal["learned", "tfidf", "bim", "bm25", "clustered", "dense", "hybrid", "lstm"]

DEFAULT_ENGINE: EngineName = "3.0"
MAX_SEED = 2**31 - 1
Assignments = Mapping[str, str | int] | Iterable[str]
"""Server settings by name, or each as NAME=VALUE."""


def check_range(name: str, value: int, low: int, high: int) -> None:
    """Refuse anything but a whole number from `low` to `high`."""
    if isinstance(value, bool) or not hasattr(value, "__index__") or not low <= value <= high:
        raise InputError(f"{name} must be a whole number from {low} to {high}, not {value!r}")


def seed_range(first_seed: int, games: int) -> range:
    check_range("first-seed", first_seed, 0, MAX_SEED)
    check_range("games", games, 1, MAX_SEED - first_seed + 1)
    return range(first_seed, first_seed + games)


def check_choice(name: str, value: object, choices: object) -> None:
    """Refuse a value that is not in the `Literal` type `choices`."""
    if value not in get_args(choices):
        raise InputError(f"unknown {name} {value!r}: choose from {', '.join(get_args(choices))}")


def check_encoding(encoding: str | None) -> None:
    """Refuse a name that is not that of a text encoding."""
    try:
        "".encode("utf-8" if encoding is None else encoding)
    except (LookupError, TypeError, ValueError):
        raise InputError(f"unknown encoding {encoding!r}: give one such as utf-8 or cp1250") from None


def assignments(given: Assignments) -> tuple[str, ...]:
    """Server settings as NAME=VALUE, with each name once and in lower case."""
    if isinstance(given, Mapping):
        words = {True: "enabled", False: "disabled"}
        given = [f"{name}={words[each] if isinstance(each, bool) else each}" for name, each in given.items()]
    found: dict[str, str] = {}
    for each in [given] if isinstance(given, str) or not isinstance(given, Iterable) else given:
        parts = re.fullmatch(r"\s*(\w+)\s*=(.*)", each) if isinstance(each, str) else None
        if parts is None or not parts[2].isprintable():
            raise InputError(f"set takes a server setting as NAME=VALUE, such as huts=0, not {each!r}")
        if (name := parts[1].lower()) in found:
            raise InputError(f"the server setting {name} is set twice")
        found[name] = f"{name}={parts[2].strip()}"
    return tuple(found.values())


def sentences(given: str | Iterable[str]) -> tuple[str, ...]:
    """One instruction, or any number."""
    texts = (given,) if isinstance(given, str | bytes) or not isinstance(given, Iterable) else tuple(given)
    for text in texts:
        if not isinstance(text, str) or not text.strip() or not "".join(text.split()).isprintable():
            raise InputError(f"an instruction is a sentence, such as 'Build Workers', not {text!r:.200}")
    return texts


@dataclass(frozen=True, kw_only=True)
class GameSettings:
    """The game to play."""

    scenario: Scenario = "duel"
    """A duel on one small continent, Freeciv's default map, or a duel of hidden rules."""
    variant_manual: VariantManual = "true"
    """A variant's manual: its own, another seed's in its names, its own words in random order, or none."""
    load: Path | None = None
    """Start from this Freeciv save instead of a scenario."""
    player: str | None = None
    """The seat to take in a loaded save; else the first human one."""
    ruleset: str | None = None
    """A ruleset's name or folder; classic in a new game."""
    opponent: Level | None = None
    """The built-in AI's level; normal in a new game, and a save keeps its own."""
    turns: int = 100
    """Stop after this many turns; 0 plays to the end."""
    engine: EngineName | None = None
    """The version of Freeciv; 3.0 in a new game, and a save or a ruleset's folder picks its own."""
    players: int | None = None
    """Players in all; else two in a duel, and the ruleset's number in a standard game."""
    map_size: int | None = None
    """The map's size, in thousands of tiles."""
    set: tuple[str, ...] = ()
    """Any other of Freeciv's server settings, as NAME=VALUE. Repeat it for more."""

    def __post_init__(self) -> None:
        check_choice("scenario", self.scenario, Scenario)
        check_choice("variant-manual", self.variant_manual, VariantManual)
        if self.variant_manual != "true" and (self.scenario != "variant" or self.load is not None):
            raise InputError("variant-manual needs a new game of the scenario variant")
        if self.scenario == "variant" and self.engine not in (None, "3.0"):
            raise InputError("a variant is played on the engine 3.0 only")
        if self.opponent is not None:
            check_choice("opponent", self.opponent, Level)
        if self.engine is not None:
            check_choice("engine", self.engine, EngineName)
        check_range("turns", self.turns, 0, 32_767)
        if self.players is not None:
            check_range("players", self.players, 2, 50)
        if self.map_size is not None:
            check_range("map-size", self.map_size, 1, 30)
        object.__setattr__(self, "set", assignments(self.set))
        if self.player is not None and self.load is None:
            raise InputError("player picks a seat in a saved game, so it needs load")


@dataclass(frozen=True, kw_only=True)
class SearchSettings:
    """An agent's budget, simulator and reading."""

    rollouts: int = 500
    """Roll-outs for each real turn; for best, for each review of its plan."""
    depth: int = 20
    """Turns in a roll-out."""
    simulator: Simulator = "fast"
    """What roll-outs run on: our own model of the game, or Freeciv itself."""
    sight: Sight | None = None
    """What the agent sees: everything, or what its player knows. Fair for best, and full for the rest."""
    manual: Path | None = None
    """A manual's file or folder; else Freeciv's own help."""
    encoding: str | None = None
    """The encoding of the text files given, such as cp1250; else it is detected."""
    instructions: tuple[str, ...] = ()
    """Orders in English, which best follows even where they cost."""
    retriever: RetrieverName = "learned"
    """What picks the sentence for each order."""
    parser: str | None = None
    """A spaCy model's name or folder, to give predicate labelling parse features."""
    fresh: bool = False
    """The published agents start with no trained text weights."""
    threads: int | None = None
    """Cores to search on; else all. Never changes the result."""

    def __post_init__(self) -> None:
        check_range("rollouts", self.rollouts, 1, 1_000_000)
        check_range("depth", self.depth, 1, 1_000)
        check_choice("simulator", self.simulator, Simulator)
        if self.sight is not None:
            check_choice("sight", self.sight, Sight)
        check_encoding(self.encoding)
        object.__setattr__(
            self, "instructions", sentences(() if self.instructions is None else self.instructions)
        )
        check_choice("retriever", self.retriever, RetrieverName)
        if self.threads is not None:
            check_range("threads", self.threads, 1, 1_024)
