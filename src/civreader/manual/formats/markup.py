"""Markdown and reStructuredText, by way of HTML."""

import re

from markdown_it import MarkdownIt
from mdit_py_plugins.footnote import footnote_plugin

from civreader.errors import InputError
from civreader.manual.formats.webpage import add_html
from civreader.manual.outline import Outline

MAX_MARKS = 500_000
"""Each takes up to a kilobyte to parse."""

_MARKS = "\n|*_`[<>~&\\"
_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n[\w-]+:.*?\n---[ \t]*\n", re.DOTALL)


def add_markdown(outline: Outline, text: str) -> None:
    """Add CommonMark with tables and footnotes."""
    _check_marks(outline, text)
    parser = (
        MarkdownIt().enable(["table", "strikethrough"]).use(footnote_plugin, inline=False, move_to_end=False)
    )
    for edge in ("footnote_reference_open", "footnote_reference_close"):
        parser.add_render_rule(edge, lambda *_: "")
    add_html(outline, parser.render(_FRONT_MATTER.sub("", text)))


def add_rst(outline: Outline, text: str) -> None:
    """Add reStructuredText."""
    from civreader.manual.formats.rst import to_html

    _check_marks(outline, text)
    try:
        add_html(outline, to_html(text))
    except RecursionError:
        raise InputError(f"{outline.source}: its blocks are nested too deeply") from None


def _check_marks(outline: Outline, text: str) -> None:
    if sum(map(text.count, _MARKS)) > MAX_MARKS:
        raise InputError(f"{outline.source}: more than the limit of {MAX_MARKS:,} lines and marks: split it")
