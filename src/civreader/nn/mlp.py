"""A network of one hidden layer that scores options, for the opponent model.

A query has some shared features, then each option's own. A feature is a row of weights and an amount:
score = head . relu(the sum of amount * row, over the shared features and the option's).
"""

from typing import Annotated

from civreader.jit import jit
from civreader.jit.vectors import WIDTH, rectified_dot, sum_rows
from civreader.nn.softmax import MAX_OPTIONS, Logits
from civreader.world.record import Array, Record, Small

ROWS = 3_200
HEAD = ROWS - 1
"""The row of output weights."""
MAX_FEATURES = 32 * MAX_OPTIONS


class MLP(Record):
    rows: Annotated[Array[Annotated[Array[float], WIDTH]], ROWS]


class Feature(Record):
    row: Small
    amount: float


class Option(Record):
    first: int
    """Where its features begin. They end where the next option's do."""
    wanted: float
    """In training: how well it fits what was done."""


class Query(Record):
    common: Annotated[Array[float], WIDTH]
    hidden: Annotated[Array[float], WIDTH]
    slope: Annotated[Array[float], WIDTH]
    count: int
    used: int
    logits: Logits
    options: Annotated[Array[Option], MAX_OPTIONS + 1]
    features: Annotated[Array[Feature], MAX_FEATURES]


@jit
def clear(query: Query) -> None:
    query.count = query.used = 0


@jit
def rewind(query: Query, shared: int) -> None:
    """Begin another query with this one's first features."""
    query.count, query.used = 0, shared


@jit
def note(query: Query, row: int, amount: float) -> None:
    """Add a feature to the latest option, or before the first to all."""
    # Read once: the compiler cannot tell that writing a feature leaves it alone.
    used = query.used
    query.features[used].row, query.features[used].amount = row, amount
    query.used = used + (amount != 0)


@jit
def add_option(query: Query, key: int, row: int) -> None:
    count, used = query.count, query.used
    option = query.options[count]
    option.first, option.wanted = used, 0
    query.logits.keys[count] = key
    query.features[used].row, query.features[used].amount = row, 1
    query.count, query.used = count + 1, used + 1


@jit
def sum_hidden(net: MLP, query: Query, option: int) -> None:
    first, end = query.options[option].first, query.options[option + 1].first
    sum_rows(query.hidden, query.common, net.rows, query.features, first, end)


@jit
def score_options(net: MLP, query: Query) -> None:
    query.options[query.count].first = query.used
    for unit in range(WIDTH):
        query.common[unit] = 0
    sum_rows(query.common, query.common, net.rows, query.features, 0, query.options[0].first)
    for option in range(query.count):
        sum_hidden(net, query, option)
        query.logits.scores[option] = rectified_dot(query.hidden, net.rows[HEAD])
