"""reStructuredText as HTML, keeping the text of the roles and directives that only Sphinx knows."""

import html
import re
import textwrap
from collections.abc import Iterator

from docutils import nodes
from docutils.core import publish_doctree

_SETTINGS = {
    "_disable_config": True,
    "file_insertion_enabled": False,
    "raw_enabled": False,
    "doctitle_xform": False,
    "docinfo_xform": False,
    "trim_footnote_reference_space": True,
    "syntax_highlight": "none",
    "line_length_limit": 2**26,
    "report_level": 5,
    "halt_level": 5,
}
_ERROR = 3
_ROLE = re.compile(r":[\w.+:-]+:`[~!]?(.+?)(?:\s*<[^<>]*>)?`", re.DOTALL)
_DIRECTIVE = re.compile(r"\.\. +([\w.+:-]+?) ?::([^\n]*)((?:\n +:[\w-]+:[^\n]*)*)(.*)", re.DOTALL)
_NOT_TEXT = re.compile("toctree|index|include|literalinclude|raw|highlight|meta|graphviz|tabularcolumns")
_SKIPPED = {
    "comment",
    "substitution_definition",
    "footnote_reference",
    "citation_reference",
    "label",
    "image",
}
_TAGS = {"table": "table", "row": "tr", "line": "div", "literal_block": "pre", "superscript": "sup"}


def to_html(text: str) -> str:
    """Headings, blocks and tables. No other file is opened, whatever the text includes."""
    return "".join(_html(publish_doctree(text, settings_overrides=_SETTINGS), 0))


def _html(node: nodes.Node, level: int) -> Iterator[str]:
    if not isinstance(node, nodes.Element):
        yield html.escape(node.astext())
    elif isinstance(node, nodes.problematic):
        text = node.astext()
        if not text.endswith("]_"):
            yield html.escape(role[1] if (role := _ROLE.fullmatch(text)) else text.strip("`_|*"))
    elif isinstance(node, nodes.system_message):
        if node["level"] >= _ERROR:
            yield from (_unparsed(block.astext()) for block in node if isinstance(block, nodes.literal_block))
    elif node.tagname not in _SKIPPED and "contents" not in node["classes"]:
        tag = _tag(node, level)
        yield f'<{tag} rowspan="{node.get("morerows", 0) + 1}" colspan="{node.get("morecols", 0) + 1}">'
        for child in node.children:
            yield from _html(child, level + isinstance(node, nodes.section))
        yield f"</{tag}>"


def _tag(node: nodes.Element, level: int) -> str:
    if isinstance(node, nodes.title) and isinstance(node.parent, nodes.section | nodes.table):
        return f"h{min(level, 6)}" if isinstance(node.parent, nodes.section) else "caption"
    if isinstance(node, nodes.entry):
        return "th" if isinstance(node.parent.parent, nodes.thead) else "td"
    if isinstance(node, nodes.tgroup | nodes.colspec | nodes.thead | nodes.tbody):
        return "tbody"
    return _TAGS.get(node.tagname, "span" if isinstance(node, nodes.Inline) else "div")


def _unparsed(block: str) -> str:
    """What docutils could not read: a malformed table, or a directive whose content is text all the same."""
    if not (directive := _DIRECTIVE.match(block)):
        return f"<pre>{html.escape(block)}</pre>"
    name, argument, _, content = directive.groups()
    if _NOT_TEXT.fullmatch(name):
        return ""
    # An argument of one word is a version or a condition; more are the start of the text.
    return to_html(f"{argument.strip() if ' ' in argument.strip() else ''}{textwrap.dedent(content)}")
