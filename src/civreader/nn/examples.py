"""Queries kept for training, and the gradient of a `MLP`'s scores."""

import math
from typing import Annotated

from civreader.jit import jit
from civreader.jit.intrinsics import copy_rows
from civreader.jit.vectors import WIDTH, add_scaled
from civreader.nn.mlp import HEAD, MLP, Feature, Option, Query, score_options, sum_hidden
from civreader.world.record import Array, Record
from civreader.world.rules import Span

MAX_EXAMPLES = 1 << 14
OPTION_SPACE = 1 << 17
FEATURE_SPACE = 1 << 20


class Example(Record):
    turn: int
    options: Span
    features: Span


class Examples(Record):
    """Those of one game. Once it is full, no more are kept."""

    count: int
    rows: Annotated[Array[Example], MAX_EXAMPLES]
    options: Annotated[Array[Option], OPTION_SPACE]
    features: Annotated[Array[Feature], FEATURE_SPACE]


@jit
def remember(examples: Examples, query: Query, turn: int) -> None:
    last = examples.rows[max(examples.count - 1, 0)]
    options, features = (last.options.end, last.features.end) if examples.count else (0, 0)
    fits = options + query.count <= OPTION_SPACE and features + query.used <= FEATURE_SPACE
    if fits and examples.count < MAX_EXAMPLES:
        example = examples.rows[examples.count]
        examples.count += 1
        example.turn = turn
        example.options.first, example.options.end = options, options + query.count
        example.features.first, example.features.end = features, features + query.used
        copy_rows(examples.options[options:], query.options, query.count)
        copy_rows(examples.features[features:], query.features, query.used)


@jit
def recall(net: MLP, query: Query, examples: Examples, index: int) -> None:
    """Put an example back into a query, and score it."""
    options, features = examples.rows[index].options, examples.rows[index].features
    query.count, query.used = options.end - options.first, features.end - features.first
    copy_rows(query.options, examples.options[options.first :], query.count)
    copy_rows(query.features, examples.features[features.first :], query.used)
    score_options(net, query)


@jit
def spread(gradient: MLP, query: Query, first: int, end: int) -> None:
    for index in range(first, end):
        add_scaled(gradient.rows[query.features[index].row], query.hidden, query.features[index].amount)


@jit
def add_gradient(net: MLP, gradient: MLP, query: Query) -> None:
    """Add the gradient of the sum of each scored option's `wanted` times its score."""
    for unit in range(WIDTH):
        query.slope[unit] = 0
    for option in range(query.count):
        weight = query.options[option].wanted
        if abs(weight) > 2e-5:
            sum_hidden(net, query, option)
            for unit in range(WIDTH):
                active = query.hidden[unit]
                gradient.rows[HEAD][unit] += weight * max(active, 0)
                query.hidden[unit] = weight * net.rows[HEAD][unit] * int(active > 0)
            add_scaled(query.slope, query.hidden, 1)
            spread(gradient, query, query.options[option].first, query.options[option + 1].first)
    copy_rows(query.hidden, query.slope, WIDTH)
    spread(gradient, query, 0, query.options[0].first)


@jit
def add_choice_gradient(net: MLP, gradient: MLP, query: Query) -> float:
    """Add the gradient of log(the sum of wanted * chance), and return that logarithm.

    The chances are the softmax of the scores.
    """
    top, total, fitting = -math.inf, 0.0, 1e-30
    for option in range(query.count):
        top = max(top, query.logits.scores[option])
    for option in range(query.count):
        odds = math.exp(query.logits.scores[option] - top)
        total, fitting = total + odds, fitting + odds * query.options[option].wanted
    for option in range(query.count):
        entry, odds = query.options[option], math.exp(query.logits.scores[option] - top)
        entry.wanted = odds * (entry.wanted / fitting - 1 / total)
    add_gradient(net, gradient, query)
    return math.log(fitting / total)
