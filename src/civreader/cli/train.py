"""`civreader train`: train the networks of the agent `best` again."""

from pathlib import Path

from civreader.cli.output import JsonFlag, counting, fresh_file, print_json, results
from civreader.settings import check_range, seed_range


def train(
    *,
    out: Path,
    steps: int = 7_000,
    maps: int = 320,
    first_seed: int = 1_000,
    refine: bool = False,
    json: JsonFlag = False,
) -> None:
    """Train best's instincts and prospects, by games on the fast simulator.

    Parameters
    ----------
    out
        A folder for instincts.npz and prospects.npz, which are written as training goes. The package's own
        are in search/.
    steps
        Each is 24 games.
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
    for name in ("instincts.npz", "prospects.npz"):
        fresh_file(out / name)
    from civreader.training.schooling import train_best

    with counting("Steps", steps) as advance:
        curve = train_best(out, seeds, steps, refine=refine, after_step=advance)
    if json:
        print_json(curve)
    else:
        results.print(f"Conquered in {curve[-1]['conquests']:.0%} of the last imagined games.")
