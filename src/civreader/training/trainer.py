"""A whole training of `best`: its config, its progress and its files."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from civreader.nn.mlp import HEAD
from civreader.nn.scaling import HORIZON
from civreader.policy.networks import Networks, Size, load_networks, save_networks
from civreader.policy.value import conquest_value
from civreader.training.selfplay import Config, new_nets, self_play
from civreader.training.starts import large_start, small_start
from civreader.world import Rules

SAVE_EVERY = 100


def initialise(rules: Rules, size: Size, steps: int, refine: bool) -> tuple[Networks, Config]:
    """Small games are learnt from nothing. Large ones start from that policy, made less sure."""
    nets = new_nets()
    if refine:
        load_networks(nets, rules, size)
        return nets, Config(steps=steps, rate=0.002, entropy_bonus=0.0004, noise=0.7, warm_up=1)
    if size == "small":
        return nets, Config(steps=steps)
    load_networks(nets, rules, "small")
    nets.policy.net.rows[HEAD][:] *= 0.4
    return nets, Config(steps=steps, games=9, entropy_bonus=0.0003, warm_up=1)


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
    nets, config = initialise(starts[0].rules, size, steps, refine)
    curve: list[dict[str, Any]] = []
    origin = {"maps": len(seeds), "first_seed": seeds.start, "steps": steps, "refined": refine}
    values: list[float] = []
    for step, latest in enumerate(self_play(nets, starts, config), 1):
        values += latest
        if step % SAVE_EVERY == 0 or step == steps:
            won = np.array(values) >= conquest_value(HORIZON) - 1e-6
            value, conquests = round(float(np.mean(values)), 3), round(float(won.mean()), 3)
            curve.append({"step": step, "value": value, "conquests": conquests})
            values.clear()
            save_networks(folder, nets, starts[0].rules, size, origin | {"curve": curve})
        after_step()
    return curve
