"""A whole training of `best`: the maps that it practises on, its progress and its files."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from civreader.engine import Game
from civreader.measure.games import prepared
from civreader.model.weights import load_weights, save_weights
from civreader.search import facts, instincts, prospects
from civreader.search.labels import Labels
from civreader.settings import GameSettings, Level
from civreader.training.practice import LAST_TURN, Course, Start, new_nets, practise

LEVELS: tuple[Level, ...] = ("normal", "hard", "normal", "cheating", "normal")
STANDARD_EVERY = 12
"""One map in this many is `standard`, and the rest are duels."""
INHERITED_TURNS = 60
SAVE_EVERY = 100


def start_of(seed: int) -> Start:
    """Every other standard game is first played for a while by the built-in AI, which signs treaties."""
    number, rest = divmod(seed + 1, STANDARD_EVERY)
    settings = GameSettings(scenario="duel" if rest else "standard", opponent=LEVELS[seed % len(LEVELS)])
    inherited = rest == 0 and number % 2 == 0
    game = Game._open(settings, seed=seed, autoplay=inherited)
    for _ in range(INHERITED_TURNS if inherited else 0):
        game.step()
    return Start(game.rules(), prepared(game))


def train_best(
    folder: Path, seeds: range, steps: int, *, refine: bool, after_step: Callable[[], None] = lambda: None
) -> list[dict[str, Any]]:
    """Train from nothing, or refine the package's weights.

    Returns how the imagined games went between one saving and the next.
    """
    starts, nets = [start_of(seed) for seed in seeds], new_nets()
    names = facts.row_names(Labels.of(starts[0].rules)), prospects.row_names(starts[0].rules)
    files, course = (instincts.FILE, prospects.FILE), Course(steps=steps)
    if refine:
        course = Course(steps=steps, rate=0.002, daring=0.0004, whim=0.7, warm_up=1)
        for file, net, own in zip(files, nets, names, strict=True):
            load_weights(file, net, own)
    curve: list[dict[str, Any]] = []
    values: list[float] = []
    for step, latest in enumerate(practise(nets, starts, course), 1):
        values += latest
        if step % SAVE_EVERY == 0 or step == steps:
            won = np.array(values) >= prospects.conquest_value(LAST_TURN) - 1e-6
            curve.append(
                {
                    "step": step,
                    "value": round(float(np.mean(values)), 3),
                    "conquests": round(float(won.mean()), 3),
                }
            )
            values.clear()
            origin = {
                "maps": len(seeds),
                "first_seed": seeds.start,
                "steps": steps,
                "refined": refine,
                "curve": curve,
            }
            for file, net, own in zip(files, nets, names, strict=True):
                save_weights(folder / file.name, net, own, origin)
        after_step()
    return curve
