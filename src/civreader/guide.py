"""The default manual: Freeciv's strategy guide, its help, and a ruleset's help texts."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from civreader.engine.data import DEFAULT_RULESET, data_folder, ruleset_folder
from civreader.errors import InputError
from civreader.manual import Sentence
from civreader.manual.decoding import read_text
from civreader.manual.formats.plain import add_plain, without_bullet
from civreader.manual.outline import Outline

# Help topics that are about the client program or the project, not about the game.
_NOT_ABOUT_PLAY = re.compile(
    "help_(nations|connecting|controls|governor|chatline|worklist_editor|languages|copying|about)"
)
_RULESET_FILES = ["terrain", "cities", "buildings", "units", "governments", "techs", "game"]
_CHAPTERS = {
    "terrain": "Terrain",
    "extra": "Terrain",
    "specialist": "Specialists",
    "building": "Buildings",
    "unit": "Units",
    "unitclass": "Units",
    "government": "Government",
    "multiplier": "Policies",
    "advance": "Technology",
    "goods": "Goods",
}
_TOKEN = re.compile(
    r"""[;\#][^\n]*
    | ^\*include\s*"(?P<include>[^"]*)"
    | ^[ \t]*\[(?P<section>[^\]\n]+)\]
    | ^[ \t]*(?P<key>[\w.]+)\s*=
    | "(?P<string>(?:\\.|[^"\\])*)"
    """,
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)
_MAX_INCLUDE_DEPTH = 8

Entries = dict[str, list[str]]


def default_manual(ruleset: str = DEFAULT_RULESET) -> list[Sentence]:
    """The sentences of Freeciv's own advice and help, for a shipped ruleset's name or a ruleset's folder."""
    data, folder = data_folder(), ruleset_folder(ruleset)
    outline = Outline(folder)
    _add_strategy_guide(outline, data / "HOWTOPLAY")
    _add_help(outline, data / "helpdata.txt")
    for name in _RULESET_FILES:
        _add_ruleset_help(outline, folder / f"{name}.ruleset", [folder.parent, data])
    return outline.finish()


def _add_strategy_guide(outline: Outline, path: Path) -> None:
    text = read_text(path)
    # What comes before the first question is about other documents.
    questions = text[text.index("\nQ") :]
    add_plain(outline, re.sub(r"(?m)^\t+", "", questions))
    outline.close()


def _add_help(outline: Outline, path: Path) -> None:
    for section, entries in _sections(path, []).items():
        if "text" in entries and not _NOT_ABOUT_PLAY.fullmatch(section):
            name = entries["name"][0]
            level = 1 + len(name) - len(name.lstrip())
            outline.heading(level, _unqualified(name.strip()))
            _add_paragraphs(outline, entries["text"], level)


def _add_ruleset_help(outline: Outline, path: Path, roots: list[Path]) -> None:
    for section, entries in _sections(path, roots).items():
        chapter = _CHAPTERS.get(section.partition("_")[0])
        if chapter and entries.get("name") and "".join(entries.get("helptext", [])).strip():
            outline.heading(1, "Wonders" if entries.get("genus") == ["GreatWonder"] else chapter)
            outline.heading(2, _unqualified(entries["name"][0]))
            _add_paragraphs(outline, entries["helptext"], 2)


def _add_paragraphs(outline: Outline, paragraphs: list[str], level: int) -> None:
    for paragraph in paragraphs:
        if step := re.match(r" *\d+\. ([^\n]+)\.\n\n", paragraph):
            outline.heading(level + 1, step[1])
            paragraph = paragraph[step.end() :]
        # The client replaces a paragraph that starts with a dollar sign by a table.
        if not paragraph.startswith("$"):
            for line in paragraph.split("\n"):
                outline.paragraph(without_bullet(line))


def _unqualified(name: str) -> str:
    """A name without its hint to translators, as in "?unit:Workers"."""
    return re.sub(r"^\?[^:]*:", "", name)


def _sections(path: Path, roots: list[Path]) -> dict[str, Entries]:
    """The quoted values of each key of each section of a Freeciv data file."""
    sections: dict[str, Entries] = {}
    entries: Entries = {}
    values: list[str] = []
    for token in _tokens(path, roots, depth=0):
        if token["section"]:
            entries = sections.setdefault(token["section"], {})
        elif token["key"]:
            values = entries[token["key"]] = []
        elif token["string"] is not None:
            values.append(re.sub(r"(?s)\\(.)", _unescape, token["string"]))
    return sections


def _tokens(path: Path, roots: list[Path], depth: int) -> Iterator[re.Match[str]]:
    if depth > _MAX_INCLUDE_DEPTH:
        raise InputError(f"{path}: includes itself, or is included more than {_MAX_INCLUDE_DEPTH} deep")
    for token in _TOKEN.finditer(read_text(path)):
        if name := token["include"]:
            yield from _tokens(_included(path, name, roots), roots, depth + 1)
        else:
            yield token


def _included(path: Path, name: str, roots: list[Path]) -> Path:
    for root in roots:
        with suppress(OSError):
            if (root / name).is_file():
                return root / name
    raise InputError(f"{path}: cannot find the included file {name!r:.200}")


def _unescape(escape: re.Match[str]) -> str:
    return {"n": "\n", "\n": ""}.get(escape[1], escape[1])
