"""`civreader train`: train the networks of the agent `best` again."""

from pathlib import Path
from typing import Literal

from civreader.cli.output import JsonFlag, counting, fresh_file, print_json, results
from civreader.settings import check_range, seed_range


def train(
    *,
    out: Path,
    size: Literal["small", "large"] = "small",
    steps: int = 7_000,
    maps: int = 320,
    first_seed: int = 1_000,
    refine: bool = False,
    json: JsonFlag = False,
) -> None:
    """Train best's policy and value networks, by games on the fast simulator.

    Parameters
    ----------
    out
        A folder for the two files, which are written as training goes. The package's are in policy/weights/.
    size
        The games that they are for: duels, or several rivals on a large map.
    steps
        Each is about 20 games.
    maps
        How many new games to start from.
    first_seed
        They take the seeds from here up.
    refine
        Go on, gently, from the package's own weights, as after fitting the opponent again.
    """
    check_range("steps", steps, 1, 10_000_000)
    check_range("maps", maps, 1, 4_096)
    seeds = seed_range(first_seed, maps)
    from civreader.policy.networks import files_in
    from civreader.training.trainer import train_best

    for file in files_in(out, size):
        fresh_file(file)
    with counting("Steps", steps) as advance:
        curve = train_best(out, size, seeds, steps, refine=refine, after_step=advance)
    if json:
        print_json(curve)
    else:
        value, conquests = curve[-1]["value"], curve[-1]["conquests"]
        results.print(f"The last imagined games had a mean value of {value}, and {conquests:.0%} were won.")
