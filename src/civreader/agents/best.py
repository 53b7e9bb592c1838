"""The strongest agent: a written policy, under a plan that roll-outs choose and a manual helps to find."""

from collections.abc import Sequence

from civreader.agents.instructing import understand
from civreader.agents.manuals import Reader
from civreader.directives.language import Lexicon, read
from civreader.engine import Game
from civreader.explain.credit import Auditor
from civreader.explain.quoting import Quoter
from civreader.explain.reasons import Reason
from civreader.manual import Sentence
from civreader.manual.shuffling import shuffled
from civreader.planning.planner import Planner
from civreader.planning.plans import Proposal

INSTRUCTED = "Your instructions"
"""The section of the sentence that an instruction is quoted as."""


class Best(Reader[Planner]):
    def prepare(self, game: Game) -> Planner:
        sentences, instructions = self.sentences(game), understand(game, self.settings.instructions)
        orders = [Proposal((directive,), Sentence(0, text, INSTRUCTED)) for directive, text in instructions]
        # With no search to test it, advice is of no use.
        found = read(Lexicon.of(game.rules()), sentences).found if self.settings.rollouts > 1 else []
        planner = Planner(
            game, self.settings, orders, [(directive, sentences[index]) for directive, index in found]
        )
        self.quoter = Quoter(self.vocabulary, sentences, self.settings.retriever)
        self.auditor = Auditor(planner, self.vocabulary, self.quoter)
        return planner

    def reasons(self) -> list[Reason]:
        return [] if self.search is None else list(self.auditor.reasons(self.choices))


class BestShuffled(Best):
    """A control: `best`, on the manual's words in random order."""

    def sentences(self, game: Game) -> Sequence[Sentence]:
        return shuffled(super().sentences(game), self.seed)


class BestUnread(Best):
    """A control: `best` with no manual."""

    def sentences(self, game: Game) -> Sequence[Sentence]:
        return []
