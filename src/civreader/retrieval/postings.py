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

    def rows(self, terms: Iterable[str]) -> list[int]:
        """The distinct known terms, numbered and sorted so that their order cannot change a sum."""
        return sorted(map(self.terms.__getitem__, self.terms.keys() & terms))

    def entries(self, row: int) -> slice:
        """Where a term's documents and weights lie."""
        return slice(self.starts[row], self.starts[row + 1])

    def total(self, terms: Iterable[str]) -> Scores:
        """For each document, the sum of its weights for the distinct `terms`."""
        scores = np.zeros(self.size, np.float32)
        for entries in map(self.entries, self.rows(terms)):
            np.add.at(scores, self.documents[entries], self.weights[entries])
        return scores

    def holding(self, terms: Iterable[str]) -> NDArray[np.intp]:
        """The documents, in order, that hold any of `terms`."""
        held = np.zeros(self.size, bool)
        for entries in map(self.entries, self.rows(terms)):
            held[self.documents[entries]] = True
        return np.flatnonzero(held)
