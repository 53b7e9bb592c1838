"""HTML, and Markdown by way of HTML."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser, LexborNode

from civreader.manual.decoding import clean
from civreader.manual.outline import Outline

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
_FRONT_MATTER = re.compile(r"\A---\n\w+:.*?\n---\n", re.DOTALL)


def add_markdown(outline: Outline, text: str) -> None:
    """Add CommonMark with tables."""
    add_html(outline, MarkdownIt().enable(["table", "strikethrough"]).render(_FRONT_MATTER.sub("", text)))


def add_html(outline: Outline, html: str) -> None:
    """Add a page's headings, paragraphs, list items and table rows."""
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
            outline.heading(int(str(piece.tag)[1]), _text(piece))
    outline.paragraph("".join(run))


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
            yield " "
        elif keep_whole and (_HEADING.fullmatch(node.tag or "") or _holds_data(node)):
            yield node
        else:
            edge = [None] if _BLOCK.fullmatch(node.tag or "") else []
            stack += [*edge, *reversed(list(node.iter(include_text=True))), *edge]


def _holds_data(node: LexborNode) -> bool:
    """A table with headings or tables in its cells only lays out the page."""
    return node.tag == "table" and not node.css_first(":is(td, th) :is(table, h1, h2, h3, h4, h5, h6)")


def _text(node: LexborNode) -> str:
    return clean("".join(piece if isinstance(piece, str) else " " for piece in _walk(node, keep_whole=False)))


def _add_table(outline: Outline, table: LexborNode) -> None:
    """Each row reads "heading: cell; heading: cell", so that it makes sense when retrieved alone."""
    for caption in table.css("caption"):
        outline.paragraph(_text(caption))
    rows = [[cell for cell in row.iter() if cell.tag in ("td", "th")] for row in table.css("tr")]
    texts = [[_text(cell) for cell in row] for row in rows]
    headings: list[str] = []
    if len(rows) > 1 and all(cell.tag == "th" for cell in rows[0]) and len(rows[0]) == len(rows[1]):
        headings = texts.pop(0)
    for row in texts:
        if len(row) == len(headings):
            row = [
                f"{head}: {cell}" if head and cell else cell for head, cell in zip(headings, row, strict=True)
            ]
        cells = [cell if cell.endswith((".", "!", "?", ":")) else f"{cell};" for cell in row if cell]
        outline.paragraph(" ".join(cells).removesuffix(";"))
