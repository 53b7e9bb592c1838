"""What every retriever offers."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, Self

import numpy as np
from numpy.typing import NDArray

from civreader.errors import InputError
from civreader.manual import Sentence

Scores = NDArray[np.float32]


class Hit(NamedTuple):
    """A sentence that a query found."""

    sentence: Sentence
    score: float


class Rankings(NamedTuple):
    """A row of results for each query, best first. A short row's indices end in -1."""

    indices: NDArray[np.int32]
    scores: Scores

    @classmethod
    def empty(cls, queries: int, k: int, sentences: int) -> Self:
        check_depth(k)
        shape = (queries, min(k, sentences))
        return cls(np.full(shape, -1, np.int32), np.zeros(shape, np.float32))


class Retriever(Protocol):
    """Ranks the sentences of one manual. A subclass need only set `sentences` and write `scores`."""

    sentences: Sequence[Sentence]

    def scores(self, query: str) -> Scores:
        """A finite score for each sentence, in order; higher is better. All 0 if the query has no words."""

    def scores_many(self, queries: Sequence[str]) -> Scores:
        """A row of `scores` for each query."""
        rows = [self.scores(query) for query in queries]
        return np.array(rows, np.float32).reshape(len(queries), len(self.sentences))

    def candidates(self, query: str, scores: Scores) -> NDArray[np.intp]:
        """The indices, in order, of the sentences that have anything to do with the query."""
        return np.flatnonzero(scores)

    def search(self, query: str, k: int = 10) -> list[Hit]:
        """The best `k` candidates, or as many as there are. Of equal sentences the earlier comes first."""
        best, scores = self._best(query, k)
        return [
            Hit(self.sentences[i], score) for i, score in zip(best.tolist(), scores.tolist(), strict=True)
        ]

    def search_many(self, queries: Sequence[str], k: int = 10) -> Rankings:
        """What `search` finds for each query, as arrays."""
        check_queries(queries)
        rankings = Rankings.empty(len(queries), k, len(self.sentences))
        for row, query in enumerate(queries):
            best, scores = self._best(query, k)
            rankings.indices[row, : len(best)] = best
            rankings.scores[row, : len(best)] = scores
        return rankings

    def _best(self, query: str, k: int) -> tuple[NDArray[np.intp], Scores]:
        check_depth(k)
        check_queries([query])
        scores = self.scores(query)
        found = self.candidates(query, scores)
        if len(found) > k:
            kept = scores[found]
            found = found[kept >= np.partition(kept, -k)[-k]]
        best = found[(-scores[found]).argsort(kind="stable")[:k]]
        return best, scores[best]


def check_depth(k: int) -> None:
    """Refuse a number of results that is not positive."""
    if not hasattr(k, "__index__") or k < 1:
        raise InputError(f"k must be at least 1, and a whole number, not {k!r}")


def check_queries(queries: Sequence[str]) -> None:
    """Refuse anything but strings; and one string, whose letters would pass for queries."""
    if isinstance(queries, str):
        raise InputError("give a list of queries, or call search for one")
    for query in queries:
        if not isinstance(query, str):
            raise InputError(f"a query is a string, not a {type(query).__name__}")
