"""Which games an arena plays."""

import itertools
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from civreader.errors import InputError
from civreader.settings import MAX_SEED, GameSettings, RetrieverName, SearchSettings, check_range

FIRST_SEED = 100_000
"""Seeds from here up are for reporting; tune on lower ones."""
MAX_GAMES = 100_000


class Entry(NamedTuple):
    """A competitor: one agent at one budget with one retriever."""

    agent: str
    rollouts: int
    retriever: RetrieverName


def labels(entries: Collection[Entry]) -> dict[Entry, str]:
    """Name each entry `agent+retriever@rollouts`, leaving out what all of them share."""
    retrievers = len({entry.retriever for entry in entries}) > 1
    budgets = len({entry.rollouts for entry in entries}) > 1
    return {
        entry: entry.agent
        + (f"+{entry.retriever}" if retrievers else "")
        + (f"@{entry.rollouts}" if budgets else "")
        for entry in entries
    }


@dataclass(frozen=True, kw_only=True)
class Plan:
    """Every agent, at every budget and with every retriever, plays the same `games` seeds."""

    agents: Sequence[str]
    games: int
    first_seed: int = FIRST_SEED
    game: GameSettings = field(default_factory=GameSettings)
    search: SearchSettings = field(default_factory=SearchSettings)
    rollouts: Sequence[int] = ()
    """Budgets to sweep; else the one in `search`."""
    retrievers: Sequence[RetrieverName] = ()
    """Retrievers to compare; else the one in `search`."""

    def __post_init__(self) -> None:
        check_range("games", self.games, 1, MAX_GAMES)
        check_range("first seed", self.first_seed, 0, MAX_SEED - self.games + 1)
        if isinstance(self.agents, str) or not self.agents or not all(self.agents):
            raise InputError(f"agents must be a list of names, not {self.agents!r}")
        lists = {"agents": self.agents, "rollouts": self.rollouts, "retrievers": self.retrievers}
        for name, values in lists.items():
            if repeated := [value for value in values if values.count(value) > 1]:
                raise InputError(f"{repeated[0]} is given twice in {name}")
        if (total := self.games * len(self.entries)) > MAX_GAMES:
            raise InputError(f"that is {total:,} games in all, and the limit is {MAX_GAMES:,}")
        for entry in self.entries:
            self.search_of(entry)

    @property
    def seeds(self) -> range:
        return range(self.first_seed, self.first_seed + self.games)

    @property
    def entries(self) -> list[Entry]:
        rollouts = self.rollouts or [self.search.rollouts]
        retrievers = self.retrievers or [self.search.retriever]
        return [
            Entry(agent, budget, retriever)
            for agent, retriever, budget in itertools.product(self.agents, retrievers, rollouts)
        ]

    def search_of(self, entry: Entry) -> SearchSettings:
        return replace(self.search, rollouts=entry.rollouts, retriever=entry.retriever)
