"""The text layer of a PDF, with headings told by their size and paragraphs by their spacing."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import pypdfium2

from civreader.errors import InputError
from civreader.manual.outline import Outline
from civreader.manual.pages import Line, without_furniture
from civreader.manual.plain import add_lines

MAX_PAGES = 10_000

# PDFium puts one of these in place of a hyphen and the line break after it.
_HYPHENS = "\x02\ufffe"
_LINE = re.compile(rf"[^\s{_HYPHENS}][^\r\n{_HYPHENS}]*[{_HYPHENS}]?")


class _Printed(NamedTuple):
    text: str
    size: int
    baseline: float


def add_pdf(outline: Outline, data: bytes, path: Path) -> None:
    """Add a PDF. Refuses one that is encrypted, damaged or only scanned."""
    pages = _read(data, path)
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


def _read(data: bytes, path: Path) -> list[list[_Printed]]:
    try:
        with pypdfium2.PdfDocument(data) as document:
            if len(document) > MAX_PAGES:
                raise InputError(f"{path}: longer than the limit of {MAX_PAGES:,} pages")
            return [list(_printed_lines(page)) for page in document]
    except pypdfium2.PdfiumError as error:
        if re.search("password|security", str(error), re.IGNORECASE):
            raise InputError(f"{path}: the PDF is encrypted: save a copy without the password") from error
        raise InputError(f"{path}: not a PDF, or a damaged one") from error


def _printed_lines(page: pypdfium2.PdfPage) -> Iterator[_Printed]:
    layer = page.get_textpage()
    codes = (pypdfium2.raw.FPDFText_GetUnicode(layer, index) for index in range(layer.count_chars()))
    text = "".join(chr(code) if code < 0x110000 else " " for code in codes)
    for line in _LINE.finditer(text):
        # The smaller of two letters, since a drop capital or a bold first word makes no heading.
        boxes = [
            layer.get_charbox(index, loose=True)
            for index in (line.start(), line.start() + len(line[0].rstrip()) - 1)
        ]
        size, baseline = min((top - bottom, bottom) for _, bottom, _, top in boxes)
        yield _Printed(re.sub(f"[{_HYPHENS}]", "-", line[0]).strip(), round(size), baseline)
    page.close()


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
