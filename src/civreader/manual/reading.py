"""A manual's file or folder, in any supported format."""

import os
import re
from pathlib import Path

from civreader.errors import InputError
from civreader.files import visible_files
from civreader.manual.decoding import MAX_BYTES, clean, decode, read_bytes
from civreader.manual.outline import Outline, check_ends, check_length
from civreader.manual.plain import add_plain, is_sentence_a_line
from civreader.manual.sentence import Sentence
from civreader.manual.terms import WORD

_MARKDOWN = (".md", ".markdown")
_HTML = (".html", ".htm", ".xhtml")
_SUFFIXES = (".txt", ".text", ".pdf", *_MARKDOWN, *_HTML)
_HTML_START = re.compile(r"\s*<(!doctype html|html)", re.IGNORECASE)


def read_manual(path: str | os.PathLike[str]) -> list[Sentence]:
    """The sentences of a text, Markdown, HTML or PDF file, or of all such files under a folder.

    Raises `InputError` if the manual is missing, unreadable, past a limit or without words.
    """
    path = Path(path)
    sentences = _read_folder(path) if path.is_dir() else _read_file(path)
    if not sentences:
        raise InputError(f"{path}: the manual is empty: it holds no words")
    return sentences


def _read_folder(folder: Path) -> list[Sentence]:
    files = [file for file in visible_files(folder) if file.suffix.lower() in _SUFFIXES]
    if not files:
        raise InputError(f"{folder}: the manual is empty: no file here ends in {', '.join(_SUFFIXES)}")
    if sum(file.stat().st_size for file in files) > MAX_BYTES:
        raise InputError(f"{folder}: larger than the limit of {MAX_BYTES // 2**20} MiB")
    sentences: list[Sentence] = []
    for file in sorted(files, key=_natural_order):
        for found in _read_file(file):
            section = found.section or clean(file.stem)
            sentences.append(Sentence(len(sentences) + 1, found.text, section, found.page))
        check_length(folder, len(sentences))
    return sentences


def _natural_order(file: Path) -> str:
    """Puts chapter 2 before chapter 10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(12), file.as_posix())


def _read_file(path: Path) -> list[Sentence]:
    # Each format's library is imported on use, so that reading one does not wait for the others.
    data, suffix, outline = read_bytes(path), path.suffix.lower(), Outline(path)
    if data.startswith(b"%PDF-") or (suffix == ".pdf" and data):
        from civreader.manual.pdf import add_pdf

        add_pdf(outline, data, path)
        return outline.finish()
    text = decode(data, path)
    check_ends(path, text)
    if suffix in _MARKDOWN:
        from civreader.manual.markup import add_markdown

        add_markdown(outline, text)
    elif suffix in _HTML or _HTML_START.match(text):
        from civreader.manual.markup import add_html

        add_html(outline, text)
    elif is_sentence_a_line(text):
        lines = text.split("\n")
        check_length(path, sum(1 for line in lines if WORD.search(line)))
        numbered = enumerate(map(clean, lines), start=1)
        return [Sentence(number, line) for number, line in numbered if WORD.search(line)]
    else:
        add_plain(outline, text)
    return outline.finish()
