"""Adam (Kingma and Ba, 2015), climbing a gradient."""

from typing import cast

import numpy as np
from numpy.typing import NDArray

from civreader.nn.mlp import HEAD, MLP


def flat(net: MLP) -> NDArray[np.float32]:
    """A view of all of a network's weights."""
    return cast(NDArray[np.float32], net.rows[:].reshape(-1))


def randomise(net: MLP, rows: list[int], rng: np.random.Generator) -> None:
    """Only rows that every ruleset has start at random; a name that training never meets stays at zero."""
    net.rows[:][rows] = rng.normal(0, 0.15, (len(rows), len(net.rows[HEAD])))
    net.rows[HEAD][:] = rng.normal(0, 0.1, len(net.rows[HEAD]))


class Adam:
    def __init__(self, weights: NDArray[np.float32], *, decay: float = 0.0) -> None:
        self.weights, self.decay = weights, decay
        self.mean, self.square = np.zeros_like(self.weights), np.zeros_like(self.weights)
        self.steps = 0

    def climb(self, gradient: NDArray[np.float32], rate: float) -> None:
        """Take a step, and clear the gradient."""
        self.steps += 1
        self.mean += 0.1 * (gradient - self.mean)
        self.square += 0.005 * (gradient * gradient - self.square)
        # The floor keeps the averages of rows long unused out of the slow subnormal range.
        self.mean[np.abs(self.mean) < 1e-20] = 0
        np.maximum(self.square, 1e-12, out=self.square)
        size = rate * (1 - 0.995**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        self.weights += size * self.mean / (np.sqrt(self.square) + 1e-4) - rate * self.decay * self.weights
        gradient[:] = 0
