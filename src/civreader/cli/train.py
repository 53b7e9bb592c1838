"""`civreader train`: tune the weights of the agent `best` again."""

from pathlib import Path
from typing import Literal

from rich.progress import Progress

from civreader.cli.output import JsonFlag, fresh_file, messages, print_json, results
from civreader.settings import check_range, seed_range

GATE_GAMES = {"small": 60, "large": 12}


def train(
    *,
    out: Path,
    size: Literal["small", "large"] = "small",
    steps: int = 1_000,
    maps: int = 120,
    first_seed: int = 1_000,
    refine: bool = False,
    gate: int | None = None,
    json: JsonFlag = False,
) -> None:
    """Tune the numbers in best's policy, from the package's own, by games on the fast simulator.

    Parameters
    ----------
    out
        A folder for the progress and its curve, and for the weights if they beat the package's, which are
        in policy/. The same command goes on from where it was stopped.
    size
        The games that they are for: duels, or several rivals on a large map.
    steps
        Each is 24 games.
    maps
        How many new games to start from.
    first_seed
        They take the seeds from here up, and the gate's games the seeds after those.
    refine
        Try smaller changes, as after fitting the opponent again.
    gate
        On how many maps the new weights meet the old in the real engine; else 60 duels or 12 large games,
        and no more than maps.
    """
    check_range("steps", steps, 1, 10_000_000)
    check_range("maps", maps, 1, 4_096)
    gate = min(GATE_GAMES[size], maps) if gate is None else gate
    check_range("gate", gate, 1, 100_000)
    seeds = seed_range(first_seed, maps + gate)
    from civreader.policy.weights import file_in
    from civreader.training.trainer import train_best

    fresh_file(file_in(out, size))
    with Progress(console=messages, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("Steps, then real games", total=steps + gate)
        progress = train_best(
            out,
            size,
            seeds[:maps],
            steps,
            seeds[maps:],
            refine=refine,
            show=lambda done: bar.update(task, completed=done),
        )
    old, new = (sum(merits) / gate for merits in zip(*progress.gate, strict=True))
    verdict = (
        f"They are in {file_in(out, size)}."
        if progress.passed
        else "They are no better, so they are not written."
    )
    report = (
        f"In real games on {gate} maps the new weights had a merit of {new:.3f}, against {old:.3f}. {verdict}"
    )
    (messages if json else results).print(report)
    if json:
        print_json(progress.curve)
