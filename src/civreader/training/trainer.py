"""A whole training of `best`: its steps, its gate and its files. It goes on from where it was stopped."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from civreader.errors import InputError
from civreader.files import replacing
from civreader.policy.value import LEAST_CONQUEST
from civreader.policy.weights import NAMES, Size, file_in, shipped
from civreader.training.evolution import GENTLE, Config, Gym, gradient
from civreader.training.gate import merit

SAVE_EVERY = 100


class Progress(msgspec.Struct):
    settings: dict[str, Any]
    weights: dict[str, float]
    step: int = 0
    curve: list[dict[str, int | float]] = []
    """How the imagined games went between one saving and the next."""
    gate: list[tuple[float, float]] = []
    """The merit of each real game, under the shipped weights and under the new."""
    finished: bool = False

    @property
    def passed(self) -> bool:
        return sum(new - old for old, new in self.gate) > 0


def progress_file(folder: Path, size: Size) -> Path:
    return folder / f"training-{size}.json"


def resumed(folder: Path, size: Size, settings: dict[str, Any]) -> Progress:
    file = progress_file(folder, size)
    if not file.exists():
        return Progress(settings, shipped(size))
    try:
        progress = msgspec.json.decode(file.read_bytes(), type=Progress)
    except (OSError, msgspec.DecodeError) as error:
        raise InputError(f"cannot go on from {file}: {error}") from error
    if progress.finished or progress.settings != settings:
        state = "is finished" if progress.finished else f"has other settings, {progress.settings}"
        raise InputError(f"{file} exists already, and its training {state}: choose another folder")
    return progress


def save(file: Path, content: object) -> None:
    with replacing(file) as draft:
        draft.write_text(json.dumps(msgspec.to_builtins(content), indent=1) + "\n")


def evolve(progress: Progress, gym: Gym, config: Config, steps: int) -> None:
    """Up to the next saving."""
    start, point = (
        np.log([weights[name] for name in NAMES]) for weights in (shipped(gym.size), progress.weights)
    )
    values, last = list[float](), min(progress.step + SAVE_EVERY, steps)
    for step in range(progress.step, last):
        direction, latest = gradient(
            gym, point, config.noise, np.random.default_rng([progress.settings["first_seed"], step])
        )
        point += config.rate * (1 - 2 / 3 * step / steps) * direction + config.pull * (start - point)
        values += latest.tolist()
    won = float(np.mean(np.array(values) >= LEAST_CONQUEST - 1e-6)) if gym.size == "small" else 0.0
    progress.step, progress.weights = (
        last,
        {name: float(f"{weight:.4g}") for name, weight in zip(NAMES, np.exp(point), strict=True)},
    )
    progress.curve.append(
        {"step": last, "value": round(float(np.mean(values)), 3), "conquests": round(won, 3)}
    )


def train_best(
    folder: Path,
    size: Size,
    seeds: range,
    steps: int,
    gate: range,
    *,
    refine: bool,
    show: Callable[[int], None],
) -> Progress:
    """Tune the package's weights on the maps of `seeds`, and write them if they win on those of `gate`.

    `show` is told how many steps and real games are done.
    """
    settings = {
        "first_seed": seeds.start,
        "maps": len(seeds),
        "steps": steps,
        "gate": len(gate),
        "refine": refine,
    }
    progress, file = resumed(folder, size, settings), progress_file(folder, size)
    save(file, progress)
    gym = Gym(size, seeds if progress.step < steps else ())
    while progress.step < steps:
        evolve(progress, gym, GENTLE if refine else Config(), steps)
        save(file, progress)
        show(progress.step)
    for seed in gate[len(progress.gate) :]:
        progress.gate.append((merit(size, shipped(size), seed), merit(size, progress.weights, seed)))
        save(file, progress)
        show(steps + len(progress.gate))
    if progress.passed:
        save(file_in(folder, size), progress.weights)
    progress.finished = True
    save(file, progress)
    return progress
