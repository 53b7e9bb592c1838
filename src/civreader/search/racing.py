"""Comparing joint actions on common random numbers."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from civreader.rollout.joint_actions import JointAction, greedy_traces
from civreader.rollout.pool import Pool
from civreader.rollout.records import BATCH, Batch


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
