"""An inverted index: for each term, the sentences that hold it and its weight in each."""

from array import array
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from civreader.manual.cache import Arrays, pack, unpack
from civreader.retrieval.base import Scores


@dataclass(frozen=True)
class Postings:
    """A sparse matrix of terms by documents. Term `t` owns entries `starts[t]` up to `starts[t + 1]`."""

    terms: dict[str, int]
    starts: NDArray[np.int64]
    documents: NDArray[np.uint32]
    weights: Scores
    size: int
    """The number of documents, empty ones included."""

    @classmethod
    def count(cls, documents: Iterable[Iterable[str]]) -> Self:
        """Index each document's terms, weighted by how often they occur, or by their values in a mapping."""
        terms: dict[str, int] = {}
        rows, counts, lengths = array("i"), array("f"), array("i")
        for document in documents:
            counted = Counter(document)
            rows.extend([terms.setdefault(term, len(terms)) for term in counted])
            counts.extend(counted.values())
            lengths.append(len(counted))
        order = np.argsort(rows, kind="stable")
        owners = np.repeat(np.arange(len(lengths), dtype=np.uint32), np.asarray(lengths))
        starts = np.concatenate([[0], np.cumsum(np.bincount(np.asarray(rows), minlength=len(terms)))])
        return cls(terms, starts, owners[order], np.asarray(counts)[order], len(lengths))

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        """The inverse of `to_arrays`."""
        terms = {term: row for row, term in enumerate(unpack(arrays["terms"]))}
        return cls(terms, arrays["starts"], arrays["documents"], arrays["weights"], int(arrays["size"]))

    def to_arrays(self) -> Arrays:
        """The index in the form that the cache stores."""
        arrays: Arrays = {"starts": self.starts, "documents": self.documents, "weights": self.weights}
        return arrays | {"terms": pack(self.terms), "size": np.array(self.size)}

    def document_frequencies(self) -> NDArray[np.int64]:
        """For each entry, the number of documents that hold its term."""
        frequencies = np.diff(self.starts)
        return np.repeat(frequencies, frequencies)

    def reweighted(self, weights: NDArray[np.floating[Any]]) -> Self:
        """The same index with a new weight for each entry."""
        return replace(self, weights=weights.astype(np.float32))

    def entries(self, row: int) -> slice:
        """Where a term's documents and weights lie."""
        return slice(self.starts[row], self.starts[row + 1])

    def total(self, terms: Iterable[str]) -> Scores:
        """For each document, the sum of its weights for the distinct `terms`."""
        scores = np.zeros(self.size, np.float32)
        if spans := self._spans(terms):
            documents = np.concatenate([self.documents[span] for span in spans], dtype=np.intp)
            np.add.at(scores, documents, np.concatenate([self.weights[span] for span in spans]))
        return scores

    def holding(self, terms: Iterable[str]) -> NDArray[np.intp]:
        """The documents, in order, that hold any of `terms`."""
        held = np.zeros(self.size, bool)
        for span in self._spans(terms):
            held[self.documents[span]] = True
        return np.flatnonzero(held)

    def _spans(self, terms: Iterable[str]) -> list[slice]:
        """The entries of the distinct known terms, sorted so that the terms' order cannot change a sum."""
        return [self.entries(row) for row in sorted({self.terms.get(term, -1) for term in terms}) if row >= 0]
