"""The text layers' weights, how they take a step, and the sums of them that roll-outs read."""

import math
from enum import IntEnum, auto
from typing import Annotated

from civreader.actions.decision import ACTORS
from civreader.jit import jit
from civreader.published.text.document import MAX_ENTRIES, MAX_MENTIONS, MAX_TOKENS
from civreader.world.orders import ACTIONS
from civreader.world.record import Array, Record

MAX_WEIGHTS = 1 << 21


class Shared(IntEnum):
    """The weights that belong to no word. They come first."""

    # Relevance:
    NO_SENTENCE = 0
    NAMES_ACTION = auto()
    NAMES_SUBJECT = auto()
    NAMES_STATE = auto()
    # Text features:
    STATE_WORD = auto()


BY_ACTION = len(Shared)
"""Then each action has a row of text features: one for each label, and last one for itself."""
FIRST_WORD = BY_ACTION + 64 * ACTIONS


class TextWeights(Record):
    count: int
    hidden: Annotated[Array[bool], MAX_WEIGHTS]
    """Which belong to relevance or to predicate labelling."""
    values: Annotated[Array[float], MAX_WEIGHTS]
    gradient: Annotated[Array[float], MAX_WEIGHTS]
    history: Annotated[Array[float], MAX_WEIGHTS]
    """What a step is divided by: for a hidden weight its squared gradients, and otherwise its visits."""


class Roles(Record):
    """For a word: the chance of each predicate label but the background, or a slope along it."""

    action: float
    state: float


class Reading(Record):
    """The text layers, frozen for a batch of roll-outs."""

    version: int
    common: Annotated[Array[float], FIRST_WORD]
    """The weights that belong to no word."""
    pool_odds: Annotated[Array[float], ACTORS]
    odds: Annotated[Array[float], MAX_ENTRIES]
    """Of each sentence, by its words alone."""
    roles: Annotated[Array[Roles], MAX_TOKENS]
    tones: Annotated[Array[float], MAX_MENTIONS]


@jit
def climb(weights: TextWeights, attention_rate: float) -> None:
    """Take a step, and clear the gradient.

    A hidden layer's gradient is as small as the values behind it, so it steps by AdaGrad, which scales it.
    A text feature steps by one over its visits, which makes it a running mean.
    """
    for index in range(weights.count):
        slope = weights.gradient[index]
        if slope != 0:
            if weights.hidden[index]:
                weights.history[index] += slope * slope
                weights.values[index] += attention_rate * slope / math.sqrt(weights.history[index])
            else:
                weights.values[index] += slope / weights.history[index]
            weights.gradient[index] = 0
