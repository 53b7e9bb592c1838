"""A hidden softmax layer with no text: Q gains the features' values in a drawn hidden state."""

import math
from typing import Annotated

from civreader.jit import jit
from civreader.published.features import Active
from civreader.world.record import Array, Record

STATES = 10
ROWS = 2_039


class Latent(Record):
    rows: Annotated[Array[Annotated[Array[float], 2 * STATES]], ROWS]
    """For each hashed feature, its weight in each state's score, then in each state's value."""


class Hidden(Record):
    sums: Annotated[Array[float], 2 * STATES]
    """Each state's probability, then its value."""


@jit
def activate(latent: Latent, active: Active, hidden: Hidden) -> float:
    """Fill in the hidden layer. Returns the expected value."""
    sums = hidden.sums
    for column in range(2 * STATES):
        sums[column] = 0
    for feature in range(active.count):
        row = latent.rows[active.indices[feature] % ROWS]
        for column in range(2 * STATES):
            sums[column] += row[column]
    total, expected = 0.0, 0.0
    for state in range(STATES):
        sums[state] = math.exp(min(sums[state], 30))
        total += sums[state]
    for state in range(STATES):
        sums[state] /= total
        expected += sums[state] * sums[STATES + state]
    return expected


@jit
def draw_state(hidden: Hidden, draw: float) -> int:
    for state in range(STATES - 1):
        draw -= hidden.sums[state]
        if draw < 0:
            return state
    return STATES - 1


@jit
def train_latent(
    latent: Latent, active: Active, hidden: Hidden, state: int, step: float, gate_step: float
) -> None:
    """Climb the gradient of the drawn state's value by `step`, and of the expected value by `gate_step`."""
    expected = activate(latent, active, hidden)
    for feature in range(active.count):
        row = latent.rows[active.indices[feature] % ROWS]
        row[STATES + state] += step
        for other in range(STATES):
            row[other] += gate_step * hidden.sums[other] * (hidden.sums[STATES + other] - expected)
