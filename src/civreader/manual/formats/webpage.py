"""HTML, as a browser shows it."""

import functools
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser, LexborNode

from civreader.errors import InputError
from civreader.manual.decoding import clean
from civreader.manual.formats.grid import MAX_COLUMNS, Cell, Row, label, laid_out
from civreader.manual.formats.pages import FULL_STOP
from civreader.manual.formats.plain import without_bullet
from civreader.manual.outline import LONGEST_TITLE, Outline, split
from civreader.manual.terms import STOP_WORDS

MAX_TAGS = 1_000_000
MAX_NESTING = 10_000
"""Parsing takes time by its square, and cannot be interrupted."""

_TAG = re.compile(r"<(/?)([a-z][^\s<>/]*+)[^<>]*(?<!/)>", re.IGNORECASE)
_NEVER_NESTED = re.compile(
    "a|area|[bhtw]b?r|col|d[dt]|h[1-6]|img|input|li|link|meta|option|p|source|t[dh]", re.IGNORECASE
)
_NOT_TEXT = """
    head, script, style, noscript, template, nav, svg, iframe, select, button, body > footer, [hidden],
    [role=navigation], [role=banner], [role=contentinfo], [role=search], [aria-hidden=true], .nav, .navbar,
    .navigation, .breadcrumb, .breadcrumbs, .toc, #toc, #nav, #navigation, .editsection, .mw-editsection,
    .headerlink, [role=doc-noteref], [role=doc-backlink], sup.reference, .footnote-ref, .footnote-reference,
    .footnote-backref, .footnote-back, .reversefootnote, .mw-cite-backlink, .Inline-Template, rt, rp
"""
_HEADING = re.compile("h[1-6]")
_BLOCK = re.compile(
    "address|article|aside|blockquote|caption|center|d[dlt]|details|div|fieldset|figcaption|figure|footer"
    "|form|h[1-6r]|header|li|main|[ou]l|p|pre|section|summary|table|t[dhr]"
)
_ROW_LEVEL = 7
_LONGEST_SUBJECT = 40
_LONGEST_REPEAT = 300
"""A longer cell that spans rows is given with the first of them only."""
_MOST_HEADING_ROWS = 4
_BREAK = "\0"
"""Stands for the end of a line. The parser lets no page hold one."""
_NOTE_MARK = re.compile(r"(\[[^\[\]]{1,30}\]\s*)+|[*\u2020\u2021\xa7]+|\(\d{1,3}\)")
_NOTE_NUMBER = re.compile(r"\d{1,3}([,\u2013 -]+\d{1,3})*")
_BEFORE_NOTE = re.compile(r"([.,;:!?\"\u201d]|[^\W\d]{3})\s*$")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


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
            _add_lines(outline, "".join(run))
            run = []
        if piece is not None and piece.tag == "table":
            _add_table(outline, piece)
        elif piece is not None:
            outline.heading(int(str(piece.tag)[1]), " ".join(_parts(piece)))
    _add_lines(outline, "".join(run))


def _add_lines(outline: Outline, block: str) -> None:
    """A line break ends a sentence, unless it plainly falls inside one."""
    lines = [clean(line) for line in block.split(_BREAK)]
    if len(lines) == 1:
        outline.paragraph(lines[0])
        return
    # Where no line has a full stop, a small letter is no sign that a sentence goes on.
    punctuated = any(map(FULL_STOP.search, lines))
    joined: list[str] = []
    for line, after in zip(lines, [*lines[1:], ""], strict=True):
        joined.append(line)
        unfinished = line.endswith(",") or line.rpartition(" ")[2] in STOP_WORDS
        goes_on = punctuated and after[:1].islower() and not FULL_STOP.search(line)
        if not (line and after and (unfinished or goes_on)):
            outline.paragraph(without_bullet(" ".join(joined)))
            joined = []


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
    stack: list[tuple[LexborNode | None, bool]] = [(root, False)]
    before = ""
    while stack:
        node, preformatted = stack.pop()
        if node is None:
            before = ""
            yield None
        elif node.tag == "-text":
            before = node.text_content or ""
            yield before.replace("\n", _BREAK) if preformatted else before
        elif node.tag == "br":
            yield _BREAK
        elif node.tag in ("sup", "a") and (shown := _raised(node, before)) is not None:
            yield shown
        elif keep_whole and (_HEADING.fullmatch(node.tag or "") or _holds_data(node)):
            yield node
        else:
            edge = [None] if _BLOCK.fullmatch(node.tag or "") else []
            inside = [*edge, *reversed(list(node.iter(include_text=True))), *edge]
            stack += [(child, preformatted or node.tag == "pre") for child in inside]


def _raised(node: LexborNode, before: str) -> str | None:
    """Nothing for a footnote's mark, raised digits for an exponent, and None for ordinary text."""
    if node.tag == "a":
        inward = "#" in (node.attributes.get("href") or "")
        return "" if inward and _NOTE_MARK.fullmatch(node.text().strip()) else None
    text = node.text().strip()
    linked = node.css_first("a[href]") or (node.parent and node.parent.tag == "a")
    if _NOTE_MARK.fullmatch(text) or (linked and len(text) <= 3):
        return ""
    if _NOTE_NUMBER.fullmatch(text):
        # An exponent follows a number or a unit's short name, as in 10³ and km².
        return "" if _BEFORE_NOTE.search(before[-9:]) else text.translate(_RAISED)
    return None


def _holds_data(node: LexborNode) -> bool:
    """A table with tables in it, or with headings but no header cells, only lays out the page."""
    if node.tag != "table" or any(child.css_first("table") for child in node.iter()):
        return False
    return bool(node.css_first("th") or not node.css_first("h1, h2, h3, h4, h5, h6"))


def _parts(node: LexborNode) -> list[str]:
    """The text of each block and line within `node`."""
    pieces = (piece if isinstance(piece, str) else _BREAK for piece in _walk(node, keep_whole=False))
    return [part for part in map(clean, "".join(pieces).split(_BREAK)) if part]


def _joined(parts: Iterable[str], mark: str) -> str:
    """Join with `mark`, except after punctuation."""
    ends = (".", "!", "?", ":", ",", ";", "/")
    return " ".join(part if part.endswith(ends) else part + mark for part in parts if part).removesuffix(mark)


def _add_table(outline: Outline, table: LexborNode) -> None:
    """Each row reads "heading: cell; heading: cell", so that it makes sense when retrieved alone."""
    for caption in table.css("caption"):
        outline.paragraph(" ".join(_parts(caption)))
    rows = [row for row in laid_out(_cells(table)) if row]
    headings: list[Row] = []
    under = functools.cache(lambda columns: label(headings, columns))
    after_data = False
    for number, row in enumerate(rows, start=1):
        filled = [cell for cell in row if cell.text]
        if len(row) == 1 and filled and _width(row) > 1 and len(filled[0].text) < LONGEST_TITLE:
            # A cell across the table names the rows below it.
            if filled[0].is_heading or not FULL_STOP.search(filled[0].text):
                outline.heading(_ROW_LEVEL, filled[0].text)
            else:
                outline.paragraph(filled[0].text)
        elif filled and all(cell.is_heading for cell in filled) and _heads(row, rows[number : number + 1]):
            headings[:] = [row] if after_data else [*headings[1 - _MOST_HEADING_ROWS :], row]
            after_data = False
            under.cache_clear()
        else:
            fits = _fits(row, headings)
            labels = {cell: under(row[cell]) if fits else "" for cell in filled}
            above = rows[number - 2] if number > 1 else {}
            if any(cell not in above for cell in filled):
                _add_row(outline, labels, above)
            after_data = True
    outline.close(_ROW_LEVEL)


def _cells(table: LexborNode) -> list[list[Cell]]:
    rows = table.css("tr")
    ends = {row.parent.mem_id: number for number, row in enumerate(rows, start=1) if row.parent}
    cells = []
    for number, row in enumerate(rows):
        group = row.parent or table
        # A cell reaches no further than its group of rows, and with a span of 0 it reaches that far.
        most = ends[group.mem_id] - number
        cells.append(
            [
                Cell(
                    text=_joined(_parts(cell), ","),
                    is_heading=cell.tag == "th" or (group.tag == "thead" and number < _MOST_HEADING_ROWS),
                    rows=min(_span(cell, "rowspan") or most, most),
                    columns=min(_span(cell, "colspan") or 1, MAX_COLUMNS),
                )
                for cell in row.iter()
                if cell.tag in ("td", "th")
            ]
        )
    return cells


def _span(cell: LexborNode, name: str) -> int:
    found = re.match(r"\s*(\d{1,9})", cell.attributes.get(name) or "")
    return int(found[1]) if found else 1


def _width(row: Row) -> int:
    return max(columns.stop for columns in row.values())


def _heads(row: Row, below: list[Row]) -> bool:
    """Whether a row of header cells has columns under it."""
    return bool(below) and _width(row) <= MAX_COLUMNS and (_width(row) > 1 or _width(below[0]) == 1)


def _fits(row: Row, headings: list[Row]) -> bool:
    """In a row that is wider than its headings, no telling which is whose."""
    return bool(headings) and _width(row) <= max(map(_width, headings))


def _add_row(outline: Outline, labels: dict[Cell, str], above: Row) -> None:
    cells = [cell for cell in labels if cell not in above or len(cell.text) <= _LONGEST_REPEAT]
    parts = (
        f"{labels[cell].removesuffix(':')}: {cell.text}" if labels[cell] else cell.text for cell in cells
    )
    sentences = split(_joined(parts, ";"))
    # The later sentences of a row would otherwise not say what they are about.
    if len(sentences) > 1 and len(subject := cells[0].text.partition(", ")[0]) < _LONGEST_SUBJECT:
        outline.heading(_ROW_LEVEL + 1, subject)
    for sentence in sentences:
        outline.sentence(sentence)
    outline.close(_ROW_LEVEL + 1)
