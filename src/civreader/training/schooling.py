"""A whole training of `best`: its course, its progress and its files."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from civreader.model.perceptron import HEAD
from civreader.search.prospects import conquest_value
from civreader.search.trained import LAST_TURN, Networks, Size, load_networks, save_networks
from civreader.training.practice import Course, new_nets, practise
from civreader.training.starts import large_start, small_start
from civreader.world import Rules

SAVE_EVERY = 100


def enrol(rules: Rules, size: Size, steps: int, refine: bool) -> tuple[Networks, Course]:
    """Small games are learnt from nothing. Large ones start from those instincts, made less sure."""
    nets = new_nets()
    if refine:
        load_networks(nets, rules, size)
        return nets, Course(steps=steps, rate=0.002, daring=0.0004, whim=0.7, warm_up=1)
    if size == "small":
        return nets, Course(steps=steps)
    load_networks(nets, rules, "small")
    nets[0].rows[HEAD][:] *= 0.4
    return nets, Course(steps=steps, games=9, daring=0.0003, warm_up=1)


def train_best(
    folder: Path,
    size: Size,
    seeds: range,
    steps: int,
    *,
    refine: bool,
    after_step: Callable[[], None] = lambda: None,
) -> list[dict[str, Any]]:
    """Train afresh, or refine the package's weights.

    Returns how the imagined games went between one saving and the next.
    """
    starts = list(map(small_start if size == "small" else large_start, seeds))
    nets, course = enrol(starts[0].rules, size, steps, refine)
    curve: list[dict[str, Any]] = []
    origin = {"maps": len(seeds), "first_seed": seeds.start, "steps": steps, "refined": refine}
    values: list[float] = []
    for step, latest in enumerate(practise(nets, starts, course), 1):
        values += latest
        if step % SAVE_EVERY == 0 or step == steps:
            won = np.array(values) >= conquest_value(LAST_TURN) - 1e-6
            value, conquests = round(float(np.mean(values)), 3), round(float(won.mean()), 3)
            curve.append({"step": step, "value": value, "conquests": conquests})
            values.clear()
            save_networks(folder, nets, starts[0].rules, size, origin | {"curve": curve})
        after_step()
    return curve
