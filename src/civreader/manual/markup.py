"""HTML, and Markdown by way of HTML."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser, LexborNode

from civreader.errors import InputError
from civreader.manual.decoding import clean
from civreader.manual.outline import Outline, split

MAX_MARKS = 500_000
"""Of Markdown, where each takes up to a kilobyte to parse."""
MAX_TAGS = 1_000_000
MAX_NESTING = 10_000
"""Parsing takes time by its square, and cannot be interrupted."""

_MARKS = "\n|*_`[<>~&\\"
_TAG = re.compile(r"<(/?)([a-z][^\s<>/]*+)[^<>]*(?<!/)>", re.IGNORECASE)
_NEVER_NESTED = re.compile(
    "a|area|[bhtw]b?r|col|d[dt]|h[1-6]|img|input|li|link|meta|option|p|source|t[dh]", re.IGNORECASE
)
_NOT_TEXT = """
    head, script, style, noscript, template, nav, svg, iframe, select, button, body > footer, [hidden],
    [role=navigation], [role=banner], [role=contentinfo], [role=search], [aria-hidden=true], .nav, .navbar,
    .navigation, .breadcrumb, .breadcrumbs, .toc, #toc, #nav, #navigation, .editsection, .mw-editsection,
    .headerlink
"""
_HEADING = re.compile("h[1-6]")
_BLOCK = re.compile(
    "address|article|aside|blockquote|caption|center|d[dlt]|details|div|fieldset|figcaption|figure|footer"
    "|form|h[1-6r]|header|li|main|[ou]l|p|pre|section|summary|table|t[dhr]"
)
_ROW_LEVEL = 7
_LONGEST_SUBJECT = 40
_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n[\w-]+:.*?\n---[ \t]*\n", re.DOTALL)


def add_markdown(outline: Outline, text: str) -> None:
    """Add CommonMark with tables."""
    if sum(map(text.count, _MARKS)) > MAX_MARKS:
        raise InputError(f"{outline.source}: more than the limit of {MAX_MARKS:,} lines and marks: split it")
    add_html(outline, MarkdownIt().enable(["table", "strikethrough"]).render(_FRONT_MATTER.sub("", text)))


def add_html(outline: Outline, html: str) -> None:
    """Add a page's headings, paragraphs, list items and table rows."""
    _check_tags(outline.source, html)
    page = LexborHTMLParser(html)
    for node in reversed(page.css(_NOT_TEXT)):
        node.decompose()
    if page.body is None:
        return
    run: list[str] = []
    for piece in _walk(page.body, keep_whole=True):
        if isinstance(piece, str):
            run.append(piece)
            continue
        if run:
            outline.paragraph("".join(run))
            run = []
        if piece is not None and piece.tag == "table":
            _add_table(outline, piece)
        elif piece is not None:
            outline.heading(int(str(piece.tag)[1]), " ".join(_parts(piece)))
    outline.paragraph("".join(run))


def _check_tags(source: Path, html: str) -> None:
    if html.count("<") > MAX_TAGS:
        raise InputError(f"{source}: more than the limit of {MAX_TAGS:,} tags: split it")
    depth = 0
    for tag in _TAG.finditer(html):
        if not _NEVER_NESTED.fullmatch(tag[2]):
            depth = max(0, depth - 1) if tag[1] else depth + 1
        if depth > MAX_NESTING:
            raise InputError(f"{source}: more than the limit of {MAX_NESTING:,} tags are open at once")


def _walk(root: LexborNode, *, keep_whole: bool) -> Iterator[str | LexborNode | None]:
    """Text in reading order, and None at a block's edges. `keep_whole` gives headings and tables as nodes."""
    stack: list[LexborNode | None] = [root]
    while stack:
        node = stack.pop()
        if node is None:
            yield None
        elif node.tag == "-text":
            yield node.text_content or ""
        elif node.tag == "br":
            yield " " if keep_whole else None
        elif keep_whole and (_HEADING.fullmatch(node.tag or "") or _holds_data(node)):
            yield node
        else:
            edge = [None] if _BLOCK.fullmatch(node.tag or "") else []
            stack += [*edge, *reversed(list(node.iter(include_text=True))), *edge]


def _holds_data(node: LexborNode) -> bool:
    """A table with tables in it, or with headings but no header cells, only lays out the page."""
    if node.tag != "table" or any(child.css_first("table") for child in node.iter()):
        return False
    return bool(node.css_first("th") or not node.css_first("h1, h2, h3, h4, h5, h6"))


def _parts(node: LexborNode) -> list[str]:
    """The text of each block and line within `node`."""
    pieces = (piece if isinstance(piece, str) else "\0" for piece in _walk(node, keep_whole=False))
    return [part for part in map(clean, "".join(pieces).split("\0")) if part]


def _joined(parts: Iterable[str], mark: str) -> str:
    """Join with `mark`, except after punctuation."""
    ends = (".", "!", "?", ":", ",", ";", "/")
    return " ".join(part if part.endswith(ends) else part + mark for part in parts if part).removesuffix(mark)


def _add_table(outline: Outline, table: LexborNode) -> None:
    """Each row reads "heading: cell; heading: cell", so that it makes sense when retrieved alone."""
    for caption in table.css("caption"):
        outline.paragraph(" ".join(_parts(caption)))
    rows = [[cell for cell in row.iter() if cell.tag in ("td", "th")] for row in table.css("tr")]
    texts = [[_parts(cell) for cell in row] for row in rows]
    headings: list[list[str]] = []
    if len(rows) > 1 and all(cell.tag == "th" for cell in rows[0]) and len(rows[0]) == len(rows[1]):
        headings = texts.pop(0)
    for row in texts:
        labels = headings if len(row) == len(headings) else [[]] * len(row)
        sentences = split(_joined(map(_labelled, labels, row), ";"))
        subject = next((cell[0] for cell in row if cell), "")
        # The later sentences of a row would otherwise not say what they are about.
        if len(sentences) > 1 and len(subject) < _LONGEST_SUBJECT:
            outline.heading(_ROW_LEVEL, subject)
        for sentence in sentences:
            outline.sentence(sentence)
        outline.close(_ROW_LEVEL)


def _labelled(heading: list[str], cell: list[str]) -> str:
    text = _joined(cell, ",")
    return f"{_joined(heading, ',')}: {text}" if heading and cell else text
