"""`civreader soak`: many seeded games, to find crashes, hangs and leaks."""

from typing import Any

from civreader.cli.output import JsonFlag, counting, messages, print_json, results
from civreader.settings import DEFAULT_ENGINE, EngineName, check_range, seed_range


def soak(
    *,
    games: int = 1_000,
    first_seed: int = 0,
    turn_timeout: int = 300,
    engine: EngineName = DEFAULT_ENGINE,
    json: JsonFlag = False,
) -> int:
    """Play games of many kinds in one process, and report crashes, hangs and growth. Exits 1 on any.

    Parameters
    ----------
    games
        Games to play. A seed decides a game's rules, map, players and length.
    first_seed
        Games take the seeds from here up.
    turn_timeout
        Seconds after which a turn counts as hung. A first turn may have to compile the search.
    engine
        The version of Freeciv.
    """
    check_range("games", games, 1, 100_000)
    check_range("turn-timeout", turn_timeout, 1, 86_400)
    seeds = seed_range(first_seed, games)
    from civreader.arena.pool import Failure, Pool
    from civreader.measure import soak

    # Loading a ruleset takes as long as a short game, so games are grouped by theirs.
    trials = sorted(
        (soak.trial_for(seed, engine) for seed in seeds), key=lambda trial: str(trial.game.ruleset)
    )
    played: dict[int, soak.Played | str] = {}
    try:
        with Pool(1, turn_timeout) as pool, counting("Games", games) as advance:
            for trial, result in pool.map(soak.play, trials):
                played[trial.seed] = result.reason if isinstance(result, Failure) else result
                if isinstance(result, Failure):
                    messages.print(f"seed {trial.seed}: {result.reason}", soft_wrap=True)
                advance()
    finally:
        report = soak.summary(trials, played)
        print_json(report) if json else describe(report)
    return 0 if report["passed"] else 1


def describe(report: dict[str, Any]) -> None:
    verdict = "Passed" if report["passed"] else "Not passed"
    results.print(
        f"{verdict}: {report['games']:,} games of {report['turns']:,} turns in all, "
        f"{report['played_to_the_end']} of them to the end, and {len(report['failures'])} failed."
    )
    for name, amount in report["growth"].items():
        results.print(f"Growth in {name}: {amount}.")
    for failure in report["failures"]:
        results.print(f"--first-seed {failure['seed']} --games 1: {failure['reason']}", soft_wrap=True)
