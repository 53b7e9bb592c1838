"""A joint action is the first turn's choices of a roll-out. Every search draws some, and plays one."""

from typing import Any

import numpy as np

from civreader.rollout.records import Batch
from civreader.world import Orders, give

JointAction = Any
"""An array of `Choice` records."""


def orders_of(choices: JointAction) -> Orders:
    orders = Orders.new()
    for choice in choices:
        give(orders, choice.order.action, choice.id, choice.order.target, choice.order.detail)
    return orders


def joint_action_of(batch: Batch, index: int) -> JointAction:
    trace = batch.traces[index]
    return trace.choices[: trace.first_count].copy()


def greedy_traces(batch: Batch, count: int, depth: int) -> Any:
    """A batch's first roll-outs, set not to explore, as an array of `Trace` records."""
    batch.count = count
    traces = batch.traces[:count]
    traces["depth"], traces["fixed"] = depth, False
    traces["plan"] = traces["noise"] = traces["epsilon"] = traces["temperature"] = 0
    return traces


def deal(batch: Batch, count: int, depth: int, rng: np.random.Generator) -> Any:
    """As `greedy_traces`, with new seeds."""
    traces = greedy_traces(batch, count, depth)
    traces["seed"] = rng.integers(1 << 31, size=count)
    traces["moves"][:, :depth] = rng.integers(1 << 32, size=(count, depth))
    return traces
