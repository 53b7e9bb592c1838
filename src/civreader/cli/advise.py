"""`civreader advise`: what a player of a saved game should do this turn."""

import warnings
from dataclasses import replace
from pathlib import Path

from civreader.advice.budget import rollouts_for
from civreader.cli.output import JsonFlag, fresh_file, messages, print_json, results
from civreader.engine.game import start_game
from civreader.errors import InputError
from civreader.settings import EngineName, GameSettings, RetrieverName, SearchSettings


def advise(
    save: Path,
    /,
    *,
    player: str | None = None,
    ruleset: str | None = None,
    engine: EngineName | None = None,
    manual: Path | None = None,
    retriever: RetrieverName = "bm25",
    rollouts: int | None = None,
    depth: int = SearchSettings.depth,
    seed: int = 0,
    threads: int | None = None,
    html: Path | None = None,
    json: JsonFlag = False,
) -> None:
    """Say what to research and what each city and unit should do, from what the player knows.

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
    seed
        Decides the search, and the start of a scenario that has not begun.
    threads
        Cores to search on; else all. Never changes the result.
    html
        Also write a page that shows the advice on the map.
    """
    settings = SearchSettings(depth=depth, manual=manual, retriever=retriever, threads=threads)
    if rollouts is not None:
        settings = replace(settings, rollouts=rollouts)
    if html is not None:
        fresh_file(html)
    game = start_game(GameSettings(load=save, player=player, ruleset=ruleset, engine=engine), seed=seed)
    if game.over:
        raise InputError(f"the game in {save} is over, so there is nothing to advise")
    known = game.world("fair")
    if rollouts is None:
        settings = replace(settings, rollouts=rollouts_for(game.rules(), known, depth))
    messages.print(f"Thinking, with --rollouts {settings.rollouts}.")

    # Numba is loaded only once the save has proved good.
    from civreader.advice import adviser, picture, report
    from civreader.replay import page

    with warnings.catch_warnings(record=True) as caught:
        advice = adviser.advise(game, settings, seed=seed)
    for warning in caught:
        messages.print(f"civreader: {warning.message}", soft_wrap=True)
    if html is not None:
        page.publish(picture.picture(game, advice), html)
        messages.print(f"Wrote {html}", soft_wrap=True)
    if json:
        print_json([report.as_json(game.rules(), one) for one in advice])
        return
    for line, style in report.lines(known, advice):
        printable = "".join(character if character.isprintable() else " " for character in line)
        results.print(printable, style=style, soft_wrap=True)
