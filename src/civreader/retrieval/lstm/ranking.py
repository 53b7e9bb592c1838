"""The language model as a retriever: of real sentences by likelihood, or of samples as published."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from civreader.manual import STOP_WORDS, Sentence, words
from civreader.retrieval.base import Retriever, Scores, check_depth
from civreader.retrieval.lstm.alphabet import END, encode, spell
from civreader.retrieval.lstm.checkpoint import Checkpoint, checkpoint_path
from civreader.retrieval.lstm.network import State, one_thread

PREFIX = 4
"""Letters of each query word that are scored. The later ones follow from these, whatever came before."""
_BATCH = 128


class Likelihood(Retriever):
    """Query likelihood: how likely the model is to write each of the query's words after the sentence.

    The score is the sum, over the words that are no stop words, of log P(word | sentence) less its mean over
    the sentences. The manual is read once; a new word then costs `PREFIX` - 1 steps, and a known one nothing.
    """

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self.sentences = sentences
        checkpoint = Checkpoint.load(checkpoint_path(sentences))
        self._network = checkpoint.network(checkpoint.best)
        self._known: dict[str, Scores] = {}
        with one_thread():
            self._state = self._read(
                [END + spell(sentence.text).rstrip(".,") + " " for sentence in sentences]
            )

    def scores(self, query: str) -> Scores:
        total = np.zeros(len(self.sentences), np.float32)
        starts = {spell(word)[:PREFIX] for word in words(query) if word not in STOP_WORDS}
        for start in sorted(starts - {""}):
            if start not in self._known:
                with one_thread():
                    self._known[start] = self._log_likelihood(start)
            total += self._known[start]
        return total

    def _read(self, texts: list[str]) -> State:
        """The state after each text."""
        states = []
        for start in range(0, len(texts), _BATCH):
            inputs = [
                self._network.embedding(torch.tensor(encode(text))) for text in texts[start : start + _BATCH]
            ]
            states.append(
                self._network.lstm(torch.nn.utils.rnn.pack_sequence(inputs, enforce_sorted=False))[1]
            )
        return torch.cat([state[0] for state in states], 1), torch.cat([state[1] for state in states], 1)

    def _log_likelihood(self, start: str) -> Scores:
        symbols = torch.tensor(encode(start))
        total: Tensor = self._network.output(self._state[0][0]).log_softmax(-1)[:, symbols[0]]
        if len(symbols) > 1:
            predicted, _ = self._network(symbols[:-1, None].expand(-1, len(total)), self._state)
            total = total + predicted[torch.arange(len(symbols) - 1), :, symbols[1:]].sum(0)
        return (total - total.mean()).numpy()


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
