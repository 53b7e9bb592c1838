"""The retrievers by name."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, get_args

from civreader.errors import InputError
from civreader.manual import Sentence
from civreader.retrieval import dense, lexical
from civreader.retrieval.base import Retriever
from civreader.retrieval.clustered import Clustered
from civreader.retrieval.learned import Learned, LearnedRelevance

Name = Literal["tfidf", "bim", "bm25", "clustered", "dense", "hybrid", "lstm", "learned"]

DEFAULT: Name = "clustered"
"""The best retriever that needs no extra."""


def retriever(
    name: str, sentences: Sequence[Sentence], *, weights: Path | None = None, model: str | None = None
) -> Retriever:
    """The retriever called `name`, over `sentences`. Its index is cached by their content.

    `weights` is the file that `learned` needs. `model` replaces the embedding model of `dense` and `hybrid`
    by another name or folder. Raises `InputError` if an extra, a model or the weights are missing.
    """
    if not sentences:
        raise InputError("there are no sentences to search")
    match name:
        case "tfidf":
            return lexical.tfidf(sentences)
        case "bim":
            return lexical.bim(sentences)
        case "bm25":
            return lexical.bm25(sentences)
        case "clustered":
            return Clustered(sentences)
        case "dense":
            return dense.Dense(sentences, model or dense.MODEL)
        case "hybrid":
            return dense.Fused(lexical.bm25(sentences), dense.Dense(sentences, model or dense.MODEL))
        case "lstm":
            from civreader.retrieval.lstm.ranking import likelihood

            return likelihood(sentences)
        case "learned" if weights is None:
            raise InputError("the learned retriever needs weights: the relevance.json that play --out writes")
        case "learned" if weights is not None:
            return Learned(sentences, LearnedRelevance.load(weights))
    raise InputError(f"unknown retriever {name!r}: choose from {', '.join(get_args(Name))}")
