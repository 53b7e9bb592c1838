"""A table's cells laid out in columns, and the headings that each falls under."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

MAX_COLUMNS = 1_000
"""Browsers too cut a cell's span down to this."""


@dataclass(frozen=True, eq=False, slots=True)
class Cell:
    """A cell as the page gives it."""

    text: str
    is_heading: bool
    rows: int
    columns: int


Row = dict[Cell, range]
"""The cells that cover a row, from left to right, each with its columns."""


def laid_out(rows: Sequence[Sequence[Cell]]) -> Iterator[Row]:
    """Each row with the cells that reach down into it from above."""
    hanging: list[tuple[Cell, range, int]] = []
    for number, cells in enumerate(rows):
        hanging = [(cell, columns, last) for cell, columns, last in hanging if last >= number]
        above = sorted((columns for _, columns, _ in hanging), key=lambda columns: -columns.start)
        row, at = {cell: columns for cell, columns, _ in hanging}, 0
        for cell in cells:
            while above and above[-1].start <= at:
                at = max(at, above.pop().stop)
            row[cell] = range(at, at := at + cell.columns)
            if cell.rows > 1 and at <= MAX_COLUMNS:
                hanging.append((cell, row[cell], number + cell.rows - 1))
        yield dict(sorted(row.items(), key=lambda item: item[1].start))


def label(headings: Sequence[Row], columns: range) -> str:
    """The headings over some columns. A space joins those of different rows, and a comma those of one."""
    seen: set[Cell] = set()
    levels = []
    for row in headings:
        over = [cell for cell, own in row.items() if own.start < columns.stop and columns.start < own.stop]
        levels.append(", ".join(cell.text for cell in over if cell.text and cell not in seen))
        seen.update(over)
    return " ".join(filter(None, levels))
