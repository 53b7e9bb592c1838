"""A network of one hidden layer that scores options. The opponent's habits and `best`'s instincts are such.

A query has some shared features, then each option's own. A feature is a row of weights and an amount:
score = head . relu(the sum of amount * row, over the shared features and the option's).
"""

import math
from typing import Annotated

from civreader.model.dice import luck
from civreader.world.jit import jit
from civreader.world.native import copy_rows, lowest_bit
from civreader.world.record import Array, Record, Small
from civreader.world.rules import MAX_TYPES
from civreader.world.vectors import WIDTH, add_scaled, rectified_dot

ROWS = 3_200
HEAD = ROWS - 1
"""The row of output weights."""
MAX_OPTIONS = 2 * MAX_TYPES
MAX_FEATURES = 32 * MAX_OPTIONS


class Perceptron(Record):
    rows: Annotated[Array[Annotated[Array[float], WIDTH]], ROWS]


class Feature(Record):
    row: Small
    amount: float


class Option(Record):
    first: int
    """Where its features begin. They end where the next option's do."""
    key: int
    """What it stands for, to whoever asks."""
    bias: float
    """Added to the network's score."""
    score: float
    wanted: float
    """In training: how well it fits what was done."""


class Query(Record):
    common: Annotated[Array[float], WIDTH]
    hidden: Annotated[Array[float], WIDTH]
    slope: Annotated[Array[float], WIDTH]
    count: int
    used: int
    options: Annotated[Array[Option], MAX_OPTIONS + 1]
    features: Annotated[Array[Feature], MAX_FEATURES]


@jit
def ask(query: Query) -> None:
    query.count = query.used = 0


@jit
def note(query: Query, row: int, amount: float) -> None:
    """Add a feature to the latest option, or before the first to all."""
    query.features[query.used].row, query.features[query.used].amount = row, amount
    query.used += amount != 0


@jit
def note_bits(query: Query, first_row: int, bits: int) -> None:
    while bits:
        note(query, first_row + lowest_bit(bits), 1)
        bits &= bits - 1


@jit
def add_option(query: Query, key: int, row: int) -> None:
    option = query.options[query.count]
    option.first, option.key, option.bias, option.wanted = query.used, key, 0, 0
    query.count += 1
    note(query, row, 1)


@jit
def squash(amount: float, scale: float) -> float:
    """An amount of any size from 0 up, as a feature from 0 to 2 that is 1 at `scale`."""
    return 2 * max(amount, 0.0) / (max(amount, 0.0) + scale)


@jit
def sum_hidden(net: Perceptron, query: Query, option: int) -> None:
    copy_rows(query.hidden, query.common, WIDTH)
    for index in range(query.options[option].first, query.options[option + 1].first):
        add_scaled(query.hidden, net.rows[query.features[index].row], query.features[index].amount)


@jit
def score_options(net: Perceptron, query: Query) -> None:
    query.options[query.count].first = query.used
    for unit in range(WIDTH):
        query.common[unit] = 0
    for index in range(query.options[0].first):
        add_scaled(query.common, net.rows[query.features[index].row], query.features[index].amount)
    for option in range(query.count):
        sum_hidden(net, query, option)
        query.options[option].score = query.options[option].bias + rectified_dot(query.hidden, net.rows[HEAD])


@jit
def draw_option(query: Query, seed: int, temperature: float) -> int:
    """An option with odds of exp(score / temperature); at temperature 0, the best."""
    best = 0
    for option in range(1, query.count):
        best = option if query.options[option].score > query.options[best].score else best
    if temperature == 0:
        return best
    # Each option has luck of its own, so that two slightly different queries tend to end alike.
    top, chosen, soonest = query.options[best].score, best, -math.log(luck(seed, query.options[best].key))
    for option in range(query.count):
        gap = (top - query.options[option].score) / temperature
        if gap < 9 and option != best:
            draw = luck(seed, query.options[option].key)
            # Most options lose on a lower bound of their wait, which needs no logarithm.
            if (1 - draw) * (1 + gap * (1 + gap / 2)) < soonest:
                wait = -math.log(draw) * math.exp(gap)
                if wait < soonest:
                    chosen, soonest = option, wait
    return chosen
