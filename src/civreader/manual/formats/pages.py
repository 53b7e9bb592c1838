"""Printed lines, and what a printer adds to the text: headers, footers, page numbers and contents."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from civreader.manual.decoding import clean
from civreader.manual.terms import OTHER_STOPS

FULL_STOP = re.compile(rf"[.!?{OTHER_STOPS}][\"')\]\u2019\u201d]*$")

_CONTENTS_ENTRY = re.compile(r"(?:\. ?){6}\s*\d+$")
_EDGE_NUMBER = re.compile(r"^\W{0,9}(\d{1,5})\b|\b(\d{1,5})\W{0,9}$")
_MARGIN_LINES = 2


@dataclass(frozen=True, slots=True)
class Line:
    """A printed line. An empty one separates paragraphs."""

    text: str
    page: int | None = None
    level: int = 0
    """Above 0 for a heading."""


def without_furniture(pages: Sequence[Sequence[Line]]) -> list[Line]:
    """The lines of all pages, less the table of contents and what recurs at their tops and bottoms."""
    margins = [_margins(page) for page in pages]
    seen = Counter(
        sign
        for page, edges in zip(pages, margins, strict=True)
        for sign in {sign for edge in edges for index in edge for sign in _signs(page[index])}
    )
    often = max(2, min(4, len(pages) / 2))
    lines: list[Line] = []
    for page, edges in zip(pages, margins, strict=True):
        furniture = {index for index, line in enumerate(page) if _CONTENTS_ENTRY.search(line.text)}
        for edge in edges:
            for index in edge:
                if all(seen[sign] < often for sign in _signs(page[index])):
                    break
                furniture.add(index)
        kept = [index for index, line in enumerate(page) if line.text and index not in furniture]
        if kept:
            # Blank lines at a page's edges would cut a sentence that goes on overleaf.
            lines += [page[index] for index in range(kept[0], kept[-1] + 1) if index not in furniture]
    return lines


def _margins(page: Sequence[Line]) -> tuple[list[int], list[int]]:
    """The lines at the top and at the bottom, outermost first."""
    filled = [index for index, line in enumerate(page) if line.text]
    return filled[:_MARGIN_LINES], filled[::-1][:_MARGIN_LINES]


def _signs(line: Line) -> list[str | int]:
    """What furniture shares from page to page: its wording, or how far its number is from the page's."""
    text = clean(line.text)
    if line.level:
        return [text]
    if FULL_STOP.search(text) and not re.search("©|(?i:copyright)", text):
        return []
    offsets = [int(first or last) - (line.page or 0) for first, last in _EDGE_NUMBER.findall(text)]
    return [re.sub(r"\d+", "0", text), *offsets]
