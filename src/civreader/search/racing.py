"""Comparing joint actions on common random numbers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from civreader.rollout.joint_actions import JointAction, greedy_traces
from civreader.rollout.pool import Pool
from civreader.rollout.records import BATCH, Batch


@dataclass
class Entrant:
    choices: JointAction
    merit: float


def race(
    pool: Pool, entrants: Sequence[JointAction], rounds: int, depth: int, rng: np.random.Generator
) -> NDArray[np.float64]:
    """Each one's value in each round. In a round all meet the same dice and the same guess."""
    values: list[float] = []
    seeds = [(rng.integers(1 << 31), rng.integers(1 << 32, size=depth)) for _ in range(rounds)]
    runs = [(number, *same) for same in seeds for number in range(len(entrants))]
    heats = [list(zip(*runs[first : first + BATCH], strict=True)) for first in range(0, len(runs), BATCH)]

    def fill(heat: int, batch: Batch) -> None:
        numbers, seeds, moves = heats[heat]
        traces = greedy_traces(batch, len(numbers), depth)
        traces["seed"], traces["moves"][:, :depth], traces["fixed"] = seeds, moves, True
        for trace, number in zip(traces, numbers, strict=True):
            trace.first_count = len(entrants[number])
            trace.choices[: len(entrants[number])] = entrants[number]

    def gather(heat: int, batch: Batch) -> None:
        values.extend(batch.traces[: batch.count]["value"])

    pool.run_many(len(heats), fill, gather)
    return np.array(values, np.float64).reshape(rounds, len(entrants)).T


def successive_halving(
    pool: Pool, field: list[Entrant], rollouts: int, depth: int, weight: float, rng: np.random.Generator
) -> JointAction:
    """Each stage has an equal share of the roll-outs, and drops the worse half.

    A roll-out adds `weight` times its value to an entrant's merit.
    """
    while len(field) > 1:
        rounds = rollouts // math.ceil(math.log2(len(field))) // len(field)
        totals = race(pool, [entrant.choices for entrant in field], rounds, depth, rng).sum(axis=1)
        for entrant, total in zip(field, totals, strict=True):
            entrant.merit += weight * total
        rollouts -= rounds * len(field)
        field = sorted(field, key=lambda entrant: -entrant.merit)[: (len(field) + 1) // 2]
    return field[0].choices
