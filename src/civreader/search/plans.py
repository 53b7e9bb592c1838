"""A plan is the first joint action of a roll-out. Every search draws plans, and some race them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from civreader.search.crew import Crew
from civreader.search.worker import BATCH, Batch
from civreader.world import Orders, give

Plan = Any
"""An array of `Choice` records."""


def orders_of(plan: Plan) -> Orders:
    orders = Orders.new()
    for choice in plan:
        give(orders, choice.order.action, choice.id, choice.order.target, choice.order.detail)
    return orders


def plan_of(batch: Batch, index: int) -> Plan:
    trace = batch.traces[index]
    return trace.choices[: trace.first_count].copy()


def deal(batch: Batch, count: int, depth: int, dice: np.random.Generator) -> Any:
    """Give a batch's roll-outs new seeds. Returns them as an array of `Trace` records."""
    batch.count = count
    traces = batch.traces[:count]
    traces["seed"] = dice.integers(1 << 31, size=count)
    traces["moves"][:, :depth] = dice.integers(1 << 32, size=(count, depth))
    traces["fixed"], traces["whim"], traces["epsilon"] = False, 0, 0
    return traces


def race(crew: Crew, plans: Sequence[Plan], rounds: int, dice: np.random.Generator) -> NDArray[np.float64]:
    """Each plan's total value over some rounds. In a round all meet the same luck and the same guess."""
    depth, totals = crew.network.settings.depth, np.zeros(len(plans))
    luck = [(dice.integers(1 << 31), dice.integers(1 << 32, size=depth)) for _ in range(rounds)]
    runs = [(number, *same) for same in luck for number in range(len(plans))]
    heats = [list(zip(*runs[first : first + BATCH], strict=True)) for first in range(0, len(runs), BATCH)]

    def fill(heat: int, batch: Batch) -> None:
        numbers, seeds, moves = heats[heat]
        batch.count = len(numbers)
        traces = batch.traces[: len(numbers)]
        traces["seed"], traces["moves"][:, :depth] = seeds, moves
        traces["fixed"], traces["whim"], traces["epsilon"] = True, 0, 0
        for trace, number in zip(traces, numbers, strict=True):
            trace.first_count = len(plans[number])
            trace.choices[: len(plans[number])] = plans[number]

    def gather(heat: int, batch: Batch) -> None:
        np.add.at(totals, list(heats[heat][0]), batch.traces[: batch.count]["value"])

    crew.run_many(len(heats), fill, gather)
    return totals
