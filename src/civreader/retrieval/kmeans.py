"""Clusters of like sentences."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from civreader.retrieval.base import Scores
from civreader.retrieval.lexical import idf
from civreader.retrieval.postings import Postings

SENTENCES_A_CLUSTER = 8
MAX_CLUSTERS = 256
"""Bounded, so that indexing takes time in proportion to the manual."""
_ROUNDS = 8
_CHUNK = 8_192
_MAX_TERMS = 30_000


def merge(counts: Postings, clusters: NDArray[np.intp]) -> Postings:
    """The index in which each cluster is one document."""
    size = int(clusters.max()) + 1
    merged = sparse.csr_array(_matrix(counts) @ _membership(clusters, size))
    return Postings(
        counts.terms, merged.indptr.astype(np.int64), merged.indices.astype(np.uint32), merged.data, size
    )


def cluster(counts: Postings) -> NDArray[np.intp]:
    """Spherical k-means on TF-IDF vectors. Starting from runs of neighbours, it needs no seed."""
    weights = (1 + np.log(counts.weights.clip(1))) * idf(counts.size, counts.document_frequencies())
    weights /= np.sqrt(np.bincount(counts.documents, weights**2))[counts.documents]
    commonest = np.argsort(-np.diff(counts.starts), kind="stable")[:_MAX_TERMS]
    by_term = _matrix(counts.reweighted(weights))[commonest]
    by_sentence = by_term.T.tocsr()
    count = int(np.clip(counts.size // SENTENCES_A_CLUSTER, 1, MAX_CLUSTERS))
    clusters = np.arange(counts.size) * count // counts.size
    for _ in range(_ROUNDS):
        sums = (by_term @ _membership(clusters, count)).toarray()
        chunks = (slice(start, start + _CHUNK) for start in range(0, counts.size, _CHUNK))
        clusters = np.concatenate([_nearest(by_sentence[chunk], clusters[chunk], sums) for chunk in chunks])
    return np.unique(clusters, return_inverse=True)[1]


def _matrix(index: Postings) -> "sparse.csr_array[np.float32]":
    entries = (index.weights, index.documents.astype(np.int64), index.starts)
    return sparse.csr_array(entries, shape=(len(index.terms), index.size))


def _membership(clusters: NDArray[np.intp], count: int) -> "sparse.csr_array[np.float32]":
    ones = np.ones(len(clusters), np.float32)
    return sparse.csr_array((ones, (np.arange(len(clusters)), clusters)), shape=(len(clusters), count))


def _nearest(
    vectors: "sparse.csr_array[np.float32]", own: NDArray[np.intp], sums: Scores
) -> NDArray[np.intp]:
    """The cluster whose other members are most like each vector. Counting itself, none would ever move."""
    products = vectors @ sums
    squares = np.tile(np.einsum("tc,tc->c", sums, sums), (len(own), 1))
    at = (np.arange(len(own)), own)
    itself: Scores = vectors.power(2).sum(axis=1)
    squares[at] += itself - 2 * products[at]
    products[at] -= itself
    return np.asarray((products / np.sqrt(np.maximum(squares, 1e-3))).argmax(axis=1))
