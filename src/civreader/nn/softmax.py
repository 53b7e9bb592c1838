"""Drawing one of some scored options."""

import math
from typing import Annotated

from civreader.jit import jit
from civreader.world.hashing import uniform
from civreader.world.record import Array, Record
from civreader.world.rules import MAX_TYPES

MAX_OPTIONS = 2 * MAX_TYPES


class Logits(Record):
    keys: Annotated[Array[int], MAX_OPTIONS]
    """What each option stands for, to whoever asks."""
    scores: Annotated[Array[float], MAX_OPTIONS]


@jit
def draw(logits: Logits, count: int, seed: int, temperature: float) -> int:
    """One of the first `count` options, with odds of exp(score / temperature); at 0, the first best."""
    best, scores = 0, logits.scores
    for option in range(1, count):
        best = option if scores[option] > scores[best] else best
    if temperature == 0:
        return best
    # Each option has a random number of its own, so that two slightly different draws tend to end alike.
    top, chosen, soonest = scores[best], best, -math.log(uniform(seed, logits.keys[best]))
    for option in range(count):
        gap = (top - scores[option]) / temperature
        if gap < 9 and option != best:
            number = uniform(seed, logits.keys[option])
            # Most options lose on a lower bound of their wait, which needs no logarithm.
            if (1 - number) * (1 + gap * (1 + gap / 2)) < soonest:
                wait = -math.log(number) * math.exp(gap)
                if wait < soonest:
                    chosen, soonest = option, wait
    return chosen
