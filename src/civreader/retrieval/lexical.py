"""Retrievers that add up a weight for each word that query and sentence share."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from civreader.manual import Sentence
from civreader.manual.cache import cached, terms_key
from civreader.manual.terms import is_lone_letter, keywords, terms
from civreader.retrieval.base import Rankings, Retriever, Scores, check_queries
from civreader.retrieval.postings import Postings

K1 = 1.2
B = 0.75
LONE_LETTER = 0.2
"""What one Chinese or Thai letter counts for, so that a word beats its letters found apart."""
FEWEST_COMPILED = 200
"""Fewer queries are answered one by one, which is done before Numba would be imported."""
DEEPEST_COMPILED = 1_000
"""The compiled search keeps its results by insertion, whose cost grows with the square of k."""


class Lexical(Retriever):
    """Scores a sentence by the sum, over the query's distinct terms, of their weights in it."""

    def __init__(
        self, sentences: Sequence[Sentence], index: Postings, terms: Callable[[str], list[str]]
    ) -> None:
        self.sentences = sentences
        self.index = index
        self.terms = terms
        self._all_positive = bool((index.weights > 0).all())

    def scores(self, query: str) -> Scores:
        return self.index.total(self.terms(query))

    def candidates(self, query: str, scores: Scores) -> NDArray[np.intp]:
        # A term that is in every sentence weighs nothing, yet it does match them.
        return (scores > 0).nonzero()[0] if self._all_positive else self.index.holding(self.terms(query))

    def search_many(self, queries: Sequence[str], k: int = 10) -> Rankings:
        if len(queries) < FEWEST_COMPILED or k > DEEPEST_COMPILED:
            return super().search_many(queries, k)
        from civreader.retrieval.batch import rank

        check_queries(queries)
        return rank(self.index, map(self.terms, queries), k)


def tfidf(sentences: Sequence[Sentence]) -> Lexical:
    """(1 + ln tf) ln(N / df), as published: no stop list, stemming or length normalisation."""
    counts = _word_counts(sentences)
    weights = (1 + np.log(counts.weights)) * np.log(counts.size / counts.document_frequencies())
    return Lexical(sentences, counts.reweighted(weights), terms)


def bim(sentences: Sequence[Sentence]) -> Lexical:
    """ln((N - df) / df), as published. A term in every sentence, where that is undefined, weighs 0."""
    counts = _word_counts(sentences)
    frequencies = counts.document_frequencies()
    odds = np.where(frequencies < counts.size, (counts.size - frequencies) / frequencies, 1.0)
    return Lexical(sentences, counts.reweighted(np.log(odds)), terms)


def bm25(sentences: Sequence[Sentence]) -> Lexical:
    """Okapi BM25 over the stems of each sentence and of its nearest heading, without stop words."""
    counts = keyword_counts(sentences)
    weights = saturation(counts) * idf(counts.size, counts.document_frequencies())
    return Lexical(sentences, counts.reweighted(weights), keywords)


def saturation(counts: Postings) -> NDArray[np.float64]:
    """BM25's factor for each entry: tf / (tf + K1 (1 - B + B length / mean length))."""
    lengths = np.bincount(counts.documents, counts.weights, counts.size)
    relative = lengths[counts.documents] * counts.size / max(1.0, lengths.sum())
    return np.asarray(counts.weights / (counts.weights + K1 * (1 - B + B * relative)))


def idf(size: int, frequencies: NDArray[np.int64]) -> NDArray[np.float64]:
    """Lucene's form of BM25's inverse document frequency, which is never negative."""
    return np.asarray(np.log1p((size - frequencies + 0.5) / (frequencies + 0.5)))


def rarity(retriever: Lexical, terms: Iterable[str]) -> float:
    """The sum of the terms' IDF."""
    frequencies = [len(retriever.index.holding([term])) for term in sorted(terms)]
    return float(idf(retriever.index.size, np.array(frequencies, np.int64)).sum())


def in_context(sentence: Sentence) -> str:
    """The sentence after its nearest heading, which often names a subject that the sentence leaves out."""
    return f"{sentence.section.rpartition(' > ')[2]}: {sentence.text}" if sentence.section else sentence.text


def keyword_counts(sentences: Sequence[Sentence]) -> Postings:
    """How often each stem that is no stop word occurs in each sentence, in context."""
    return _counts("keywords", sentences, _keywords)


def _keywords(sentence: Sentence) -> Iterable[str]:
    found = keywords(text := in_context(sentence))
    if text.isascii():
        return found
    return {
        term: count * (LONE_LETTER if is_lone_letter(term) else 1) for term, count in Counter(found).items()
    }


def _word_counts(sentences: Sequence[Sentence]) -> Postings:
    return _counts("words", sentences, lambda sentence: terms(sentence.text))


def _counts(kind: str, sentences: Sequence[Sentence], terms: Callable[[Sentence], Iterable[str]]) -> Postings:
    stored = cached(kind, terms_key(sentences), lambda: Postings.count(map(terms, sentences)).to_arrays())
    return Postings.from_arrays(stored)
