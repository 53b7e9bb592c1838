"""`civreader hindsight`: whether advice is better than leaving things as they are."""

from typing import Annotated, Any

from cyclopts import Parameter

from civreader.cli.output import JsonFlag, counting, print_json, results
from civreader.settings import GameSettings, check_range, seed_range


def hindsight(
    *,
    games: int = 4,
    first_seed: int = 100_000,
    game: Annotated[GameSettings, Parameter(name="*")] = GameSettings(),  # noqa: B008
    every: int = 20,
    ahead: int = 10,
    throws: int = 3,
    rollouts: int | None = None,
    json: JsonFlag = False,
) -> None:
    """Play the advice on a position, and the player's own settings, forward in the real engine.

    Parameters
    ----------
    games
        Games to take positions from. Freeciv's own AI stands in for the player.
    first_seed
        Games take the seeds from here up.
    every
        Turns from one position to the next.
    ahead
        Turns to play forward, with no further orders.
    throws
        Times to play each forward, on other dice.
    rollouts
        For each position's advice; else as many as advise would take.
    """
    seeds, rows = seed_range(first_seed, games), list[dict[str, Any]]()
    check_range("every", every, 1, 1_000)
    check_range("ahead", ahead, 1, 1_000)
    check_range("throws", throws, 2, 1_000)
    if rollouts is not None:
        check_range("rollouts", rollouts, 1, 1_000_000)
    from civreader.advice.hindsight import positions, summary

    with counting("Games", games) as advance:
        for seed in seeds:
            rows += positions(game, seed, every, ahead, throws, rollouts)
            advance()
    report = summary(rows)
    if json:
        print_json(report)
    elif not rows:
        results.print("No game lasted to a position.")
    else:
        spread = " (95% interval {} to {})".format(*report["interval"]) if report["interval"] else ""
        results.print(
            f"Over {len(rows)} positions, the advice made {report['changes']} changes and gained "
            f"{report['score_gain']} points of score on average{spread}. On the first throw of the dice it "
            f"lost a city that would have been kept in {report['lost_city']}, and saved one in "
            f"{report['saved_city']}; other dice alone lost one in {report['lost_by_chance']}. On all "
            f"{throws} throws it lost one in {report['always_lost']}, and saved one in "
            f"{report['always_saved']}."
        )
