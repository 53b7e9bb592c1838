"""Answers to a person's question: the best retriever at hand, which also says when nothing fits.

A sentence's score is a weighted sum of several kinds of evidence, each scaled so that its best is 1. The
weights were fitted by softmax regression, on questions with known answers, and rounded.
"""

import difflib
import importlib.util
import itertools
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from civreader.errors import InputError
from civreader.manual import STOP_WORDS, Sentence, words
from civreader.manual.notices import warn
from civreader.manual.terms import keywords
from civreader.retrieval.base import Retriever, Scores
from civreader.retrieval.dense import Dense
from civreader.retrieval.lexical import bm25, idf

Values = NDArray[np.float64]


class Weights(NamedTuple):
    words: float
    """BM25 of the sentence."""
    passage: float
    """BM25 of the sentence with the one before it, which often says what it is about."""
    named: float
    """The square of the share of its subject's name that the question has."""
    meaning: float = 0.0
    """The cosine of the embeddings."""
    tokens: float = 0.0
    """How well each of the question's tokens is matched by one of its own."""
    length: float = 1.0
    """The logarithm of its number of words, since a very short sentence seldom answers."""
    fact: float = -1.4
    unnamed_fact: float = -2.2
    stated: float = 2.0
    """For a fact on the subject named that has the very words of a synonym in the question. Set by hand."""


BY_WORDS = Weights(words=3.0, passage=6.0, named=2.2)
BY_MEANING = Weights(words=0.5, passage=2.0, named=1.0, meaning=7.0, tokens=9.0)
RERANKED = 50
"""Matching tokens takes a run of the model for each sentence, so only the best so far get one."""
LEAST_SHARE = 0.35
"""Of the question's words, weighted by IDF, that one sentence must hold."""
MOST_EMBEDDED = 10_000
"""Sentences. Embedding this many takes minutes."""

_LEAST_STOP_WORDS = 0.15
"""English prose has about 0.4."""
_LONGEST_QUESTION = 1_000
_FACT_LENGTH = 12
"""A fact is no better for being long, so all count as this many words."""
_EXTRA = ("huggingface_hub", "onnxruntime", "tokenizers")


class Answerer(Retriever):
    """Ranks by words, and by meaning if there are embeddings. All scores are 0 if nothing fits."""

    def __init__(
        self,
        prose: Sequence[Sentence],
        facts: Sequence[Sentence] = (),
        *,
        synonyms: Mapping[str, str] | None = None,
        dense: Dense | None = None,
    ) -> None:
        """`facts` are about their second heading. `synonyms` has a pattern for each of some words."""
        self.sentences = [*prose, *facts]
        self._synonyms = {said: re.compile(rf"(?i)\b(?:{ways})\b") for said, ways in (synonyms or {}).items()}
        self._dense, self._weights = dense, BY_MEANING if dense else BY_WORDS
        self._words, self._passages = bm25(self.sentences), bm25([*_passages(prose), *facts])
        self._subjects = {name: set(keywords(name)) for fact in facts if (name := _subject(fact))}
        self._names = sorted(set().union(*self._subjects.values()))
        # The more sentences there are, the nearer is the nearest by chance: this is 0.4 for 2,500.
        self._least_cosine = 0.2 + 0.06 * np.log10(len(self.sentences))
        self._is_fact = np.arange(len(self.sentences)) >= len(prose)
        self._length = np.log(
            np.clip([len(words(one.text)) for one in prose] + [_FACT_LENGTH] * len(facts), 1, 50)
        )

    def scores(self, query: str) -> Scores:
        asked, weights = self._rephrased(query), self._weights
        own = self._words.scores(asked)
        cosines = self._dense.scores(asked) if self._dense else np.zeros_like(own)
        if not self._fits(query, set(keywords(asked)), float(cosines.max())):
            return np.zeros_like(own)
        total = weights.words * _scaled(own) + weights.passage * _scaled(self._passages.scores(asked))
        total += weights.meaning * _scaled(cosines) + self._prior(query, set(keywords(asked)))
        found = np.flatnonzero((own > 0) | (cosines > self._least_cosine / 2))
        if self._dense:
            best = found[np.argsort(-total[found], kind="stable")[:RERANKED]]
            total[best] += weights.tokens * self._dense.token_matches(asked, best.tolist()).clip(0)
        scores = np.zeros_like(own)
        if self._is_about_another(query, int(found[total[found].argmax()])):
            return scores
        # The weights leave the scale free, and a candidate's score must not be 0.
        scores[found] = np.exp((total[found] - total[found].max()) / 4)
        return scores

    def unknown_words(self, query: str) -> list[str]:
        """The words of a question that the manual has in no form, less short phrases that are synonyms."""
        known = self._words.index.terms.keys()
        for ways in self._synonyms.values():
            query = ways.sub(lambda said: said[0] * (said[0].count(" ") > 3), query[:_LONGEST_QUESTION])
        forms = {word: keywords(self._rephrased(word)) for word in words(query)}
        return [word for word, terms in forms.items() if terms and known.isdisjoint(terms)]

    def _synonyms_in(self, query: str) -> list[str]:
        return [said for said, ways in self._synonyms.items() if ways.search(query[:_LONGEST_QUESTION])]

    def _rephrased(self, query: str) -> str:
        """The question, followed by the manual's own words for its synonyms and its misspelt names."""
        more = self._synonyms_in(query)
        for term in keywords(query):
            if term not in self._words.index.terms and 4 < len(term) < 30:
                more += difflib.get_close_matches(term, self._names, n=1, cutoff=0.85)
        return " ".join([query, *more])

    def _prior(self, query: str, asked: set[str]) -> Values:
        """What follows from a sentence's length and subject, and from its being a fact."""
        shares = {
            name: self._weight(terms & asked) / self._weight(terms) if terms & asked else 0.0
            for name, terms in self._subjects.items()
        }
        # A question about the Great Library is not one about a Library.
        whole = [terms for terms in self._subjects.values() if terms <= asked]
        shares |= {
            name: 0.5
            for name, terms in self._subjects.items()
            if any(terms < other for other in whole) and terms
        }
        subjects = list(map(_subject, self.sentences))
        named = np.array([shares.get(name, 0.0) for name in subjects])
        unnamed = (1 - named) * np.array(list(map(bool, subjects)))
        wanted = [set(keywords(said)) for said in self._synonyms_in(query)]
        stated = np.zeros(len(self.sentences))
        for index in np.flatnonzero(self._is_fact & (named == 1)):
            stated[index] = any(terms <= set(keywords(self.sentences[index].text)) for terms in wanted)
        weights = self._weights
        of_facts = self._is_fact * (weights.fact + weights.unnamed_fact * unnamed + weights.stated * stated)
        return np.asarray(weights.length * self._length + weights.named * named**2 + of_facts)

    def _fits(self, query: str, asked: set[str], cosine: float) -> bool:
        """Whether any sentence is near enough in meaning, or holds enough of the question's words."""
        if cosine >= self._least_cosine:
            return True
        known = {term for term in asked if term in self._words.index.terms}
        # The shares were set on a manual with facts. Of any other, not even the language is known.
        if not known or not self._is_fact.any():
            return bool(known)
        held = np.zeros(len(self.sentences))
        for term in sorted(known):
            held[self._words.index.holding([term])] += self._weight({term})
        whole = self._weight(known | set(keywords(" ".join(self.unknown_words(query)))))
        return bool(held.max() / whole >= (0.99 if self._dense else LEAST_SHARE))

    def _is_about_another(self, query: str, best: int) -> bool:
        """Whether the best is a fact about one thing, when the question is about one that is unknown."""
        subject = _subject(self.sentences[best]) if self._is_fact[best] else ""
        unnamed = subject and self._subjects[subject].isdisjoint(keywords(self._rephrased(query)))
        return bool(unnamed and self.unknown_words(query))

    def _weight(self, terms: set[str]) -> float:
        index = self._words.index
        frequencies = np.array([len(index.holding([term])) for term in sorted(terms)], np.int64)
        return float(idf(index.size, frequencies).sum())


def embeddings_for(sentences: Sequence[Sentence]) -> Dense | None:
    """The default model's, if its extra is installed, it suits the manual, and it can be fetched."""
    found = [word for sentence in sentences[:1_000] for word in words(sentence.text)]
    english = sum(word in STOP_WORDS for word in found) >= _LEAST_STOP_WORDS * len(found)
    if not english or len(sentences) > MOST_EMBEDDED or not all(map(importlib.util.find_spec, _EXTRA)):
        return None
    try:
        return Dense(sentences)
    except InputError as error:
        warn(f"Searching by words alone: {error}")
        return None


def _subject(sentence: Sentence) -> str:
    return sentence.section.partition(" > ")[2]


def _passages(prose: Sequence[Sentence]) -> list[Sentence]:
    return [*prose[:1]] + [
        replace(one, text=f"{before.text} {one.text}")
        if one.section and one.section == before.section
        else one
        for before, one in itertools.pairwise(prose)
    ]


def _scaled(scores: Scores) -> Values:
    """With the best at 1, and at 0 the least or no score at all."""
    lifted = scores.astype(np.float64) - min(0, scores.min())
    return np.asarray(lifted / lifted.max() if lifted.any() else lifted)
