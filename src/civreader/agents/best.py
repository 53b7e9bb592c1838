"""The strongest agent: a trained policy, the manual's advice, and a search among their proposals."""

from collections.abc import Sequence
from typing import ClassVar

from civreader.agents.manuals import Reader
from civreader.directives.reading import read_directives
from civreader.engine import Game
from civreader.explain.quoting import Quoter
from civreader.explain.reasons import Reason, explain
from civreader.manual import Sentence
from civreader.manual.shuffling import shuffled
from civreader.policy.planner import ROLLOUTS, Planner


class Best(Reader[Planner]):
    rollouts: ClassVar = ROLLOUTS

    def prepare(self, game: Game) -> Planner:
        planner, sentences = Planner(game, self.settings, self.rollouts), self.sentences(game)
        planner.networks.policy.directives = directives = read_directives(self.vocabulary, sentences)
        self.quoter = Quoter(self.vocabulary, sentences, directives, self.settings.retriever)
        return planner

    def reasons(self) -> list[Reason]:
        if self.search is None:
            return []
        reasons = explain(self.search.pool, self.choices, self.vocabulary)
        return [
            self.quoter.quote(reason, choice) for reason, choice in zip(reasons, self.choices, strict=True)
        ]


class BestShuffled(Best):
    """A control: `best`, on the manual's words in random order."""

    def sentences(self, game: Game) -> Sequence[Sentence]:
        return shuffled(super().sentences(game), self.seed)


class BestUnread(Best):
    """A control: `best` with no manual."""

    def sentences(self, game: Game) -> Sequence[Sentence]:
        return []
