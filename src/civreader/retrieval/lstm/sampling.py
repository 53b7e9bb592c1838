"""Retrieval as published: the query seeds the language model, and its samples are the results."""

from collections.abc import Sequence
from dataclasses import dataclass

from civreader.manual import Sentence
from civreader.retrieval.base import check_depth
from civreader.retrieval.lstm.alphabet import spell
from civreader.retrieval.lstm.checkpoint import Checkpoint, checkpoint_path
from civreader.retrieval.lstm.network import one_thread


@dataclass(frozen=True, slots=True)
class Sample:
    """Text that the model made up. It is in no manual, and may well be false."""

    text: str
    score: float
    """The mean log-probability of its symbols."""


def samples(sentences: Sequence[Sentence], query: str, k: int = 10, *, seed: int = 0) -> list[Sample]:
    """`k` continuations of the query, as published: by the best epoch's model, then by ever earlier ones."""
    check_depth(k)
    checkpoint = Checkpoint.load(checkpoint_path(sentences))
    if not spell(query):
        return []
    networks = [checkpoint.network(weights) for weights in [checkpoint.best, *reversed(checkpoint.early)]]
    with one_thread():
        return [
            Sample(*networks[rank * len(networks) // max(k, len(networks))].sample(query, seed=seed + rank))
            for rank in range(k)
        ]
