"""The published agents that read a manual."""

from collections.abc import Sequence

from civreader.agents.manuals import Reader, shuffled
from civreader.agents.published import Linear
from civreader.engine import Game
from civreader.explain.network import with_sentence
from civreader.explain.reasons import Reason
from civreader.manual import Sentence
from civreader.manual.parse import parse
from civreader.published.settings import PUBLISHED, Layers
from civreader.published.text.export import learned_relevance
from civreader.published.text.indexing import add_retriever, index_manual
from civreader.retrieval import LearnedRelevance, retriever
from civreader.search.montecarlo import MonteCarlo


class Text(Reader[MonteCarlo], Linear):
    """The whole published network: sentence relevance, predicate labelling, crossed features and Q."""

    layers = Layers(text=True, predicates=True)

    def prepare(self, game: Game) -> MonteCarlo:
        search = Linear.prepare(self, game)
        sentences, vocabulary = self.sentences(game), self.vocabulary
        parses = parse(sentences, self.settings.parser) if self.settings.parser else None
        self.index = index_manual(self.learner.network.document, vocabulary, sentences, parses)
        if self.settings.retriever != "learned":
            add_retriever(
                self.learner.network.document, vocabulary, retriever(self.settings.retriever, sentences)
            )
        return search

    def reasons(self) -> list[Reason]:
        reasons = zip(super().reasons(), self.choices, strict=True)
        return [with_sentence(reason, choice, self.learner, self.index) for reason, choice in reasons]

    def relevance(self) -> LearnedRelevance:
        """The relevance layer as the last search left it."""
        if self.search is None:
            return LearnedRelevance()
        return learned_relevance(self.learner.network, self.index)


class Literal(Text):
    """The full model with the papers' own reward and schedule."""

    method = PUBLISHED


class Relevance(Text):
    """Picks a sentence, and does not label its words."""

    layers = Layers(text=True)


class Shuffled(Text):
    """A control: the full model, on the manual's words in random order."""

    def sentences(self, game: Game) -> Sequence[Sentence]:
        return shuffled(super().sentences(game), self.seed)
