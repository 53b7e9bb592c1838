"""Records from JSON Lines, or from columns split by tabs, commas, semicolons or spaces."""

import csv
import io
import itertools
import json
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from civreader.errors import InputError

Columns = dict[str, str]
"""For each field, a pattern of the names that a header or a JSON key may give it, without punctuation."""

Row = tuple[int, list[str]]
"""A line number, and the cells that end on that line."""

_QUOTED = re.compile(r'"((?:[^"]+|"")*+)"')
_TITLE_ROWS = 8

csv.field_size_limit(2**26)


@dataclass(frozen=True, slots=True)
class Record:
    """The fields of one line of a file."""

    path: Path
    line: int
    fields: dict[str, str]

    def refusal(self, cause: str) -> InputError:
        return InputError(f"{self.path}, line {self.line}: {cause}")

    def text(self, field: str) -> str:
        """A field that must be present, though it may be empty."""
        if field not in self.fields:
            raise self.refusal(f"the {field} is missing")
        return self.fields[field].strip()

    def name(self, field: str) -> str:
        """An id, which has to fit a column of a TREC run."""
        name = self.text(field)
        if not name or " " in name or not name.isprintable():
            raise self.refusal(f"the {field} must be one printable word, not {name[:40]!r}")
        return name

    def number(self, field: str) -> float:
        """A finite number."""
        text = self.text(field)
        try:
            if math.isfinite(number := float(text)):
                return number
        except ValueError:
            pass
        raise self.refusal(f"the {field} must be a number such as 2 or 1.5, not {text[:40]!r}")

    def whole_number(self, field: str, limit: int) -> int:
        """An integer from -`limit` to `limit`."""
        if not (number := self.number(field)).is_integer() or abs(number) > limit:
            raise self.refusal(f"the {field} must be a whole number up to {limit}, not {self.text(field)!r}")
        return int(number)


def records(path: Path, text: str, columns: Columns, layouts: Sequence[Sequence[str]]) -> Iterator[Record]:
    """The records of `text`. Without a header, the one of `layouts` with as many fields as a row applies."""
    if text.lstrip().startswith("{") or path.suffix.lower() in (".jsonl", ".ndjson"):
        return _json_records(path, text, columns)
    return _table_records(path, text, _delimiter(text), columns, layouts)


def spaced_records(path: Path, text: str, layouts: Sequence[Sequence[str]]) -> Iterator[Record]:
    """The records of a text that is known to have no header, and white space between its columns."""
    return _table_records(path, text, " ", {}, layouts)


def _field(name: str, columns: Columns) -> str:
    """The field that a column's name stands for, or ""."""
    plain = re.sub(r"[\W_]", "", name.lower())
    return next((field for field, names in columns.items() if re.fullmatch(names, plain)), "")


def _json_records(path: Path, text: str, columns: Columns) -> Iterator[Record]:
    known: dict[str, str] = {}
    for number, line in enumerate(text.split("\n"), start=1):
        if not line.strip():
            continue
        record = Record(path, number, {})
        try:
            values = json.loads(line)
        except (ValueError, RecursionError) as error:
            raise record.refusal(f"not a line of JSON: {error}") from error
        if not isinstance(values, dict):
            raise record.refusal("not a JSON object")
        for key, value in values.items():
            if key not in known:
                known[key] = _field(key, columns)
            if (field := known[key]) and value is not None:
                if isinstance(value, list | dict | bool):
                    raise record.refusal(f"{key!r} must be a string or a number")
                if field in record.fields:
                    raise record.refusal(f"more than one key could be the {field}")
                record.fields[field] = str(value)
        yield record


def _table_records(
    path: Path, text: str, delimiter: str, columns: Columns, layouts: Sequence[Sequence[str]]
) -> Iterator[Record]:
    rows = _rows(path, text, delimiter)
    head = list(itertools.islice(rows, _TITLE_ROWS))
    header, head = _header(path, head, columns)
    if not header and head:
        # A spreadsheet pads rows with empty cells, so the widest filled row decides.
        width = max(_filled(cells) for _, cells in head)
        layouts = [layout for layout in layouts if len(layout) == width] or layouts
    layout = header
    for number, cells in itertools.chain(head, rows):
        record, filled = Record(path, number, {}), _filled(cells)
        options = [layout] if layout else layouts
        layout = next((option for option in options if filled <= len(option) <= len(cells)), ())
        if not layout:
            wanted = " or ".join(f"{len(option)} ({', '.join(filter(None, option))})" for option in options)
            raise record.refusal(f"malformed: the number of columns is {filled}, not {wanted}")
        record.fields.update(zip(layout, cells, strict=False))
        if delimiter == ";" and "score" in record.fields:
            # Spreadsheets split by semicolons where the comma is the decimal mark.
            record.fields["score"] = record.fields["score"].replace(",", ".")
        yield record


def _header(path: Path, head: list[Row], columns: Columns) -> tuple[Sequence[str], list[Row]]:
    """The field of each column, if `head` has a header below any title rows; and the rows after it."""
    for index, (number, cells) in enumerate(head):
        fields = [_field(cell, columns) for cell in cells]
        named = [field for field in fields if field]
        if len(named) >= 2:
            if len(set(named)) < len(named):
                raise Record(path, number, {}).refusal("two columns of the header stand for the same field")
            return fields, head[index + 1 :]
        if sum(map(bool, cells)) > 1:
            break
    return (), head


def _filled(cells: list[str]) -> int:
    return max(index for index, cell in enumerate(cells, start=1) if cell)


def _delimiter(text: str) -> str:
    """The separator that most of the first lines hold outside quotes, and hold first."""
    unquoted = _QUOTED.sub("q", text[:200_000]).split("\n")
    lines = [line for line in unquoted if line.strip() and not line.startswith("# ")][:50]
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
            yield from ((reader.line_num, cells) for cells in reader)
        except csv.Error as error:
            raise InputError(f"{path}, line {reader.line_num}: malformed: {error}") from error
        return
    for number, line in enumerate(text.split("\n"), start=1):
        if not line.startswith("# "):
            yield number, [_unquoted(cell) for cell in line.split("\t" if delimiter == "\t" else None)]


def _unquoted(cell: str) -> str:
    return quoted[1].replace('""', '"') if cell[:1] == '"' and (quoted := _QUOTED.fullmatch(cell)) else cell
