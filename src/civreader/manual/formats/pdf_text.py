"""The printed lines of a PDF.

PDFium runs in a process of its own: it cannot be interrupted, and it aborts when a page unpacks to more than
memory holds.
"""

import os
import pickle
import re
import resource
import signal
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from civreader.errors import InputError

MAX_PAGES = 10_000
MAX_CHARACTERS = 32_000_000
MAX_MEMORY = 2**30

# PDFium puts one of these in place of a hyphen and the line break after it.
_HYPHENS = "\x02\ufffe"
_LINE = re.compile(rf"[^\s{_HYPHENS}][^\r\n{_HYPHENS}]*[{_HYPHENS}]?")

Page = list[tuple[str, int, float]]
"""The text, size and baseline of each line."""


def read_pages(data: bytes, path: Path) -> list[Page]:
    """Refuses a PDF that is encrypted, damaged or past a limit."""
    done = subprocess.run(
        [sys.executable, "-P", "-m", __name__, str(MAX_MEMORY)],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"},
        input=data,
        capture_output=True,
    )
    if done.returncode:
        raise InputError(f"{path}: {_failure(done.returncode, done.stderr.decode(errors='replace'))}")
    answer: list[Page] | InputError = pickle.loads(done.stdout)
    if isinstance(answer, InputError):
        raise InputError(f"{path}: {answer}")
    return answer


def _failure(status: int, errors: str) -> str:
    """Why the reader's process ended without an answer."""
    last = errors.strip().rpartition("\n")[2][:300]
    # PDFium aborts, or traps, when it is refused memory.
    if -status in (signal.SIGABRT, signal.SIGILL, signal.SIGTRAP) or last.startswith("MemoryError"):
        return (
            f"the PDF reader gave up, as it does on a file that unpacks to more than {MAX_MEMORY >> 20:,} MiB"
        )
    if status < 0:
        return f"the PDF reader was ended by signal {-status} ({signal.strsignal(-status)})"
    return f"the PDF reader failed, perhaps through no fault of the file: {last or f'exit status {status}'}"


def _pages(data: bytes) -> Iterator[Page]:
    import pypdfium2

    try:
        with pypdfium2.PdfDocument(data) as document:
            if len(document) > MAX_PAGES:
                raise InputError(f"longer than the limit of {MAX_PAGES:,} pages")
            characters = 0
            for page in document:
                layer = page.get_textpage()
                if (characters := characters + (count := layer.count_chars())) > MAX_CHARACTERS:
                    raise InputError(f"longer than the limit of {MAX_CHARACTERS:,} characters")
                codes = (pypdfium2.raw.FPDFText_GetUnicode(layer, index) for index in range(count))
                yield _lines(layer, "".join(chr(code) if code < 0x110000 else " " for code in codes))
                page.close()
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            raise InputError("the PDF is encrypted: save a copy without the password") from error
        if b"%PDF-" not in data[:1024]:
            raise InputError("not a PDF, whatever its name says") from error
        if error.err_code == pypdfium2.raw.FPDF_ERR_SUCCESS:
            raise InputError("the PDF has no pages") from error
        raise InputError(f"the PDF is damaged ({error})") from error


def _lines(layer: Any, text: str) -> Page:
    lines = []
    for line in _LINE.finditer(text):
        # The smaller of two letters, since a drop capital or a bold first word makes no heading.
        boxes = [
            layer.get_charbox(index, loose=True)
            for index in (line.start(), line.start() + len(line[0].rstrip()) - 1)
        ]
        size, baseline = min((top - bottom, bottom) for _, bottom, _, top in boxes)
        lines.append((re.sub(f"[{_HYPHENS}]", "-", line[0]).strip(), round(size), baseline))
    return lines


def _answer(data: bytes, memory: int) -> list[Page] | InputError:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if not 0 <= resource.getrlimit(resource.RLIMIT_DATA)[0] < memory:
        resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    try:
        return list(_pages(data))
    except InputError as error:
        return error


if __name__ == "__main__":
    pickle.dump(_answer(sys.stdin.buffer.read(), int(sys.argv[1])), sys.stdout.buffer)
