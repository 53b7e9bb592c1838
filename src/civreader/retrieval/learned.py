"""The sentence-relevance layer as a game left it, used as a retriever."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Annotated, Literal, Self

import msgspec
import numpy as np

from civreader.errors import InputError
from civreader.files import check_version, replacing
from civreader.manual import Sentence, stems, words
from civreader.manual.decoding import read_text
from civreader.manual.terms import folded, keywords
from civreader.retrieval.base import Retriever, Scores
from civreader.retrieval.postings import Postings

FORMAT = "civreader-relevance"
VERSION = 1

Weight = Annotated[float, msgspec.Meta(gt=-1e30, lt=1e30)]


class _Mark(msgspec.Struct):
    """What the file has in every version of the format."""

    format: Literal["civreader-relevance"]
    version: Annotated[int, msgspec.Meta(ge=1)]


class _Stored(_Mark):
    words: dict[str, Weight]
    pairs: dict[str, dict[str, Weight]]
    overlap: Weight


@dataclass(frozen=True, kw_only=True)
class LearnedRelevance:
    """The weights of the relevance layer, keyed by stems so that they apply to any query."""

    words: dict[str, float] = field(default_factory=dict)
    """The weight of each stem of the sentence, whatever the query."""
    pairs: dict[str, dict[str, float]] = field(default_factory=dict)
    """For a stem of a unit type or an action type, the weight of each stem of the sentence."""
    overlap: float = 0.0
    """The weight of each stem that query and sentence share."""

    def save(self, path: Path) -> None:
        """Write the weights as JSON."""
        content = {"format": FORMAT, "version": VERSION, **asdict(self)}
        with replacing(path) as scratch:
            scratch.write_text(json.dumps(content, allow_nan=False, default=float) + "\n", encoding="utf-8")

    @classmethod
    def load(cls, path: Path) -> Self:
        """Read what `save` wrote, or raise `InputError`."""
        text = read_text(path)
        try:
            check_version(path, FORMAT, msgspec.json.decode(text, type=_Mark).version, VERSION)
            stored = msgspec.json.decode(text, type=_Stored)
        except (msgspec.DecodeError, RecursionError) as error:
            raise InputError(f"{path}: not a file of relevance weights, or damaged: {error!s:.200}") from None
        return cls(words=stored.words, pairs=stored.pairs, overlap=stored.overlap)


class Learned(Retriever):
    """The layer's logit for each sentence. The query's stems stand for the labels of state and order."""

    def __init__(self, sentences: Sequence[Sentence], weights: LearnedRelevance) -> None:
        self.sentences = sentences
        # Stored stems may still have their accents.
        pairs = {folded(stem): row for stem, row in weights.pairs.items()}
        self._weights = replace(weights, pairs=pairs)
        self._index = Postings.count(dict.fromkeys(stems(words(sentence.text)), 1) for sentence in sentences)
        self._prior = self._weigh(weights.words)

    def scores(self, query: str) -> Scores:
        terms = sorted(set(keywords(query)))
        if not any(term in self._index.terms or term in self._weights.pairs for term in terms):
            return np.zeros_like(self._prior)
        scores = self._prior + np.float32(self._weights.overlap) * self._index.total(terms)
        for term in terms:
            scores += self._weigh(self._weights.pairs.get(term, {}))
        return scores

    def _weigh(self, weights: dict[str, float]) -> Scores:
        scores = np.zeros(self._index.size, np.float32)
        for stem, weight in weights.items():
            if (row := self._index.terms.get(folded(stem))) is not None:
                scores[self._index.documents[self._index.entries(row)]] += weight
        return scores
