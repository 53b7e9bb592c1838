"""The strongest agent: trained instincts, the manual's advice, and a search among their proposals."""

from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar

from civreader.agents.reading import shuffled
from civreader.agents.searching import Searcher
from civreader.engine import Game
from civreader.guide import default_manual
from civreader.manual import Sentence, read_manual
from civreader.search.explaining import Reason
from civreader.search.planning import Planner, Planning
from civreader.search.quoting import Quoter
from civreader.search.tip_reading import read_tips
from civreader.settings import SearchSettings


class Best(Searcher):
    planning: ClassVar = Planning()

    def __init__(self, *, seed: int, settings: SearchSettings) -> None:
        super().__init__(seed=seed, settings=settings)
        self.manual = None if settings.manual is None else read_manual(Path(settings.manual))

    def sentences(self, game: Game) -> Sequence[Sentence]:
        return self.manual or default_manual(game.ruleset)

    def prepare(self, game: Game) -> Planner:
        sentences = self.sentences(game)
        tips = read_tips(self.labels, sentences)
        self.quoter = Quoter(self.labels, sentences, tips, self.settings.retriever)
        return Planner(game.rules(), self.settings, self.labels, tips, self.planning)

    def reasons(self) -> list[Reason]:
        if not isinstance(self.search, Planner):
            return []
        reasons = self.search.explain(self.plan)
        return [self.quoter.quote(reason, choice) for reason, choice in zip(reasons, self.plan, strict=True)]


class BestShuffled(Best):
    """A control: `best`, on the manual's words in random order."""

    def sentences(self, game: Game) -> Sequence[Sentence]:
        return shuffled(super().sentences(game), self.seed)


class BestUnread(Best):
    """A control: `best` with no manual."""

    def sentences(self, game: Game) -> Sequence[Sentence]:
        return []
