"""The relevance layer, taken out of the network."""

import numpy as np

from civreader.manual.terms import keywords
from civreader.published.network import Network
from civreader.published.text.indexing import Index
from civreader.retrieval import LearnedRelevance


def learned_relevance(network: Network, index: Index) -> LearnedRelevance:
    """The relevance layer by stems, as a retriever. A word's share assumes a sentence of mean length."""
    text, vocabulary = network.text, index.vocabulary
    share = len(index.terms) / max(sum(map(len, index.terms.values())), 1)
    pairs: dict[str, dict[str, float]] = {}

    def add(label: str, stem: str, weight: float) -> None:
        for own in keywords(label) if abs(weight) > 1e-6 else ():
            row = pairs.setdefault(own, {})
            row[stem] = row.get(stem, 0.0) + float(f"{weight * share:.3g}")

    for (actor, stem), row in index.actor_words.items():
        add(vocabulary.actors[actor], stem, text.actor_words[row].relevance)
    for stem, row in index.words.items():
        for action, label in vocabulary.actions.items():
            add(label, stem, text.words[row].relevance[action])
    general = {
        stem: float(f"{text.words[row].general_relevance * share:.3g}") for stem, row in index.words.items()
    }
    return LearnedRelevance(words=general, pairs=pairs, overlap=float(np.mean(text.overlaps.relevance[:])))
