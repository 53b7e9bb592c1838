"""A comparison of runs, as tables."""

from collections.abc import Sequence
from typing import Any

from rich import box
from rich.table import Column, Table

from civreader.cli.output import results
from civreader.manual.decoding import clean


def print_comparison(comparison: dict[str, Any], pairs: Sequence[dict[str, Any]]) -> None:
    """Print the runs' measures, the tests in `pairs`, and the judges' agreement."""
    print_rows(f"Means over the queries ({comparison['queries']})", comparison["runs"])
    shown = ("a", "b", "measure", "difference", "t", "p", "power", "queries_needed")
    print_rows("Paired t-tests of a - b", [{key: pair[key] for key in shown} for pair in pairs])
    print_rows("Agreement of the judges", comparison["agreement"])


def print_rows(title: str, rows: Sequence[dict[str, Any]]) -> None:
    """Print rows that share their keys as a table, or nothing if there are none."""
    if not rows:
        return
    columns = [
        Column(key, justify="left" if isinstance(value, str) else "right", overflow="fold")
        for key, value in rows[0].items()
    ]
    table = Table(*columns, box=box.SIMPLE_HEAD, pad_edge=False, padding=(0, 1, 0, 0))
    for row in rows:
        table.add_row(*map(_cell, row.values()))
    results.print(title, style="bold")
    # Figures folded to fit a narrow terminal could not be read, nor copied.
    table.width = results.measure(table, options=results.options.update_width(1_000)).maximum
    results.print(table, crop=False)


def _cell(value: object) -> str:
    return "-" if value is None else f"{value:.4f}" if isinstance(value, float) else clean(str(value))
