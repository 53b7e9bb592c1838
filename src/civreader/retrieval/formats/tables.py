"""Records from columns split by tabs, commas, semicolons or spaces."""

import csv
import io
import itertools
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from civreader.errors import InputError
from civreader.retrieval.formats.record import Columns, Record

Layouts = Sequence[Sequence[str]]
"""The fields that the columns of a table without a header may be. A last field of "..." takes any more."""
Row = tuple[int, list[str]]
"""A line number, and the cells that end on that line."""

_QUOTED = re.compile(r'"((?:[^"]+|"")*+)"')
# "#7", with a cell after it, may well be an id.
_COMMENT = re.compile(r"\s*#[^\s,;]*(?: |$)")
_TITLE_ROWS = 8

csv.field_size_limit(2**26)


def table_records(
    path: Path, text: str, columns: Columns, layouts: Layouts, delimiter: str | None = None
) -> Iterator[Record]:
    """The records of `text`. Without a header, the one of `layouts` with as many fields as a row applies."""
    delimiter = delimiter or _delimiter(text)
    rows = _rows(path, text, delimiter)
    head = list(itertools.islice(rows, _TITLE_ROWS))
    header, head = _header(head, columns)
    if not header and head:
        # A spreadsheet pads rows with empty cells, so the widest filled row decides.
        width = max(_filled(cells) for _, cells in head)
        layouts = [layout for layout in layouts if _fits(layout, width, width)] or layouts
    layout = header
    for number, cells in itertools.chain(head, rows):
        record, filled = Record(path, number, {}), _filled(cells)
        options = [layout] if layout else layouts
        layout = next((option for option in options if _fits(option, filled, len(cells))), ())
        if not layout:
            wanted = " or ".join(map(_described, options))
            raise record.refusal(f"malformed: the number of columns is {filled}, not {wanted}")
        values = zip(layout, cells, strict=False)
        fields = columns.pick(values, record) if header else dict(values)
        if delimiter == ";":
            # Spreadsheets split by semicolons where the comma is the decimal mark.
            fields |= {
                key: fields[key].replace(",", ".") for key in ("score", "rank or score") if key in fields
            }
        yield Record(path, number, fields)


def is_table(text: str, columns: Columns) -> bool:
    """Whether a text whose name says nothing has a header, or a new id and a separator on each line."""
    sample = text[:200_000]
    if (delimiter := _delimiter(sample)) == " ":
        return False
    lines = [line for line in sample.split("\n") if line.strip() and not _COMMENT.match(line)][:50]
    if _header(list(enumerate(line.split(delimiter) for line in lines[:_TITLE_ROWS])), columns)[0]:
        return True
    # In prose a space follows a comma, and a list's number has a full stop or a bracket.
    first = re.compile(r"([^\s,;]*[\w\"])(\t|[,;](?! ))", re.ASCII if delimiter != "\t" else 0)
    ids = {found[1] for line in lines if (found := first.match(line))}
    return len(ids) > 0.8 * len(lines)


def _fits(layout: Sequence[str], filled: int, cells: int) -> bool:
    return cells >= len(layout) - 1 if layout[-1] == "..." else filled <= len(layout) <= cells


def _described(layout: Sequence[str]) -> str:
    return f"{len(layout) - (layout[-1] == '...')} ({', '.join(filter(None, layout)):.200})"


def _header(head: list[Row], columns: Columns) -> tuple[Sequence[str], list[Row]]:
    """The name of each column, if `head` has a header below any title rows; and the rows after it."""
    for index, (_, cells) in enumerate(head):
        if len({meaning[0] for cell in cells if (meaning := columns.meaning(cell))}) >= 2:
            return cells, head[index + 1 :]
        if sum(map(bool, cells)) > 1:
            break
    return (), head


def _filled(cells: list[str]) -> int:
    return max(index for index, cell in enumerate(cells, start=1) if cell)


def _delimiter(text: str) -> str:
    """The separator that most of the first lines hold outside quotes, and hold first."""
    unquoted = _QUOTED.sub("q", text[:200_000]).split("\n")
    lines = [line for line in unquoted if line.strip() and not _COMMENT.match(line)][:50]
    # The first line counts twice, to settle a tie.
    if sum("\t" in line for line in lines[:1] + lines) * 2 > len(lines) + 1:
        return "\t"
    firsts = [found[0] for line in lines if (found := re.search("[,;]| (?![,;])", line.strip()))]
    return max(",; ", key=firsts.count)


def _rows(path: Path, text: str, delimiter: str) -> Iterator[Row]:
    """The rows that are not empty or comments."""
    for number, cells in _split(path, text, delimiter):
        cells = [cell.strip() for cell in cells]
        if any(cells) and not cells[0].startswith(("# ", "sep=")):
            yield number, cells


def _split(path: Path, text: str, delimiter: str) -> Iterator[Row]:
    # Most tab-separated corpora do not quote, so a stray quotation mark must not swallow the next lines.
    # Only uneven lines show that quoted cells hold tabs or line breaks.
    quoted_tabs = '\t"' in text and len({line.count("\t") for line in text.split("\n") if line}) > 1
    if delimiter in ",;" or (delimiter == "\t" and quoted_tabs):
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            yield from (
                (reader.line_num, cells) for cells in reader if not _COMMENT.match(delimiter.join(cells))
            )
        except csv.Error as error:
            raise InputError(f"{path}, line {reader.line_num}: malformed: {error}") from error
        return
    for number, line in enumerate(text.split("\n"), start=1):
        if not _COMMENT.match(line):
            yield number, [_unquoted(cell) for cell in line.split("\t" if delimiter == "\t" else None)]


def _unquoted(cell: str) -> str:
    return quoted[1].replace('""', '"') if cell[:1] == '"' and (quoted := _QUOTED.fullmatch(cell)) else cell
