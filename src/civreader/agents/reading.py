"""The published agents that read a manual."""

from collections.abc import Sequence

from civreader.agents.manuals import Reader
from civreader.agents.published import Linear
from civreader.engine import Game
from civreader.explain.network import with_sentence
from civreader.explain.reasons import Reason
from civreader.manual import Sentence
from civreader.manual.parse import parse
from civreader.manual.shuffling import shuffled
from civreader.published.settings import PUBLISHED, Layers
from civreader.published.text.indexing import Index, add_retriever, check_length
from civreader.published.text.pretrained import shipped
from civreader.retrieval import LearnedRelevance, retriever
from civreader.search.montecarlo import MonteCarlo
from civreader.settings import SearchSettings


class Text(Reader[MonteCarlo], Linear):
    """The whole published network: sentence relevance, predicate labelling, crossed features and Q."""

    layers = Layers(crossed=True, text=True, predicates=True)

    def __init__(self, *, seed: int, settings: SearchSettings) -> None:
        super().__init__(seed=seed, settings=settings)
        check_length(self.manual or [], settings.manual)

    def prepare(self, game: Game) -> MonteCarlo:
        search, settings, sentences = Linear.prepare(self, game), self.settings, self.sentences(game)
        parses = parse(sentences, settings.parser) if settings.parser and sentences else None
        self.reader = self.learner.read(Index(self.vocabulary, sentences, parses))
        if settings.retriever != "learned" and sentences:
            add_retriever(
                self.reader.layers.document, self.vocabulary, retriever(settings.retriever, sentences)
            )
        if self.method.learning.trust and not settings.fresh:
            self.reader.remember(shipped(), self.method.learning.trust)
        return search

    def reasons(self) -> list[Reason]:
        reasons = zip(super().reasons(), self.choices, strict=True)
        return [with_sentence(reason, choice, self.reader) for reason, choice in reasons]

    def relevance(self) -> LearnedRelevance:
        """The relevance layer as the last search left it."""
        return LearnedRelevance() if self.search is None else self.reader.relevance()


class Literal(Text):
    """The full model with the papers' own reward and schedule."""

    method = PUBLISHED


class Relevance(Text):
    """Picks a sentence, and does not label its words."""

    layers = Layers(crossed=True, text=True)


class Shuffled(Text):
    """A control: the full model, on the manual's words in random order."""

    def sentences(self, game: Game) -> Sequence[Sentence]:
        return shuffled(super().sentences(game), self.seed)
