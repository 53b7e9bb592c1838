"""`civreader fit`: fit the model of the opponent again."""

from pathlib import Path

from civreader.cli.output import JsonFlag, counting, fresh_file, print_json, results
from civreader.settings import check_range, seed_range


def fit(
    *, out: Path, games: int = 270, first_seed: int = 0, turns: int = 100, json: JsonFlag = False
) -> None:
    """Train the fast simulator's opponent on what the built-in AI does in real duels, at every level.

    Parameters
    ----------
    out
        A new file for the weights. The package's own is model/opponent/weights.npz.
    games
        How many duels to watch.
    first_seed
        Games take the seeds from here up.
    turns
        The length of a game.
    """
    seeds = seed_range(first_seed, games)
    check_range("turns", turns, 1, 32_767)
    fresh_file(out)
    from civreader.training.imitation import fit_opponent

    with counting("Games", games) as advance:
        report = fit_opponent(out, seeds, turns, after_game=advance)
    if json:
        print_json(report)
    else:
        results.print(
            f"Fitted {report['examples']:,} choices: a mean log likelihood of {report['log_likelihood']}, "
            f"against {report['by_chance']} by chance."
        )
