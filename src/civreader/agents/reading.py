"""The agents that read a manual."""

import itertools
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from civreader.agents.searching import Searcher
from civreader.engine import Game
from civreader.guide import default_manual
from civreader.manual import Sentence, read_manual, words
from civreader.manual.parse import parse
from civreader.retrieval import LearnedRelevance, retriever
from civreader.search.explaining import learned_relevance
from civreader.search.indexing import add_retriever, index_manual
from civreader.search.learning import PUBLISHED, Layers
from civreader.search.montecarlo import MonteCarlo
from civreader.settings import SearchSettings


class Reader(Searcher):
    """An agent with a manual: the one in its settings, or else Freeciv's help for the game's ruleset."""

    def __init__(self, *, seed: int, settings: SearchSettings) -> None:
        super().__init__(seed=seed, settings=settings)
        self.manual = None if settings.manual is None else read_manual(Path(settings.manual))

    def sentences(self, game: Game) -> Sequence[Sentence]:
        return self.manual or default_manual(game.ruleset)


class Text(Reader):
    """The whole published network: sentence relevance, predicate labelling, crossed features and Q."""

    layers = Layers(text=True, predicates=True)

    def prepare(self, game: Game) -> MonteCarlo:
        search = MonteCarlo(game.rules(), self.settings, self.layers, self.learning)
        sentences, labels = self.sentences(game), self.labels
        parses = parse(sentences, self.settings.parser) if self.settings.parser else None
        self.index = index_manual(search.network.document, labels, sentences, parses)
        if self.settings.retriever != "learned":
            add_retriever(search.network.document, labels, retriever(self.settings.retriever, sentences))
        return search

    def relevance(self) -> LearnedRelevance:
        """The relevance layer as the last search left it."""
        if self.search is None or self.index is None:
            return LearnedRelevance()
        return learned_relevance(self.search.crew.network, self.index)


class Literal(Text):
    """The full model with the papers' own reward and schedule."""

    learning = PUBLISHED


class Relevance(Text):
    """Picks a sentence, and does not label its words."""

    layers = Layers(text=True)


class Shuffled(Text):
    """A control: the full model, on the manual's words in random order."""

    def sentences(self, game: Game) -> Sequence[Sentence]:
        return shuffled(super().sentences(game), self.seed)


def shuffled(sentences: Sequence[Sentence], seed: int) -> list[Sentence]:
    """The same words and the same sentence lengths, with the words permuted over the whole manual."""
    split = [words(sentence.text) for sentence in sentences]
    everything = list(itertools.chain.from_iterable(split))
    drawn = (everything[index] for index in np.random.default_rng(seed).permutation(len(everything)))
    return [
        replace(sentence, text=" ".join(itertools.islice(drawn, len(own))))
        for sentence, own in zip(sentences, split, strict=True)
    ]
