"""The strongest agent: trained instincts, the manual's advice, and a search among their proposals."""

from collections.abc import Sequence

from civreader.agents.reading import Reader, shuffled
from civreader.engine import Game
from civreader.manual import Sentence
from civreader.search.explaining import Reason
from civreader.search.planning import Planner
from civreader.search.quoting import Quoter
from civreader.search.tip_reading import read_tips


class Best(Reader):
    def prepare(self, game: Game) -> Planner:
        sentences = self.sentences(game)
        tips = read_tips(self.labels, sentences)
        self.quoter = Quoter(self.labels, sentences, tips, self.settings.retriever)
        return Planner(game.rules(), self.settings, self.labels, tips)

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
