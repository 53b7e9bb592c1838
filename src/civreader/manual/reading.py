"""A manual's file or folder, in any supported format."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from civreader.errors import InputError
from civreader.files import visible_files
from civreader.manual.decoding import MAX_BYTES, NotTextError, clean, decode, kind_suffix, read_bytes
from civreader.manual.formats.plain import add_plain, is_sentence_a_line
from civreader.manual.notices import listed, warn
from civreader.manual.outline import Outline, check_ends, check_length
from civreader.manual.sentence import Sentence
from civreader.manual.terms import WORD

_MARKDOWN = (".md", ".markdown")
_RST = (".rst", ".rest")
_HTML = (".html", ".htm", ".xhtml")
MARKUP = (*_MARKDOWN, *_RST, *_HTML)
_SUFFIXES = (".txt", ".text", ".pdf", *MARKUP)
_HTML_START = re.compile(r"\s*(<\?xml[^>]*>\s*)?<(!doctype html|html)", re.IGNORECASE)


def read_manual(path: str | os.PathLike[str], *, encoding: str | None = None) -> list[Sentence]:
    """The sentences of a text, Markdown, reStructuredText, HTML or PDF file, or of all those under a folder.

    `encoding` is that of the text, which is otherwise detected. What is left out of a folder is logged as a
    warning. Raises `InputError` if the manual is missing, unreadable, past a limit or without words.
    """
    path = Path(path)
    if path.is_dir():
        return not_empty(path, _read_folder(path, encoding))
    return not_empty(path, parse_file(read_bytes(path), path, encoding))


def not_empty(path: Path, sentences: list[Sentence]) -> list[Sentence]:
    """The sentences of the manual at `path`, provided that it has some."""
    if not sentences:
        raise InputError(f"{path}: the manual is empty: it holds no words")
    return sentences


def is_manual(file: Path) -> bool:
    """Whether a file in a folder is part of the manual, by its name."""
    return kind_suffix(file) in _SUFFIXES or not file.suffix or file.name.lower().startswith("readme.")


def is_pdf(data: bytes, path: Path) -> bool:
    """Whether the content of `path` is for the PDF reader."""
    return data.startswith(b"%PDF-") or (kind_suffix(path) == ".pdf" and bool(data))


def folder_files(folder: Path) -> tuple[list[Path], list[Path]]:
    """A folder's visible files, with chapter 2 before chapter 10; and the links that are not followed."""
    unread: list[Path] = []
    files = visible_files(folder, unread.append)
    return sorted(files, key=lambda file: re.sub(r"\d+", lambda n: n[0].zfill(12), file.as_posix())), unread


def contents(folder: Path, files: Iterable[Path]) -> Iterator[tuple[Path, bytes]]:
    """Each file with what it holds. Refuses more than `MAX_BYTES` in all."""
    size = 0
    for file in files:
        if (size := size + len(data := read_bytes(file))) > MAX_BYTES:
            raise InputError(f"{folder}: larger than the limit of {MAX_BYTES // 2**20} MiB")
        yield file, data


def warn_left_out(folder: Path, files: Iterable[Path], why: str) -> None:
    """Name the files of `folder` that were not read."""
    if names := sorted(file.relative_to(folder).as_posix() for file in files):
        warn(f"{folder}: left out, as {why}: {listed(names)}")


def _read_folder(folder: Path, encoding: str | None) -> list[Sentence]:
    files, unread = folder_files(folder)
    unread += [file for file in files if not is_manual(file)]
    sentences: list[Sentence] = []
    for file, data in list(contents(folder, filter(is_manual, files))):
        try:
            found = parse_file(data, file, encoding)
        except NotTextError:
            # A program has no suffix either.
            if kind_suffix(file) in _SUFFIXES:
                raise
            unread.append(file)
            continue
        for sentence in found:
            section = sentence.section or clean(file.stem)
            sentences.append(Sentence(len(sentences) + 1, sentence.text, section, sentence.page))
        check_length(folder, len(sentences))
    warn_left_out(folder, unread, "not text, Markdown, reStructuredText, HTML or PDF")
    return sentences


def parse_file(data: bytes, path: Path, encoding: str | None) -> list[Sentence]:
    """The sentences of `data`, which is the content of `path`."""
    # Each format's library is imported on use, so that reading one does not wait for the others.
    suffix, outline = kind_suffix(path), Outline(path)
    if is_pdf(data, path):
        from civreader.manual.formats.pdf import add_pdf

        add_pdf(outline, data, path)
        return outline.finish()
    text = decode(data, path, encoding)
    check_ends(path, text)
    if suffix in _MARKDOWN:
        from civreader.manual.formats.markup import add_markdown

        add_markdown(outline, text)
    elif suffix in _RST or path.name.lower().endswith(".rst.txt"):
        from civreader.manual.formats.markup import add_rst

        add_rst(outline, text)
    elif suffix in _HTML or _HTML_START.match(text):
        from civreader.manual.formats.webpage import add_html

        add_html(outline, text)
    elif is_sentence_a_line(text):
        lines = text.split("\n")
        check_length(path, sum(1 for line in lines if WORD.search(line)))
        numbered = enumerate(map(clean, lines), start=1)
        return [Sentence(number, line) for number, line in numbered if WORD.search(line)]
    else:
        add_plain(outline, text)
    return outline.finish()
