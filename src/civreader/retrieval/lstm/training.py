"""Truncated back-propagation through the manual, resumable after any epoch."""

import copy
import math
import time
from collections.abc import Iterator, Sequence
from typing import Any

import torch
from torch import Tensor, nn

from civreader.errors import InputError
from civreader.manual import Sentence
from civreader.retrieval.lstm.alphabet import encode, streams
from civreader.retrieval.lstm.checkpoint import Checkpoint, Weights, checkpoint_path
from civreader.retrieval.lstm.network import Network, State, one_thread, windows

BATCH = 32
STEPS = 48
RATE = 5e-3
FULL_RATE_EPOCHS = 120
"""Later epochs run at a fifth of the rate."""
WEIGHT_DECAY = 0.1
AVERAGING = 0.003
"""The share of each step's weights in the running average, which is what is validated and kept."""
MIN_SENTENCES = 10


class Trainer:
    """Trains the model of a manual, on a GPU if there is one, from where its checkpoint stopped."""

    def __init__(
        self, sentences: Sequence[Sentence], *, hidden: int, seed: int, restart: bool = False
    ) -> None:
        self.path = checkpoint_path(sentences)
        self.training, self.held_out = streams(sentences)
        if len(self.held_out) < 2:
            raise InputError(f"training needs at least {MIN_SENTENCES} different sentences in Latin letters")
        resumed = self.path.exists() and not restart
        self.checkpoint = Checkpoint.load(self.path) if resumed else Checkpoint(hidden=hidden, seed=seed)
        if (self.checkpoint.hidden, self.checkpoint.seed) != (hidden, seed):
            raise InputError(
                f"this manual's model has hidden {self.checkpoint.hidden} and seed {self.checkpoint.seed}: "
                "give those to go on, or --restart to replace it"
            )
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        torch.manual_seed(seed)
        self._network = Network(hidden).to(self.device)
        self._average = copy.deepcopy(self._network).eval().requires_grad_(False)
        self._optimiser = torch.optim.AdamW(
            self._network.parameters(), RATE, (0.9, 0.99), weight_decay=WEIGHT_DECAY
        )
        self._symbols = torch.tensor(encode(self.training), device=self.device)
        for name, state in self.checkpoint.trainer.items():
            self._parts()[name].load_state_dict(state)

    def run(self, epochs: int, prompt: str) -> Iterator[dict[str, Any]]:
        """Train until `epochs` are done in all. Yields each one's entry in the history, once it is saved."""
        history = self.checkpoint.history
        for epoch in range(len(history) + 1, epochs + 1):
            started = time.process_time()
            # Seeding by the epoch makes a resumed run equal to an unbroken one.
            torch.manual_seed(self.checkpoint.seed * 1_000_003 + epoch)
            with one_thread():
                training = self._epoch(epoch)
                validation = self._average.perplexity(self.held_out)
                sample = prompt + self._average.sample(prompt, seed=epoch, length=80)[0]
            if all(validation < earlier["validation"] for earlier in history):
                self.checkpoint.best = self._snapshot()
            if epoch.bit_count() == 1:
                self.checkpoint.early.append(self._snapshot())
            entry = {"epoch": epoch, "training": training, "validation": validation, "sample": sample}
            history.append(entry | {"cpu_seconds": time.process_time() - started})
            self.checkpoint.trainer = {name: part.state_dict() for name, part in self._parts().items()}
            self.checkpoint.save(self.path)
            yield history[-1]

    def _parts(self) -> dict[str, Any]:
        return {"network": self._network, "average": self._average, "optimiser": self._optimiser}

    def _snapshot(self) -> Weights:
        return {name: weights.cpu().clone() for name, weights in self._average.state_dict().items()}

    def _epoch(self, epoch: int) -> float:
        """One pass over the training text. Returns its perplexity, dropout included."""
        batches = self._batches()
        self._optimiser.param_groups[0]["lr"] = RATE if epoch <= FULL_RATE_EPOCHS else RATE / 5
        state: State | None = None
        total = 0.0
        for step, (inputs, targets) in enumerate(batches, start=(epoch - 1) * len(batches)):
            predicted, after = self._network(inputs, state)
            state = (after[0].detach(), after[1].detach())
            loss = nn.functional.nll_loss(predicted.flatten(0, 1), targets.flatten())
            self._optimiser.zero_grad()
            torch.autograd.backward(loss)
            nn.utils.clip_grad_norm_(self._network.parameters(), 1.0)
            self._optimiser.step()
            for average, weights in zip(self._average.parameters(), self._network.parameters(), strict=True):
                average.lerp_(weights.detach(), max(AVERAGING, 8 / (step + 8)))
            total += loss.item()
        return math.exp(total / len(batches))

    def _batches(self) -> list[tuple[Tensor, Tensor]]:
        """The text as parallel streams from a random start, cut into windows of inputs and targets."""
        size = len(self._symbols)
        width = max(1, min(BATCH, size // (8 * STEPS)))
        length = max(STEPS, size // width // STEPS * STEPS)
        at = (
            torch.arange(length + 1)[:, None]
            + torch.arange(width) * (size // width)
            + torch.randint(size, ())
        )
        symbols = self._symbols[(at % size).to(self.device)]
        return windows(symbols, STEPS)
