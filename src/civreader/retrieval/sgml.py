"""Records from TREC's tagged files of documents and topics."""

import html
import re
from collections.abc import Iterator
from pathlib import Path

from civreader.retrieval.tables import Record

_TAG = re.compile(r"</?[A-Za-z][^<>]*>")


def elements(path: Path, text: str, element: str, tags: dict[str, str]) -> Iterator[Record]:
    """TREC's loose SGML, in which an inner tag need not be closed. By default `text` is all that is left."""
    line, counted = 1, 0
    opened: tuple[Record, int] | None = None
    for edge in re.finditer(rf"<(/?){element}(?:\s[^<>]*)?>", text, re.IGNORECASE):
        line, counted = line + text.count("\n", counted, edge.start()), edge.start()
        if opened and edge[1]:
            _fill(opened[0], text[opened[1] : edge.start()], tags)
            yield opened[0]
            opened = None
        elif edge[1]:
            raise Record(path, line, {}).refusal(f"malformed: </{element}> closes nothing")
        elif opened:
            break
        else:
            opened = Record(path, line, {}), edge.end()
    if opened:
        raise opened[0].refusal(f"malformed: this <{element}> is never closed")


def _fill(record: Record, body: str, tags: dict[str, str]) -> None:
    for field, tag in tags.items():
        # Not a possessive group, which Debian 12's Python 3.11.2 matches wrongly.
        found = re.search(rf"(?is)<{tag}>\s*(?:Number:|Topic:)?(.*?)(?=<[a-z/]|\Z)", body)
        if not found:
            raise record.refusal(f"malformed: <{tag}> is missing")
        record.fields[field] = html.unescape(found[1])
        body = body[: found.start()] + body[found.end() :]
    record.fields.setdefault("text", html.unescape(_TAG.sub(" ", body)))
