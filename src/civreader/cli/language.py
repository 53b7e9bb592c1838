"""`civreader language`: what the text agent makes of its manual."""

from pathlib import Path
from statistics import fmean
from typing import Annotated

from cyclopts import Parameter
from rich.table import Table

from civreader.agents.instructing import cannot_obey
from civreader.cli.flags import SearchFlags
from civreader.cli.output import JsonFlag, counting, print_json, results
from civreader.errors import InputError
from civreader.manual import read_manual, words
from civreader.settings import GameSettings, seed_range


def language(
    *,
    games: int = 10,
    first_seed: int = 100_000,
    off_topic: Path | None = None,
    game: Annotated[GameSettings, Parameter(name="*")] = GameSettings(),  # noqa: B008
    search: Annotated[SearchFlags, Parameter(name="*")] = SearchFlags(),  # noqa: B008
    json: JsonFlag = False,
) -> None:
    """Measure sentence relevance, predicate labelling and the text's share of Q, as the game goes on.

    Parameters
    ----------
    games
        Games to play.
    first_seed
        Games take the seeds from here up.
    off_topic
        A text to mix into the manual; else Python's language reference.
    """
    seeds = seed_range(first_seed, games)
    if search.instructions:
        raise cannot_obey("text")
    mixed_in = read_manual(off_topic, encoding=search.encoding) if off_topic else None
    strays = [sentence.text for sentence in mixed_in if words(sentence.text)] if mixed_in else None
    if strays == []:
        raise InputError(f"{off_topic} has no words")
    from civreader.measure import language

    with counting("Games", games) as advance:
        rows = language.language(
            game, search, seeds, strays or language.python_reference(), after_game=advance
        )
    if json:
        print_json(rows)
        return
    table = Table("turns", "orders", *(name.replace("_", " ") for name in language.MEASURES), box=None)
    for first in range(0, len(rows), 20):
        some = rows[first : first + 20]
        columns = [[row[name] for row in some if row[name] is not None] for name in language.MEASURES]
        means = [f"{fmean(column):.3f}" if column else "" for column in columns]
        table.add_row(f"{first + 1}-{first + len(some)}", str(sum(row["orders"] for row in some)), *means)
    results.print(table)
