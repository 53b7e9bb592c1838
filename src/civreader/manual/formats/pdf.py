"""The text layer of a PDF, with headings told by their size and paragraphs by their spacing."""

import itertools
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from civreader.errors import InputError
from civreader.manual.formats.pages import Line, without_furniture
from civreader.manual.formats.pdf_text import read_pages
from civreader.manual.formats.plain import add_lines
from civreader.manual.outline import Outline


class _Printed(NamedTuple):
    text: str
    size: int
    baseline: float


def add_pdf(outline: Outline, data: bytes, path: Path) -> None:
    """Add a PDF. Refuses one that is encrypted, damaged or only scanned."""
    pages = [[_Printed(*line) for line in page] for page in read_pages(data, path)]
    sizes: Counter[int] = Counter()
    for page in pages:
        for line in page:
            sizes[line.size] += len(line.text)
    if not sizes:
        raise InputError(f"{path}: the PDF has no text, so it may be scanned: run OCR on it first")
    body = sizes.most_common(1)[0][0]
    larger = sorted((size for size in sizes if size > 1.12 * body), reverse=True)
    levels = {size: level for level, size in enumerate(larger, start=1)}
    leading = _usual_leading(pages, body)
    laid_out = [list(_lay_out(page, number, levels, leading)) for number, page in enumerate(pages, start=1)]
    add_lines(outline, without_furniture(laid_out))


def _usual_leading(pages: list[list[_Printed]], body: int) -> float:
    drops = Counter(
        round(above.baseline - line.baseline)
        for page in pages
        for above, line in itertools.pairwise(page)
        if above.size == line.size == body and above.baseline - line.baseline > 1
    )
    return drops.most_common(1)[0][0] if drops else 1.2 * body


def _lay_out(page: list[_Printed], number: int, levels: dict[int, int], leading: float) -> Iterator[Line]:
    for index, line in enumerate(page):
        if index and page[index - 1].baseline - line.baseline > 1.3 * max(leading, 1.1 * line.size):
            yield Line("")
        yield Line(line.text, number, levels.get(line.size, 0))
