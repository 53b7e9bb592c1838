"""Quantities of any size, as inputs from 0 to 2."""

from civreader.jit import jit

HORIZON = 120
"""To a network, every later turn is this one."""


@jit
def squash(amount: float, scale: float) -> float:
    """An amount from 0 up. It gives 1 at `scale`."""
    return 2 * max(amount, 0.0) / (max(amount, 0.0) + scale)


@jit
def lateness(turn: int) -> float:
    return min(turn, HORIZON) / (HORIZON / 2)
