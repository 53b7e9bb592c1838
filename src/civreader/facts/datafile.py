"""Freeciv's data files: sections of keys, each with a list of values or a table."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from civreader.errors import InputError
from civreader.manual.decoding import read_text

_TOKEN = re.compile(
    r"""[;\#][^\n]*
    | ^\*include\s*"(?P<include>[^"]*)"
    | ^[ \t]*\[(?P<section>[^\]\n]+)\]
    | ^[ \t]*(?P<key>[\w.]+)\s*=
    | "(?P<string>(?:\\.|[^"\\])*)"
    | (?P<word>[-+]?\d[\d.]*|(?i:TRUE|FALSE)\b)
    | (?P<mark>[{},\n])
    """,
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)
_MAX_INCLUDE_DEPTH = 8


class Section:
    """The entries under one `[name]`."""

    def __init__(self, path: Path, name: str) -> None:
        self.path, self.name = path, name
        self.lines: dict[str, list[list[str]]] = {}
        """For each key, its values: one line of them, or a table's heading and rows."""

    def values(self, key: str) -> list[str]:
        return [value for line in self.lines.get(key, []) for value in line]

    def text(self, key: str, default: str = "") -> str:
        return next(iter(self.values(key)), default)

    def number(self, key: str, default: int = 0) -> int:
        if not re.fullmatch(r"[-+]?\d{1,10}", text := self.text(key, str(default))):
            raise InputError(f"{self.path}: {key} in [{self.name}] must be a whole number, not {text[:40]!r}")
        return int(text)

    def rows(self, key: str) -> list[dict[str, str]]:
        heading, *rows = [line for line in self.lines.get(key, []) if line] or [[]]
        return [dict(zip(heading, row, strict=False)) for row in rows]

    @property
    def title(self) -> str:
        """What players see it called."""
        return unqualified(self.text("name", self.name))


def unqualified(name: str) -> str:
    """A name without its hint to translators, as in "?unit:Workers"."""
    return re.sub(r"^\?[^:]*:", "", name)


def read_sections(path: Path, roots: Sequence[Path]) -> list[Section]:
    """The sections of a file, and of those that it includes from under `roots`."""
    sections: dict[str, Section] = {}
    section, in_table, after_comma = Section(path, ""), False, False
    lines: list[list[str]] = [[]]
    for token in _tokens(path, roots, depth=0):
        if name := token["section"]:
            section = sections.setdefault(name, Section(path, name))
        elif token["key"]:
            lines = section.lines[token["key"]] = [[]]
        elif token["string"] is not None or token["word"]:
            lines[-1].append(token["word"] or re.sub(r"(?s)\\(.)", _unescape, token["string"]))
            after_comma = False
        elif token["mark"] == ",":
            after_comma = True
        elif token["mark"] in ("{", "}"):
            in_table = token["mark"] == "{"
        elif token["mark"] and in_table and not after_comma:
            lines.append([])
    return list(sections.values())


def _tokens(path: Path, roots: Sequence[Path], depth: int) -> Iterator[re.Match[str]]:
    if depth > _MAX_INCLUDE_DEPTH:
        raise InputError(f"{path}: includes itself, or is included more than {_MAX_INCLUDE_DEPTH} deep")
    for token in _TOKEN.finditer(read_text(path)):
        if name := token["include"]:
            yield from _tokens(_included(path, name, roots), roots, depth + 1)
        else:
            yield token


def _included(path: Path, name: str, roots: Sequence[Path]) -> Path:
    for root in roots:
        with suppress(OSError):
            if (root / name).is_file():
                return root / name
    raise InputError(f"{path}: cannot find the included file {name!r:.200}")


def _unescape(escape: re.Match[str]) -> str:
    return {"n": "\n", "\n": ""}.get(escape[1], escape[1])
