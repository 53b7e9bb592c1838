"""Records from JSON: an object a line, a list of them, or objects nested by id."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from civreader.retrieval.formats.record import Columns, Record

_START = re.compile(r'(?:\s*#.*\n)*\s*(?:\{\s*["}]|\[\s*[\[\]{]|\[\s*".*",)')
_GAP = re.compile(r"(?:\s+|#.*)*")
_WRAPPER = re.compile(
    "(?i)corpus|data|doc(ument)?s|hits|judge?ments|passages|qrels|queries|questions|results|run|topics"
)


class _Object(list[tuple[str, Any]]):
    """Unlike a dict, it keeps a repeated key, so that a repeated id is seen."""


# Numbers stay as they were written, since they may be ids. A data frame writes NaN for a null.
_DECODER = json.JSONDecoder(
    object_pairs_hook=_Object, parse_int=str, parse_float=str, parse_constant={"NaN": None}.get
)


def is_json(text: str) -> bool:
    """Whether a text starts as JSON does, and not merely with a bracket."""
    return bool(_START.match(text[:10_000]))


def json_records(path: Path, text: str, columns: Columns, layout: Sequence[str]) -> Iterator[Record]:
    """The records of each value in `text`. What has no name fills the fields of `layout`, outermost first.

    An item of a list that is nothing but an id gets its `position`, from 1.
    """
    line, counted, end = 1, 0, 0
    while (start := _gap_end(text, end)) < len(text):
        line, counted = line + text.count("\n", counted, start), start
        try:
            value, end = _DECODER.raw_decode(text, start)
            if not isinstance(value, list):
                raise Record(path, line, {}).refusal("not a JSON object or list")
            yield from _flattened(value, Record(path, line, {}), columns, layout)
        except json.JSONDecodeError as error:
            raise Record(path, error.lineno, {}).refusal(f"not valid JSON: {error.msg}") from error
        except RecursionError as error:
            raise Record(path, line, {}).refusal("not valid JSON: nested too deeply") from error


def _gap_end(text: str, start: int) -> int:
    return gap.end() if (gap := _GAP.match(text, start)) else start


def _flattened(value: Any, outer: Record, columns: Columns, layout: Sequence[str]) -> Iterator[Record]:
    missing = [field for field in layout if field not in outer.fields]
    if isinstance(value, _Object):
        yield from _of_object(value, outer, columns, layout)
    elif not missing:
        raise outer.refusal(f"nested deeper than {' > '.join(layout)}")
    elif not isinstance(value, list):
        yield _with(outer, {missing[0]: _text(value)})
    else:
        for position, item in enumerate(value, start=1):
            inner = replace(outer, keys=(*outer.keys, f"item {position}"))
            if not isinstance(item, list):
                yield _with(inner, {missing[0]: _text(item), "position": str(position)})
            elif isinstance(item, _Object):
                yield from _of_object(item, inner, columns, layout)
            elif len(item) == len(missing) and not any(isinstance(part, list) for part in item):
                yield _with(inner, dict(zip(missing, map(_text, item), strict=True)))
            else:
                raise inner.refusal(f"a list must hold the {', '.join(missing)}")


def _of_object(pairs: _Object, outer: Record, columns: Columns, layout: Sequence[str]) -> Iterator[Record]:
    missing = [field for field in layout if field not in outer.fields]
    named = columns.pick(((key, _text(value)) for key, value in pairs if not isinstance(value, list)), outer)
    inside = [(key, value) for key, value in pairs if isinstance(value, list)]
    wrapped = [(key, value) for key, value in inside if _WRAPPER.fullmatch(key)]
    if wrapped and layout[-1] not in named:
        for key, value in wrapped:
            yield from _flattened(
                value, replace(_with(outer, named), keys=(*outer.keys, key)), columns, layout
            )
    elif named:
        for key, _ in inside:
            if (meaning := columns.meaning(key)) and meaning[0] in missing and meaning[0] not in named:
                raise outer.refusal(f"{key!r} must be a string or a number")
        yield _with(outer, named)
    elif sum(bool(columns.meaning(key)) for key, _ in inside) > 1:
        yield from _of_frame(inside, outer, columns)
    elif len(missing) < 2:
        raise outer.refusal(f"the {layout[-1]} is missing: no key here stands for it")
    else:
        for key, value in pairs:
            inner = replace(_with(outer, {missing[0]: key}), keys=(*outer.keys, key))
            yield from _flattened(value, inner, columns, layout)


def _of_frame(pairs: list[tuple[str, Any]], outer: Record, columns: Columns) -> Iterator[Record]:
    """A data frame, stored a column at a time."""
    rows: dict[str | int, list[tuple[str, str]]] = {}
    for name, column in pairs:
        for index, value in column if isinstance(column, _Object) else enumerate(column):
            if not isinstance(value, list):
                rows.setdefault(index, []).append((name, _text(value)))
    for index, values in rows.items():
        inner = replace(outer, keys=(*outer.keys, f"row {index}"))
        yield _with(inner, columns.pick(values, inner))


def _with(record: Record, fields: dict[str, str]) -> Record:
    return Record(record.path, record.line, {**record.fields, **fields}, record.keys)


def _text(value: str | bool | None) -> str:
    return "" if value is None else str(int(value)) if isinstance(value, bool) else value
