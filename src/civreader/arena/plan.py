"""Which games an arena plays."""

import itertools
import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple, get_type_hints

import msgspec

from civreader.errors import InputError
from civreader.settings import MAX_SEED, GameSettings, RetrieverName, SearchSettings, check_range

FIRST_SEED = 100_000
"""Seeds from here up are for reporting; tune on lower ones."""
MAX_GAMES = 100_000
_OPTION = r"(?s)(\s*instruct\w*\s*=[^=]*|[^,]*),"
"""An agent's option. An instruction may have commas, and runs up to the next NAME=."""

Variation = tuple[tuple[str, str], ...]
"""For each game setting that was given as a list: its field, and the name of one of its values."""


class Entry(NamedTuple):
    """A competitor: one agent at one budget with one retriever, in one variation of the game."""

    agent: str
    """With any options of its own, as in `text[depth=10]`. Those override the budget and the retriever."""
    rollouts: int
    retriever: RetrieverName
    variation: Variation = ()


class Fixture(NamedTuple):
    """One game. With a rival, `entry` has the first seat."""

    entry: Entry
    seed: int
    rival: Entry | None = None


def labels(entries: Collection[Entry]) -> dict[Entry, str]:
    """Name each entry `agent+retriever@rollouts/variation`, leaving out a shared retriever or budget."""
    retrievers = len({entry.retriever for entry in entries}) > 1
    budgets = len({entry.rollouts for entry in entries}) > 1
    return {
        entry: entry.agent
        + (f"+{entry.retriever}" if retrievers else "")
        + (f"@{entry.rollouts}" if budgets else "")
        + "".join(f"/{name}" for _, name in entry.variation)
        for entry in entries
    }


def name_and_options(agent: str) -> tuple[str, dict[str, Any]]:
    """The two parts of `best[rollouts=100,manual=notes.md,instruct=Build a Temple, then a Library]`."""
    if (parts := re.fullmatch(r"([^\[]+)\[(.*)\]", agent)) is None:
        return agent, {}
    kinds, options = get_type_hints(SearchSettings), dict[str, Any]()
    del kinds["threads"], kinds["instructions"]
    for option in re.findall(_OPTION, f"{parts[2]},"):
        key, equals, value = (part.strip() for part in option.partition("="))
        key = key.replace("-", "_")
        if key in ("instruct", "instructions") and equals:
            options["instructions"] = (*options.get("instructions", ()), value.strip("\"'"))
            continue
        if key not in kinds or key in options or not equals:
            raise InputError(
                f"in {agent}, give options as NAME=VALUE: instruct, and at most once each {', '.join(kinds)}"
            )
        try:
            options[key] = msgspec.convert(
                value, kinds[key], strict=False, dec_hook=lambda _, text: Path(text)
            )
        except msgspec.ValidationError as error:
            raise InputError(f"in {agent}, {key} cannot be {value!r}: {error}") from None
    return parts[1].strip(), options


def split(text: str) -> list[str]:
    """The parts of a list with commas between. A comma in brackets is part of an agent's options."""
    return [part.strip() for part in re.split(r",(?![^\[]*\])", text)]


@dataclass(frozen=True, kw_only=True)
class Plan:
    """Every agent, at every budget, with every retriever and in every variation, plays the same seeds."""

    agents: Sequence[str]
    games: int
    first_seed: int = FIRST_SEED
    game: GameSettings = field(default_factory=GameSettings)
    search: SearchSettings = field(default_factory=SearchSettings)
    rollouts: Sequence[int] = ()
    """Budgets to sweep; else the one in `search`."""
    retrievers: Sequence[RetrieverName] = ()
    """Retrievers to compare; else the one in `search`."""
    listed: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Values to compare for some fields of `game`."""
    versus: bool = False
    """Whether each pair of entries plays each seed twice against each other, with seats swapped."""

    def __post_init__(self) -> None:
        check_range("games", self.games, 1, MAX_GAMES)
        check_range("first seed", self.first_seed, 0, MAX_SEED - self.games + 1)
        if isinstance(self.agents, str) or not self.agents or not all(self.agents):
            raise InputError(f"agents must be a list of names, not {self.agents!r}")
        lists = {"agents": self.agents, "rollouts": self.rollouts, "retrievers": self.retrievers}
        for name, values in (lists | dict(self.listed)).items():
            if repeated := [value for value in values if values.count(value) > 1]:
                raise InputError(f"{repeated[0]} is given twice in {name}")
            if "" in values:
                raise InputError(f"the list for {name} has an empty place")
        if self.size > MAX_GAMES:
            raise InputError(f"that is {self.size:,} games in all, and the limit is {MAX_GAMES:,}")
        if not self.size:
            raise InputError("versus needs at least two agents, budgets or retrievers")
        for entry in self.entries:
            self.search_of(entry)
            self.game_of(entry.variation)

    @property
    def seeds(self) -> range:
        return range(self.first_seed, self.first_seed + self.games)

    @property
    def variations(self) -> list[Variation]:
        return list(itertools.product(*([(key, name) for name in self._named(key)] for key in self.listed)))

    @property
    def entries(self) -> list[Entry]:
        rollouts = self.rollouts or [self.search.rollouts]
        retrievers = self.retrievers or [self.search.retriever]
        every = itertools.product(self.agents, retrievers, rollouts, self.variations)
        return [Entry(agent, budget, retriever, variation) for agent, retriever, budget, variation in every]

    @property
    def size(self) -> int:
        """How many games that makes."""
        entries = len(self.entries)
        return self.games * entries * (entries // len(self.variations) - 1 if self.versus else 1)

    def fixtures(self) -> Iterator[Fixture]:
        """Seed by seed, so that a partial run is paired."""
        sides: list[tuple[Entry, Entry | None]] = [(entry, None) for entry in self.entries]
        if self.versus:
            pairs = [(a, b) for a, b in itertools.combinations(self.entries, 2) if a.variation == b.variation]
            sides = [seated for a, b in pairs for seated in ((a, b), (b, a))]
        return (Fixture(entry, seed, rival) for seed in self.seeds for entry, rival in sides)

    def search_of(self, entry: Entry) -> SearchSettings:
        swept: dict[str, Any] = {"rollouts": entry.rollouts, "retriever": entry.retriever}
        own = name_and_options(entry.agent)[1]
        own["instructions"] = self.search.instructions + own.get("instructions", ())
        return replace(self.search, **swept | own)

    def game_of(self, variation: Variation) -> GameSettings:
        values: dict[str, Any] = {key: self._named(key)[name] for key, name in variation}
        return replace(self.game, **values)

    def _named(self, key: str) -> dict[str, str]:
        """A listed setting's values. A folder goes by its last name, and a second of that name gets `#2`."""
        named, seen = {}, Counter[str]()
        for value in self.listed[key]:
            name = Path(value).name or value
            seen[name] += 1
            named[name if seen[name] == 1 else f"{name}#{seen[name]}"] = value
        return named
