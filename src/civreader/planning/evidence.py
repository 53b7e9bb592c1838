"""What roll-outs have shown of a proposal's gain, as a normal posterior."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

FADING = 0.6
"""The weight that is left to a review's roll-outs at the next."""
PRIOR_ROUNDS = 4
"""The prior's noise counts as so many roll-outs' worth."""
SCEPTICISM = 0.4
"""A proposal is expected to lose so much of the spread, since the policy is no fool."""


class Prior(NamedTuple):
    """In units of value."""

    spread: float
    """Of proposals' gains."""
    noise: float
    """Of the difference between two roll-outs on the same dice."""
    bias: float = 0.0
    """By so much the model overrates the proposal that it likes best."""
    war: float = 0.0
    """And a call to war by so much more."""


class Posterior(NamedTuple):
    mean: float
    error: float


@dataclass(frozen=True)
class Evidence:
    """Differences in value between the plan with a proposal and without, on common dice."""

    count: float = 0.0
    total: float = 0.0
    squares: float = 0.0

    def plus(self, gains: Sequence[float]) -> "Evidence":
        return Evidence(
            self.count + len(gains), self.total + sum(gains), self.squares + sum(gain**2 for gain in gains)
        )

    def faded(self) -> "Evidence":
        return Evidence(FADING * self.count, FADING * self.total, FADING * self.squares)

    def posterior(self, prior: Prior) -> Posterior:
        scatter = self.squares - self.total**2 / self.count if self.count else 0.0
        variance = (max(scatter, 0) + PRIOR_ROUNDS * prior.noise**2) / (max(self.count - 1, 0) + PRIOR_ROUNDS)
        weight = variance / prior.spread**2
        mean = (self.total - weight * SCEPTICISM * prior.spread) / (self.count + weight)
        return Posterior(mean, math.sqrt(variance / (self.count + weight)))
