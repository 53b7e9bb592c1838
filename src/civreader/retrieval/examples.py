"""How near a question is to each of some example questions, in its words and in its meaning."""

import itertools
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from civreader.manual import words
from civreader.manual.terms import stems
from civreader.retrieval.dense import Dense

Values = NDArray[np.float64]

_PAIR = 0.7
"""What a pair of neighbouring words counts for, beside a word."""
_RIDGE = 0.5


class Wording:
    """TF-IDF vectors of words and pairs. Stop words count: "what leads to X" is not "what does X lead to"."""

    def __init__(self, examples: Sequence[str]) -> None:
        counts = Counter(gram for example in examples for gram in _grams(example))
        self._columns = {gram: column for column, gram in enumerate(counts)}
        self._rarity = np.array(
            [np.log(len(examples) / count) * (_PAIR if " " in gram else 1) for gram, count in counts.items()]
        )

    def encode(self, questions: Sequence[str]) -> Values:
        """A vector of length 1 for each; of 0 if it shares nothing with the examples."""
        held = np.zeros((len(questions), len(self._columns)))
        for row, question in zip(held, questions, strict=True):
            row[[self._columns[gram] for gram in _grams(question) if gram in self._columns]] = 1
        return _unit(held * self._rarity)


class Nearest:
    """The best cosine with each group's examples: of embeddings if there are any, else of wordings."""

    def __init__(self, groups: Sequence[Sequence[str]], dense: Dense | None) -> None:
        examples = list(itertools.chain(*groups))
        self._size, self._groups = len(groups), np.repeat(np.arange(len(groups)), list(map(len, groups)))
        self._encoder = dense if dense and examples else Wording(examples)
        self._vectors = dense.stored(examples) if dense and examples else self._encoder.encode(examples)

    def cosines(self, question: str) -> Values:
        """0 for a group without examples."""
        best = np.zeros(self._size)
        np.maximum.at(
            best, self._groups, np.einsum("ed,d->e", self._vectors, self._encoder.encode([question])[0])
        )
        return best


class Classifier:
    """Kernel ridge regression from examples to their groups, on wordings and any centred embeddings."""

    def __init__(self, groups: Sequence[Sequence[str]], dense: Dense | None) -> None:
        examples = list(itertools.chain(*groups))
        self._wording, self._dense = Wording(examples), dense
        parts = [self._wording.encode(examples)]
        if dense:
            vectors = dense.stored(examples)
            self._centre = vectors.mean(axis=0)
            parts.append(_unit(vectors - self._centre))
        features = np.hstack(parts)
        labels = np.repeat(np.eye(len(groups)), list(map(len, groups)), axis=0)
        kernel = features @ features.T + _RIDGE * len(parts) * np.eye(len(examples))
        self._weights = features.T @ np.linalg.solve(kernel, labels)

    def memberships(self, question: str) -> Values:
        """For each group, near 1 if the question belongs to it and near 0 if not."""
        parts = [self._wording.encode([question])]
        if self._dense:
            parts.append(_unit(self._dense.encode([question]) - self._centre))
        return np.asarray(np.hstack(parts)[0] @ self._weights)


def _grams(question: str) -> list[str]:
    found = stems(words(question))
    return list(dict.fromkeys([*found, *map(" ".join, itertools.pairwise(found))]))


def _unit(vectors: NDArray[np.floating]) -> Values:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9), np.float64)
