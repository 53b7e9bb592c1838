"""Records from tagged files of documents and topics: TREC's loose SGML, and XML."""

import html
import re
from collections.abc import Iterator
from pathlib import Path

from civreader.retrieval.formats.record import Columns, Record

_TAG = re.compile(r"</?[A-Za-z][^<>]*>")
_OPENING = re.compile(r"<([A-Za-z][^\s<>/]*)[^<>]*(?<!/)>")
_ATTRIBUTE = re.compile(r"""(?<![\w-])([\w-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'<>]+))""")
_LITERAL = re.compile(r"<!--.*?(?:-->|(?=</doc>)|\Z)|<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.DOTALL | re.IGNORECASE)
_LABEL = re.compile(r"\A\s*(?:Number|Topic|Description|Narrative):", re.IGNORECASE)
_FIRST_DOCUMENT = re.compile(r"(?:\s*<[^<>]*>){0,4}?\s*<doc(?:\s[^<>]*)?>", re.IGNORECASE)
_DOCUMENT_ID = [re.compile(rf"<{tag}>([^<]*)", re.IGNORECASE) for tag in ("docno", "docid", "id")]
_MOST_TAGS = 200


def has_documents(text: str) -> bool:
    """Whether a text starts with `<DOC>`, perhaps inside a root element."""
    return bool(_FIRST_DOCUMENT.match(text[:10_000]))


def documents(path: Path, text: str) -> Iterator[Record]:
    """Each `<DOC>`'s `id`, and as its `text` all the rest."""
    for record, attributes, body in _elements(path, text, "doc"):
        if found := next(filter(None, (tag.search(body) for tag in _DOCUMENT_ID)), None):
            name, body = html.unescape(found[1]), body[: found.start()] + body[found.end() :]
        elif not (name := attributes.get("docno") or attributes.get("id", "")):
            raise record.refusal("malformed: <docno> is missing")
        yield Record(path, record.line, {"id": name, "text": _plain(body)})


def topics(path: Path, text: str, columns: Columns) -> Iterator[Record]:
    """The fields that each topic has as attributes or as inner tags, which need not be closed."""
    element = next((name for name in ("top", "topic") if re.search(rf"(?i)<{name}[\s>]", text)), "query")
    for record, attributes, body in _elements(path, text, element):
        values: dict[str, str] = {}
        for _, tag in zip(range(_MOST_TAGS), _OPENING.finditer(body), strict=False):
            rest = body[tag.end() :]
            end = re.search(f"(?i)</{re.escape(tag[1])}>", rest) or _TAG.search(rest)
            values.setdefault(tag[1], _LABEL.sub("", _plain(rest[: end.start()] if end else rest)))
        fields = columns.pick([*attributes.items(), *(values or {"text": _plain(body)}).items()], record)
        yield Record(path, record.line, fields)


def _elements(path: Path, text: str, element: str) -> Iterator[tuple[Record, dict[str, str], str]]:
    """Where each element starts, its attributes, and what it holds."""
    text = _LITERAL.sub(
        lambda found: html.escape(found[1]) if found[1] else "\n" * found[0].count("\n"), text
    )
    line, counted, depth = 1, 0, 0
    record, attributes, start = Record(path, line, {}), "", 0
    for edge in re.finditer(rf"<(/?){element}(\s[^<>]*)?>", text, re.IGNORECASE):
        line, counted = line + text.count("\n", counted, edge.start()), edge.start()
        if not edge[1] and not depth:
            record, attributes, start = Record(path, line, {}), edge[2] or "", edge.end()
        depth += -1 if edge[1] else not edge[0].endswith("/>")
        if depth < 0:
            raise Record(path, line, {}).refusal(f"malformed: </{element}> closes nothing")
        if not depth:
            named = {
                key.lower(): html.unescape("".join(value)) for key, *value in _ATTRIBUTE.findall(attributes)
            }
            yield record, named, text[start : edge.start()]
    if depth:
        raise record.refusal(f"malformed: this <{element}> is never closed")


def _plain(tagged: str) -> str:
    return html.unescape(_TAG.sub(" ", tagged))
