"""`civreader play`: one game against the built-in AI."""

import dataclasses
import sys
import textwrap
from collections.abc import Iterator
from contextlib import ExitStack, redirect_stdout
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter
from rich.table import Column, Table
from rich.text import Text

from civreader import match
from civreader.agents.conduct import reasons_of
from civreader.arena.text import printable
from civreader.cli.display import Display, confirm
from civreader.cli.flags import SearchFlags
from civreader.cli.output import JsonFlag, print_json, results
from civreader.planning.summary import Summary, Tried
from civreader.replay.keeper import Keeper, check_free
from civreader.settings import GameSettings
from civreader.world import Orders

ENDINGS = {"win": "Won by conquest", "loss": "Lost", "undecided": "Undecided"}
REJECTED = 10
"""How many rejected tips the text shows."""


def play(
    *,
    agent: str = "text",
    seed: int = 0,
    game: Annotated[GameSettings, Parameter(name="*")] = GameSettings(),  # noqa: B008
    search: Annotated[SearchFlags, Parameter(name="*")] = SearchFlags(),  # noqa: B008
    out: Path | None = None,
    json: JsonFlag = False,
) -> None:
    """Play one game against Freeciv's built-in AI.

    Parameters
    ----------
    agent
        Who plays. Your own agent is package.module:Name.
    seed
        Decides the map, the dice and the search.
    out
        A folder for the game's record, its final save and a page that replays it.
    """
    if out is not None:
        check_free(out)
    settings = match.Match(agent=agent, seed=seed, game=game, search=search)
    # Leaving the block writes the files, so the result comes first and the files come whatever happens.
    with ExitStack() as files:
        # A user's agent may print, and standard output is for the result.
        with redirect_stdout(sys.stderr):
            result = play_match(settings, out, files)
        report(result, json=json)


def report(result: match.Result, *, json: bool) -> None:
    if json:
        print_json(dataclasses.asdict(result))
    else:
        results.print(
            f"{ENDINGS[result.outcome]} after {result.turns} turns, "
            f"{result.score} to {result.opponent_score}."
        )
        if len(result.standings) > 2:
            results.print(standings_table(result))
        if result.built:
            results.print(f"Built {printable(', '.join(f'{n} {name}' for name, n in result.built.items()))}.")
        for line in advice_lines(result.advice):
            results.print(printable(line), soft_wrap=True)
        work = f"Searched {result.simulated_turns:,} turns" if result.simulated_turns else "Decided"
        results.print(f"{work} in {result.search_seconds:.1f} s. Digest {result.digest}.")
    sys.stdout.flush()


def advice_lines(summary: Summary) -> Iterator[str]:
    if summary.adopted:
        yield "Advice adopted, with the gain that roll-outs measured:"
    for one in summary.adopted:
        turns = ", ".join(f"{first}" if first == last else f"{first}-{last}" for first, last in one.turns)
        yield from _lines_of(one, f" Turns {turns}.")
    if summary.rejected:
        yield "The manual's advice that was tested and rejected:"
    for one in summary.rejected[:REJECTED]:
        yield from _lines_of(one, "")
    if more := len(summary.rejected[REJECTED:]):
        yield f"  and {more} more, which --json lists."


def _lines_of(one: Tried, when: str) -> Iterator[str]:
    yield f"  {one.gain or 0:+6.1f}  {one.directive}{when}"
    if one.sentence is not None:
        yield f'{"":10}"{textwrap.shorten(one.sentence, 200, placeholder="...")}"'


def standings_table(result: match.Result) -> Table:
    numbers = ("score", "citizens", "cities", "techs", "buildings")
    table = Table("", *(Column(name, justify="right") for name in numbers), box=None, pad_edge=False)
    for row in result.standings:
        name = Text(printable(row.name) + (" (us)" if row.ours else ""))
        table.add_row(name, *(str(getattr(row, number)) for number in numbers))
    return table


def play_match(settings: match.Match, out: Path | None, files: ExitStack) -> match.Result:
    game, player = settings.start()
    confirm(settings.agent, game, settings.search.instructions)
    keeper = None if out is None else files.enter_context(Keeper(out, settings, game, player))
    display = Display(settings, game, player)

    def after_turn(orders: Orders) -> None:
        reasons = reasons_of(player) if keeper or display.due() else []
        if keeper:
            keeper.turn(orders, reasons)
        display.show(reasons)

    with display.live:
        result = match.play(settings, game, player, after_turn=after_turn)
    if keeper:
        keeper.finish(result)
    return result
