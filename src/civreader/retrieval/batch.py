"""Many queries against an inverted index in one compiled call."""

import itertools
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from civreader.jit.decorator import jit_arrays
from civreader.retrieval.base import Rankings, Scores
from civreader.retrieval.postings import Postings

_SCORES_A_CALL = 20_000_000
"""Ctrl-C is only heard between calls."""


def rank(index: Postings, queries: Iterable[list[str]], k: int) -> Rankings:
    """The best `k` documents for each list of terms, with the very scores that `Postings.total` gives."""
    terms: list[str] = []
    bounds = [0]
    for query in queries:
        terms += query
        bounds.append(len(terms))
    rows = np.fromiter(map(index.terms.get, terms, itertools.repeat(-1)), np.int64, len(terms))
    rankings = Rankings.empty(len(bounds) - 1, k, index.size)
    postings, step = (index.starts, index.documents, index.weights), 1 + _SCORES_A_CALL // index.size
    for first in range(0, len(bounds) - 1, step):
        part = Rankings(rankings.indices[first : first + step], rankings.scores[first : first + step])
        _rank(postings, index.size, rows, np.array(bounds[first : first + step + 1]), part)
    return rankings


@jit_arrays
def _rank(
    postings: tuple[NDArray[np.int64], NDArray[np.uint32], Scores],
    size: int,
    rows: NDArray[np.int64],
    bounds: NDArray[np.int64],
    rankings: Rankings,
) -> None:
    starts, documents, weights = postings
    totals = np.empty(size, np.float32)
    matched = np.empty(size, np.bool_)
    for query in range(len(bounds) - 1):
        totals[:] = 0
        matched[:] = False
        own = rows[bounds[query] : bounds[query + 1]]
        own.sort()
        previous = -1
        for row in own:
            if row != previous:
                for entry in range(np.uint64(starts[row]), np.uint64(starts[row + 1])):
                    totals[documents[entry]] += weights[entry]
                    matched[documents[entry]] = True
            previous = row
        _keep_best(totals, matched, rankings.indices[query], rankings.scores[query])


@jit_arrays
def _keep_best(totals: Scores, matched: NDArray[np.bool_], best: NDArray[np.int32], scores: Scores) -> None:
    """Insert each matched document into the sorted results, behind its equals."""
    count, bar = 0, np.float32(-np.inf)
    for document in range(len(totals)):
        total = totals[document]
        if total > bar and matched[document]:
            count = min(count + 1, len(best))
            place = count - 1
            while place > 0 and scores[place - 1] < total:
                best[place], scores[place] = best[place - 1], scores[place - 1]
                place -= 1
            best[place], scores[place] = document, total
            if count == len(best):
                bar = scores[-1]
