"""`civreader advise`: what a player of a saved game should do this turn."""

import warnings
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter
from rich.progress import Progress, TaskID

from civreader.advice.budget import rollouts_for
from civreader.advice.watching import new_saves
from civreader.cli.output import JsonFlag, fresh_file, messages, print_json, results
from civreader.engine import Game
from civreader.engine.game import start_game
from civreader.errors import InputError
from civreader.settings import EngineName, GameSettings, RetrieverName, SearchSettings


def advise(
    save: Path | None = None,
    /,
    *,
    player: str | None = None,
    ruleset: str | None = None,
    engine: EngineName | None = None,
    manual: Path | None = None,
    retriever: RetrieverName = "bm25",
    rollouts: int | None = None,
    depth: int = SearchSettings.depth,
    instruct: Annotated[tuple[str, ...], Parameter(negative=())] = (),
    encoding: str | None = None,
    seed: int = 0,
    threads: int | None = None,
    html: Path | None = None,
    all: bool = False,
    watch: Path | None = None,
    json: JsonFlag = False,
) -> None:
    """Say where the player stands and what matters most this turn, from what the player knows.

    Parameters
    ----------
    save
        A save from Freeciv 2.2 to 3.2, packed or not. It is only read.
    player
        The name of the leader to advise; else the first human one.
    ruleset
        The folder of the save's ruleset, if it does not come with Freeciv.
    engine
        The version of Freeciv; else the oldest that loads the save.
    manual
        A manual's file or folder; else Freeciv's own help.
    retriever
        What searches the manual for an order's sentence.
    rollouts
        Games to imagine; else as many as the size of the position allows in a few seconds.
    depth
        Turns in a roll-out.
    instruct
        An order in English, which the advice follows even where it costs. Repeat it for more.
    encoding
        The encoding of the manual's text files, such as cp1250; else it is detected.
    seed
        Decides the search, and the start of a scenario that has not begun.
    threads
        Cores to search on; else all. Never changes the result.
    html
        Also write a page that shows the advice on the map.
    all
        List every city and unit, in place of the briefing.
    watch
        In place of a save, a folder: advise on each new save in it. The page reloads itself.
    """
    settings = SearchSettings(
        depth=depth,
        manual=manual,
        encoding=encoding,
        instructions=instruct,
        retriever=retriever,
        threads=threads,
    )
    if rollouts is not None:
        settings = replace(settings, rollouts=rollouts)
    if (save is None) == (watch is None):
        raise InputError("give a save, or --watch and a folder")
    if html is not None:
        fresh_file(html)

    def advise_on(save: Path) -> None:
        game = start_game(GameSettings(load=save, player=player, ruleset=ruleset, engine=engine), seed=seed)
        if game.over:
            raise InputError(f"the game in {save} is over, so there is nothing to advise")
        budget = rollouts or rollouts_for(game.world("fair"), depth)
        _tell(
            game,
            replace(settings, rollouts=budget),
            seed,
            html,
            "json" if json else "all" if all else "brief",
            watched=watch is not None,
        )

    if save is not None:
        advise_on(save)
    for autosave in new_saves(watch) if watch else ():
        try:
            advise_on(autosave)
        except InputError as error:
            messages.print(f"civreader: {error}", soft_wrap=True)
        messages.print(f"Waiting for a new save in {watch}. Ctrl-C ends.", soft_wrap=True)


@contextmanager
def _progress() -> Iterator[Callable[[str, float], None]]:
    """A bar for each stage on a terminal, and elsewhere a line for each step."""
    done, tasks = defaultdict[str, float](float), dict[str, TaskID]()

    def advance(stage: str, share: float) -> None:
        done[stage] += share
        if stage not in tasks:
            for earlier in tasks.values():
                bars.update(earlier, completed=1)
            tasks[stage] = bars.add_task(stage, total=1)
        bars.update(tasks[stage], completed=done[stage])
        if not messages.is_terminal:
            messages.print(f"{stage}: {done[stage]:.0%}")

    with Progress(
        console=messages, transient=True, redirect_stdout=False, disable=not messages.is_terminal
    ) as bars:
        yield advance


def _tell(
    game: Game,
    settings: SearchSettings,
    seed: int,
    html: Path | None,
    form: Literal["json", "all", "brief"],
    *,
    watched: bool,
) -> None:
    messages.print(f"Thinking, with --rollouts {settings.rollouts}.")

    # Numba is loaded only once the save has proved good.
    from civreader.advice import adviser, picture, report
    from civreader.replay import page

    with warnings.catch_warnings(record=True) as caught, _progress() as progress:
        briefing = adviser.advise(game, settings, seed=seed, progress=progress)
    for warning in caught:
        messages.print(f"civreader: {warning.message}", soft_wrap=True)
    if html is not None:
        page.publish(picture.picture(game, briefing, watched=watched), html)
        messages.print(f"Wrote {html}", soft_wrap=True)
    if form == "json":
        print_json([report.as_json(game.rules(), one) for one in briefing.advice])
        return
    lines = report.all_lines if form == "all" else report.briefing_lines
    for line, style in lines(game.world("fair"), briefing):
        printable = "".join(character if character.isprintable() else " " for character in line)
        results.print(printable, style=style, soft_wrap=True)
