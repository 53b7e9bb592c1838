"""The retrievers by name."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Literal, get_args

from civreader.errors import InputError
from civreader.manual import Sentence
from civreader.retrieval import dense, lexical
from civreader.retrieval.base import Retriever
from civreader.retrieval.clustered import Clustered
from civreader.retrieval.learned import Learned, LearnedRelevance
from civreader.retrieval.models import MODEL

Name = Literal["tfidf", "bim", "bm25", "clustered", "dense", "hybrid", "lstm", "learned"]

DEFAULT: Name = "clustered"
"""The best retriever that needs no extra."""


def retriever(
    name: str,
    sentences: Iterable[Sentence | str],
    *,
    weights: str | os.PathLike[str] | None = None,
    model: str | None = None,
) -> Retriever:
    """The retriever called `name`, over `sentences`. Its index is cached by their content.

    A plain string becomes a `Sentence` whose id is its place, from 1. `weights` is the file that `learned`
    needs. `model` replaces the embedding model of `dense` and `hybrid` by another name or folder. Raises
    `InputError` if an extra, a model or the weights are missing.
    """
    sentences = _as_sentences(sentences)
    model = str(model or MODEL)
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
            return dense.Dense(sentences, model)
        case "hybrid":
            return dense.Fused(lexical.bm25(sentences), dense.Dense(sentences, model))
        case "lstm":
            from civreader.retrieval.lstm.ranking import likelihood

            return likelihood(sentences)
        case "learned" if weights is None:
            raise InputError("the learned retriever needs weights: the relevance.json that play --out writes")
        case "learned" if weights is not None:
            return Learned(sentences, LearnedRelevance.load(Path(weights)))
    raise InputError(f"unknown retriever {name!r}: choose from {', '.join(get_args(Name))}")


def _as_sentences(given: Iterable[Sentence | str]) -> Sequence[Sentence]:
    if isinstance(given, str | bytes | Mapping) or not isinstance(given, Iterable):
        raise InputError(f"give a list of sentences or strings to search, not a {type(given).__name__}")
    sentences = []
    for number, item in enumerate(given, start=1):
        if not isinstance(item, Sentence | str):
            raise InputError(f"item {number} is a {type(item).__name__}, not a Sentence or a string")
        sentences.append(item if isinstance(item, Sentence) else Sentence(number, str(item)))
    if not sentences:
        raise InputError("there are no sentences to search")
    return sentences
