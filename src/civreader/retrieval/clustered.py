"""Term weights from clusters of sentences.

A sentence is too short for its words' frequencies to say much: even "the" misses most sentences. Clusters of
like sentences are long enough. They give a second inverse document frequency, and they let a sentence score
for a word that only its neighbours use.
"""

from collections.abc import Sequence

import numpy as np

from civreader.manual import Sentence
from civreader.manual.cache import Arrays, cached, terms_key
from civreader.manual.terms import keywords
from civreader.retrieval.base import Retriever, Scores
from civreader.retrieval.lexical import idf, keyword_counts, saturation
from civreader.retrieval.postings import Postings

CLUSTER_SHARE = 0.3


class Clustered(Retriever):
    """BM25 of the sentence and of its cluster, mixed, with the mean of the two levels' IDF."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self.sentences = sentences
        counts = keyword_counts(sentences)
        stored = cached("clustered", terms_key(sentences), lambda: _clusters(counts))
        self.clusters, merged = stored["clusters"], Postings.from_arrays(stored)
        cluster_idf = idf(merged.size, np.diff(merged.starts))
        mean_idf = (idf(counts.size, np.diff(counts.starts)) + cluster_idf) / 2
        self._own = counts.reweighted(saturation(counts) * np.repeat(mean_idf, np.diff(counts.starts)))
        self._shared = merged.reweighted(saturation(merged) * np.repeat(mean_idf, np.diff(merged.starts)))

    def scores(self, query: str) -> Scores:
        terms = keywords(query)
        if self._shared.size == 1:
            return self._own.total(terms)
        shared: Scores = self._shared.total(terms)[self.clusters]
        return (1 - CLUSTER_SHARE) * self._own.total(terms) + CLUSTER_SHARE * shared


def _clusters(counts: Postings) -> Arrays:
    # Importing SciPy takes longer than loading the cached result.
    from civreader.retrieval import kmeans

    clusters = kmeans.cluster(counts)
    return {"clusters": clusters} | kmeans.merge(counts, clusters).to_arrays()
