"""`civreader fit`: fit the model of the opponent again."""

from civreader.cli.output import counting, print_json
from civreader.settings import check_range, seed_range


def fit(*, games: int = 10, first_seed: int = 0, turns: int = 100) -> None:
    """Count the built-in AI's habits in real games, and print them as the model's habits.json.

    Parameters
    ----------
    games
        Games at each of the five levels.
    first_seed
        Games take the seeds from here up.
    turns
        The length of a game.
    """
    seeds = seed_range(first_seed, games)
    check_range("turns", turns, 1, 32_767)
    from civreader.measure.fitting import fit

    with counting("Games", 5 * games) as advance:
        habits = fit(seeds, turns, after_game=advance)
    print_json(habits)
