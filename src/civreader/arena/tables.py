"""A report as tables to read, in a terminal or in Markdown."""

import itertools
from collections.abc import Iterator
from operator import itemgetter
from typing import NamedTuple

from rich import box
from rich.console import Console
from rich.segment import Segments
from rich.table import Column
from rich.table import Table as RichTable
from rich.text import Text

from civreader.arena.report import Report
from civreader.arena.statistics import Interval
from civreader.arena.text import markdown_cell, printable


class Table(NamedTuple):
    title: str
    headings: list[str]
    rows: list[list[str]]


TEXT_COLUMNS = {"agent", "a", "b", "error", "name"}
LARGEST = 12
"""How many differences of a kind a table shows."""
FILE_WIDTH = 200
"""In a file or a pipe, room enough that names and intervals are not folded."""


def conditions(report: Report) -> str:
    """The settings under which the games were played, in a line."""
    shown = {
        name.replace("_", " "): ",".join(map(repr if name == "instructions" else str, value))
        if isinstance(value, list)
        else value
        for name, value in report["settings"].items()
        if name != "listed"
        and value not in (None, [])
        and value is not False
        and not (name == "scenario" and report["settings"].get("load"))
        and not (name == "variant_manual" and report["settings"].get("scenario") != "variant")
    }
    return printable(", ".join(f"{name} {value}" for name, value in shown.items()))


def _number(value: float | None, style: str, interval: Interval | None = None) -> str:
    if value is None:
        return "-"
    return f"{value:{style}}" + (f" ({interval[0]:{style}} to {interval[1]:{style}})" if interval else "")


def tables(report: Report) -> list[Table]:
    """The tables that have any rows."""
    agents = report["agents"].items()
    rated = sorted(
        ((label, row) for label, row in agents if "rating" in row), key=lambda each: -(each[1]["rating"] or 0)
    )
    ratings = Table(
        "Ratings",
        ["agent", "rating (95%)"],
        [[label, _number(row["rating"], ".0f", row["rating_interval"])] for label, row in rated],
    )
    outcomes = Table(
        "Outcomes",
        ["agent", "games", "wins", "losses", "undecided", "failed", "win rate (95%)"],
        [
            [
                label,
                *map(str, (row["games"], row["wins"], row["losses"], row["undecided"], row["failed"])),
                _number(row["win_rate"], ".0%", row["interval"]),
            ]
            for label, row in agents
        ],
    )
    measures = Table(
        "Scores and time",
        ["agent", "first (95%)", "score ratio (95%)", "turns to conquest", "seconds a turn"],
        [
            [
                label,
                _number(row["first_rate"], ".0%", row["first_interval"]),
                _number(row["score_ratio"], ".2f", row["score_ratio_interval"]),
                _number(row["turns_to_conquest"], "g"),
                _number(row["seconds_per_turn"], ".3f"),
            ]
            for label, row in agents
        ],
    )
    pairs = Table(
        f"Pairs {'against each other' if rated else 'on the same seeds'} (exact tests, Holm-corrected)",
        ["a", "b", "win rate a - b (95%)", "p", "ahead:behind", "p"],
        [
            [
                pair["a"],
                pair["b"],
                _number(pair["difference"], "+.0%", pair["interval"]),
                _number(pair["p"], ".2g"),
                f"{pair['ahead']}:{pair['behind']}",
                _number(pair["standing_p"], ".2g"),
            ]
            for pair in report["pairs"]
        ],
    )
    failures = Table(
        "Failed games",
        ["agent", "seed", "error"],
        [[game["agent"], str(game["seed"]), game["error"]] for game in report["failures"]],
    )
    return [
        table for table in (ratings, outcomes, measures, pairs, *_differences(report), failures) if table.rows
    ]


def _differences(report: Report) -> Iterator[Table]:
    for (a, b, kind), rows in itertools.groupby(report["differences"], itemgetter("a", "b", "kind")):
        what, style = (
            ("Built in a game", ".1f") if kind == "built" else ("Games in which it was gained", ".0%")
        )
        yield Table(
            f"{what}: the largest differences",
            ["name", a, b, "difference (95%)"],
            [
                [
                    row["name"],
                    *(_number(mean, style) for mean in (row["mean_a"], row["mean_b"])),
                    _number(row["difference"], f"+{style}", row["interval"]),
                ]
                for row in itertools.islice(rows, LARGEST)
                if row["difference"]
            ],
        )


def show(report: Report, console: Console) -> None:
    options = console.options if console.is_terminal else console.options.update_width(FILE_WIDTH)
    console.print(Text(conditions(report)), soft_wrap=True)
    for title, headings, rows in tables(report):
        columns = [
            Column(
                Text(printable(heading)),
                justify="left" if heading in TEXT_COLUMNS else "right",
                overflow="fold",
            )
            for heading in headings
        ]
        table = RichTable(
            *columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0)
        )
        for row in rows:
            table.add_row(*(Text(printable(cell)) for cell in row))
        console.print(Text(f"\n{title}", style="bold"))
        console.print(Segments(console.render(table, options)), crop=False)


def markdown(report: Report) -> str:
    parts = [markdown_cell(conditions(report))]
    for title, headings, rows in tables(report):
        rule = ["---" if heading in TEXT_COLUMNS else "--:" for heading in headings]
        lines = [f"| {' | '.join(map(markdown_cell, row))} |" for row in (headings, rule, *rows)]
        parts += [f"**{title}**", "\n".join(lines)]
    return "\n\n".join(parts)
