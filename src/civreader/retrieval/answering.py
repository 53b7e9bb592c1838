"""Answers to a person's question: the best retriever at hand, which also says when nothing fits.

A sentence's score is a weighted sum of several kinds of evidence, most of them between 0 and 1. The weights
were fitted by softmax regression on the quiz, and rounded. `foreseen`, which the quiz flatters, was lowered.
"""

import difflib
import importlib.util
import itertools
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from civreader.errors import InputError
from civreader.manual import STOP_WORDS, Sentence, words
from civreader.manual.notices import warn
from civreader.manual.terms import keywords
from civreader.retrieval.base import Retriever, Scores
from civreader.retrieval.dense import Dense
from civreader.retrieval.examples import Nearest, Values
from civreader.retrieval.lexical import bm25, in_context, rarity
from civreader.retrieval.lookup import SHORTENED, Lookup, subject


@dataclass(frozen=True)
class Phrasing:
    """How people ask about a manual's matter."""

    synonyms: Mapping[str, str] = field(default_factory=dict)
    """For some of the manual's words, a pattern of other ways to say them."""
    attributes: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """For each pattern of facts, questions that ask for such a fact about X."""
    questions: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """For some words of a sentence, questions that it answers. It is indexed with them."""


class Weights(NamedTuple):
    words: float
    """BM25 of the sentence with its questions."""
    passage: float
    """BM25 of that with the sentence before, which often says what it is about."""
    meaning: float
    """The best cosine with the sentence or one of its questions. Without embeddings, only with those."""
    attribute: float
    """For a fact, how surely the question asks for it."""
    tokens: float = 0.0
    """How well each of the question's tokens is matched by one of its own."""
    named: float = 1.0
    """The square of the share of its subject's name that the question has."""
    chapter: float = 4.0
    """For a sentence on the kind of thing wanted, as Wonders are in "Which wonder...?"."""
    length: float = 1.0
    """The logarithm of its number of words, since a very short sentence seldom answers."""
    foreseen: float = 2.0
    """For a sentence that has questions."""
    fact: float = 1.0
    unnamed_fact: float = -1.8


BY_WORDS = Weights(words=4.0, passage=4.0, meaning=5.0, attribute=15.0)
BY_MEANING = Weights(words=2.0, passage=1.0, meaning=9.0, attribute=18.0, tokens=14.0)
RERANKED = 50
"""Matching tokens takes a run of the model for each sentence, so only the best so far get one."""
LEAST_SHARE = 0.55
"""Of the question's words, weighted by IDF, that one sentence must hold if some are unknown."""
LEAST_PARAPHRASE = 0.7
"""The cosine from which a question is taken for one of a sentence's own."""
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
        phrasing: Phrasing | None = None,
        dense: Dense | None = None,
    ) -> None:
        """`facts` are about their second heading."""
        self.sentences, phrasing = [*prose, *facts], phrasing or Phrasing()
        self._synonyms = {
            said: re.compile(rf"(?i)\b(?:{ways})\b") for said, ways in phrasing.synonyms.items()
        }
        self._dense, self._weights = dense, BY_MEANING if dense else BY_WORDS
        questions = [
            [question for said, asked in phrasing.questions.items() if said in one.text for question in asked]
            for one in self.sentences
        ]
        self._expanded = [
            replace(one, text=" ".join([one.text, *asked]))
            for one, asked in zip(self.sentences, questions, strict=True)
        ]
        self._questions = Nearest(questions, dense)
        self._foreseen = np.array(list(map(bool, questions)), np.float64)
        self._words = bm25(self._expanded)
        self._passages = bm25([*_passages(self._expanded[: len(prose)]), *self._expanded[len(prose) :]])
        self._lookup = Lookup(facts, phrasing.attributes, self._words, dense)
        self._names = sorted(set().union(*self._lookup.names.values()))
        self._chapters = set(map(_chapter, facts))
        self._asking = set(keywords(" ".join(itertools.chain(*phrasing.attributes.values()))))
        # The more sentences there are, the nearer is the nearest by chance: this is 0.4 for 2,500.
        self._least_cosine = 0.2 + 0.06 * np.log10(len(self.sentences))
        self._is_fact = np.arange(len(self.sentences)) >= len(prose)
        self._length = np.log(
            np.clip([len(words(one.text)) for one in prose] + [_FACT_LENGTH] * len(facts), 1, 50)
        )

    def scores(self, query: str) -> Scores:
        scores = np.zeros(len(self.sentences), np.float32)
        if not words(query):
            return scores
        asked = self._rephrased(query)
        cosines = self._dense.scores(asked) if self._dense else np.zeros_like(scores)
        paraphrases = self._questions.cosines(query)
        evidence = self._evidence(query, asked) | {"meaning": np.maximum(cosines, paraphrases)}
        if not self._fits(query, asked, float(cosines.max()), float(paraphrases.max())):
            return scores
        total = np.sum([getattr(self._weights, kind) * values for kind, values in evidence.items()], axis=0)
        near = (cosines > self._least_cosine / 2) | (paraphrases >= LEAST_PARAPHRASE)
        found = np.flatnonzero((evidence["words"] > 0) | near)
        if self._dense:
            best = found[np.argsort(-total[found], kind="stable")[:RERANKED]]
            texts = [in_context(self._expanded[index]) for index in best]
            total[best] += self._weights.tokens * self._dense.token_matches(asked, texts).clip(0)
        if not self._is_about_another(query, int(found[total[found].argmax()])):
            # The weights leave the scale free, and a candidate's score must not be 0.
            scores[found] = np.exp((total[found] - total[found].max()) / 4)
        return scores

    def unknown_words(self, query: str) -> list[str]:
        """The words of a question that the manual and its phrasing have in no form."""
        known = self._words.index.terms.keys() | self._asking
        for ways in self._synonyms.values():
            query = ways.sub(lambda said: said[0] * (said[0].count(" ") > 3), query[:_LONGEST_QUESTION])
        forms = {word: self._terms(word) for word in words(query)}
        return [word for word, terms in forms.items() if terms and known.isdisjoint(terms)]

    def _rephrased(self, query: str) -> str:
        """The question, followed by the manual's own words for its synonyms and its misspelt names."""
        more = [said for said, ways in self._synonyms.items() if ways.search(query[:_LONGEST_QUESTION])]
        for term in keywords(query):
            if term not in self._words.index.terms and term not in self._asking and 4 < len(term) < 30:
                more += difflib.get_close_matches(term, self._names, n=1, cutoff=0.85)
        return " ".join([query, *more])

    def _terms(self, query: str) -> list[str]:
        return keywords(self._rephrased(query))

    def _evidence(self, query: str, asked: str) -> dict[str, Values]:
        """By the names in `Weights`."""
        shares, subjects = self._lookup.named(asked), list(map(subject, self.sentences))
        named = np.array([shares.get(name, 0.0) for name in subjects])
        attribute = np.zeros(len(subjects))
        attribute[self._is_fact] = self._lookup.asked(query[:_LONGEST_QUESTION], shares, self._terms)
        kinds = set(self._terms(" ".join(re.findall(r"(?i)\b(?:what|which) (\w+)", query))))
        chapters = [chapter for chapter in self._chapters if kinds.intersection(keywords(chapter))]
        return {
            "words": _scaled(self._words.scores(asked)),
            "passage": _scaled(self._passages.scores(asked)),
            "named": named**2,
            "attribute": attribute,
            "chapter": np.array([_chapter(one) in chapters for one in self.sentences], np.float64),
            "length": self._length,
            "foreseen": self._foreseen,
            "fact": self._is_fact.astype(np.float64),
            "unnamed_fact": self._is_fact * (1 - named) * np.array(list(map(bool, subjects))),
        }

    def _fits(self, query: str, asked: str, cosine: float, paraphrase: float) -> bool:
        """Whether a sentence is near in meaning, or a subject is named, or enough words are the manual's."""
        if self._dense and (cosine >= self._least_cosine or paraphrase >= LEAST_PARAPHRASE):
            return True
        known = {term for term in keywords(asked) if term in self._words.index.terms}
        # The shares were set on a manual with facts. Of any other, not even the language is known.
        if not known or not self._is_fact.any():
            return bool(known)
        unknown = set(keywords(" ".join(self.unknown_words(query))))
        if len(unknown) <= 1 and max(self._lookup.named(query).values(), default=0) >= SHORTENED:
            return True
        if self._dense:
            return False
        held = np.zeros(len(self.sentences))
        for term in sorted(known):
            held[self._words.index.holding([term])] += rarity(self._words, [term])
        return not unknown or bool(held.max() >= LEAST_SHARE * rarity(self._words, known | unknown))

    def _is_about_another(self, query: str, best: int) -> bool:
        """Whether the best is a fact about one thing, when the question is about one that is unknown."""
        name = subject(self.sentences[best]) if self._is_fact[best] else ""
        unnamed = name and self._lookup.names[name].isdisjoint(self._terms(query))
        return bool(unnamed and self.unknown_words(query))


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


def _chapter(sentence: Sentence) -> str:
    return sentence.section.partition(" > ")[0]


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
