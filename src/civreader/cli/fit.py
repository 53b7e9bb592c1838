"""`civreader fit`: fit the model of the opponent again."""

from pathlib import Path

from civreader.cli.output import JsonFlag, counting, fresh_file, print_json, results
from civreader.errors import InputError
from civreader.settings import check_range, seed_range


def fit(
    *,
    out: Path,
    ruleset: str | None = None,
    large: bool = False,
    games: int | None = None,
    first_seed: int = 0,
    turns: int | None = None,
    json: JsonFlag = False,
) -> None:
    """Train the fast simulator's opponent on what the built-in AI does in real games.

    Parameters
    ----------
    out
        A new file for the weights. The package's own are in model/opponent.
    ruleset
        That of the duels; else classic.
    large
        Watch standard games instead of duels, for the weights that large maps use.
    games
        How many games to watch; 270 duels, or 8 large games.
    first_seed
        Games take the seeds from here up.
    turns
        The length of a game; 100 for a duel, and 200 for a large game.
    """
    games = (8 if large else 270) if games is None else games
    turns = (200 if large else 100) if turns is None else turns
    seeds = seed_range(first_seed, games)
    check_range("turns", turns, 1, 32_767)
    if large and ruleset:
        raise InputError("--large watches games of several rulesets, so it takes no --ruleset.")
    fresh_file(out)
    from civreader.training.imitation import fit_opponent

    with counting("Games", games) as advance:
        report = fit_opponent(out, seeds, turns, large=large, ruleset=ruleset, after_game=advance)
    if json:
        print_json(report)
    else:
        results.print(
            f"Fitted {report['examples']:,} choices: a mean log likelihood of {report['log_likelihood']}, "
            f"against {report['by_chance']} by chance."
        )
