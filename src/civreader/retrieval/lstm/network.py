"""The language model: one LSTM layer, regularised by dropout as a small manual demands."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

import torch
from torch import Tensor, nn

from civreader.retrieval.lstm.alphabet import ALPHABET, END, encode, spell

State = tuple[Tensor, Tensor]

EMBEDDING = 32
INPUT_DROPOUT = 0.1
RECURRENT_DROPOUT = 0.3
OUTPUT_DROPOUT = 0.25


class Network(nn.Module):
    """Predicts each symbol from those before it."""

    def __init__(self, hidden: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(len(ALPHABET), EMBEDDING)
        self.lstm = nn.LSTM(EMBEDDING, hidden)
        self.output = nn.Linear(hidden, len(ALPHABET))

    def forward(self, symbols: Tensor, state: State | None = None) -> tuple[Tensor, State]:
        """Log-probabilities of the next symbol, as (time, batch, alphabet), and the state after the last."""
        inputs = nn.functional.dropout(self.embedding(symbols), INPUT_DROPOUT, self.training)
        if self.training:
            # Dropping recurrent weights, not activations, leaves the fused LSTM kernel usable.
            dropped = nn.functional.dropout(self.lstm.get_parameter("weight_hh_l0"), RECURRENT_DROPOUT)
            outputs, after = torch.func.functional_call(self.lstm, {"weight_hh_l0": dropped}, (inputs, state))
        else:
            outputs, after = self.lstm(inputs, state)
        return self.output(nn.functional.dropout(outputs, OUTPUT_DROPOUT, self.training)).log_softmax(
            -1
        ), after

    @torch.no_grad()
    def perplexity(self, text: str) -> float:
        """Per symbol, over all of the spelt `text` but its first."""
        symbols, state, loss = self._column(text), None, 0.0
        for inputs, targets in windows(symbols, 4096):
            predicted, state = self(inputs, state)
            loss -= float(predicted.gather(2, targets[:, :, None]).sum())
        return math.exp(loss / (len(text) - 1))

    @torch.no_grad()
    def sample(self, prompt: str, *, seed: int, length: int = 200) -> tuple[str, float]:
        """Continue `prompt` to the end of a sentence. Returns the new text and its mean log-probability."""
        dice = torch.Generator().manual_seed(seed)
        predicted, state = self(self._column(END + spell(prompt)))
        text, total = "", 0.0
        for drawn in range(1, length + 1):
            chances = predicted[-1, 0].cpu()
            index = int(torch.multinomial(chances.exp(), 1, generator=dice))
            text += ALPHABET[index]
            total += float(chances[index])
            # A prompt that is a whole question ends at once; its answer is the next sentence.
            if drawn > 2 and text.endswith(END):
                break
            predicted, state = self(self._column(text[-1]), state)
        return text.replace(END, " ").rstrip(), total / drawn

    def _column(self, spelt: str) -> Tensor:
        return torch.tensor(encode(spelt), device=self.output.weight.device)[:, None]


def windows(symbols: Tensor, length: int) -> list[tuple[Tensor, Tensor]]:
    """Consecutive stretches of inputs, each with the symbols that follow them."""
    return list(zip(torch.split(symbols[:-1], length), torch.split(symbols[1:], length), strict=True))


@contextmanager
def one_thread() -> Iterator[None]:
    """Sums then round the same way on any number of cores.

    And PyTorch's threads spin while they wait for each other, so that one busy core stalls them all.
    """
    before = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(before)
