"""A file's record, and the names that its fields go by."""

import functools
import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from civreader.errors import InputError


class Columns:
    """For each field, patterns of the names that a header, key or tag may give it, the most apt first."""

    def __init__(self, **fields: str) -> None:
        """The patterns are separated by spaces, and match a name in lower case without its punctuation."""
        self._patterns = {field: patterns.split() for field, patterns in fields.items()}
        self.meaning = functools.lru_cache(1024)(self._meaning)

    def _meaning(self, name: str) -> tuple[str, int] | None:
        """The field that a name stands for, and how many patterns are more apt."""
        plain = re.sub(r"[\W_]", "", name.lower())
        for field, patterns in self._patterns.items():
            for order, pattern in enumerate(patterns):
                if re.fullmatch(pattern, plain):
                    return field, order
        return None

    def pick(self, values: Iterable[tuple[str, str]], record: "Record") -> dict[str, str]:
        """For each field the value, not empty if any is, with the most apt name. Refuses a tie."""
        best: dict[str, tuple[tuple[bool, int], str, str]] = {}
        for name, value in values:
            if meaning := self.meaning(name):
                field, order = meaning[0], (not value.strip(), meaning[1])
                if field not in best or order < best[field][0]:
                    best[field] = order, name, value
                elif order == best[field][0] and value.strip() != best[field][2].strip():
                    raise record.refusal(f"both {best[field][1]!r} and {name!r} could be the {field}")
        return {field: value for field, (_, _, value) in best.items()}


@dataclass(frozen=True, slots=True)
class Record:
    """The fields of one document, topic, judgment or result."""

    path: Path
    line: int
    fields: Mapping[str, str]
    keys: tuple[str, ...] = ()
    """The way to it within a value of JSON."""

    def refusal(self, cause: str) -> InputError:
        within = f", at {' > '.join(self.keys)!r:.100}" if self.keys else ""
        return InputError(f"{self.path}, line {self.line}{within}: {cause}")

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
        if not math.isfinite(number := _float(text := self.text(field))):
            raise self.refusal(f"the {field} must be a number such as 2 or 1.5, not {text[:40]!r}")
        return number

    def whole_number(self, field: str, limit: int) -> int:
        """An integer from -`limit` to `limit`."""
        if not (number := _float(text := self.text(field))).is_integer() or abs(number) > limit:
            raise self.refusal(
                f"the {field} must be a whole number such as 0, 1 or 2, up to {limit}, not {text[:40]!r}"
            )
        return int(number)


def _float(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan
