"""`civreader fidelity`: where the fast simulator and the real game part."""

from dataclasses import dataclass
from typing import Annotated

from cyclopts import Parameter
from rich.table import Table

from civreader.cli.output import JsonFlag, counting, print_json, results
from civreader.settings import GameSettings, check_range, seed_range


@dataclass(frozen=True, kw_only=True)
class Games(GameSettings):
    """The games to take positions from."""

    turns: int = 0
    """Stop after this many turns; 0 is 100, and 200 in a standard game."""


def fidelity(
    *,
    games: int = 4,
    first_seed: int = 100_000,
    game: Annotated[Games, Parameter(name="*")] = Games(),
    plans: int = 12,
    samples: int = 3,
    json: JsonFlag = False,
) -> None:
    """Give both simulators the same positions and orders, and report by rule how often they agree.

    Parameters
    ----------
    games
        Real games to take positions from.
    first_seed
        Games take the seeds from here up.
    plans
        Plans to rank from each of a game's three positions; 0 skips this, the slow part.
    samples
        Roll-outs in exact behind each plan's mean reward; fast takes twenty times as many.
    """
    seeds = seed_range(first_seed, games)
    if plans:
        check_range("plans", plans, 3, 1_000)
    check_range("samples", samples, 1, 1_000)
    from civreader.measure.fidelity import fidelity

    with counting("Games", games) as advance:
        report = fidelity(game, seeds, plans=plans, samples=samples, after_game=advance)
    if json:
        print_json(report)
        return
    table = Table("rule", "cases", "share", box=None)
    for rule, row in report["rules"].items():
        table.add_row(rule, f"{row['cases']:,}", f"{row['agree']:.3f}")
    results.print(table)
    for name, sides in report["rivals"].items():
        results.print(
            f"A rival's gain in {name} between takeovers: fast {sides['fast']}, exact {sides['exact']}."
        )
    if report["positions"]:
        results.print(
            f"Over {report['positions']} positions, fast ranks plans like exact with correlation "
            f"{report['rank_correlation']}; exact like itself, {report['exact_self_correlation']}."
        )
        if reached := report["share_of_ceiling"]:
            spread = " (95% interval {} to {})".format(*reached["interval"]) if reached["interval"] else ""
            results.print(f"That is {reached['share']} of the ceiling{spread}.")
        for name, sides in report["opponent"].items():
            results.print(
                f"Opponent's {name} after a roll-out: fast {sides['fast']}, exact {sides['exact']}."
            )
