"""From a user's file to clean text."""

import bz2
import gzip
import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import chardet
import pyzstd

from civreader.errors import InputError
from civreader.manual.notices import warn
from civreader.settings import check_encoding

MAX_BYTES = 64 * 2**20
MAX_LINES = 4_000_000
PACKED_SUFFIXES = (".gz", ".bz2", ".xz", ".zst", ".zip")

_SURE = 0.9
"""chardet's confidence is above this for Unicode and for an encoding that the file declares."""
_OFFICE = "an Office file or an archive of several files: unpack it, or save it as text or CSV"
_OTHER_FILES = {
    b"\xd0\xcf\x11\xe0": "an Office file: save it as text or CSV",
    b"{\\rtf": "rich text: save it as plain text",
    b"\x1f\x9d": "packed with compress: unpack it",
}
_INVISIBLE = re.compile(
    r"\x1b\[[0-9;]*[A-Za-z]|[\0-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u202a-\u202e\u2060-\u2069\ufeff]"
    r"|[\ud800-\udfff]"
)


class NotTextError(InputError):
    """A file holds something other than text."""


def read_text(path: Path, encoding: str | None = None) -> str:
    """A text file, as `decode` gives it."""
    return decode(read_bytes(path), path, encoding)


def read_bytes(path: Path) -> bytes:
    """The content of a file or pipe, unpacked if it is packed, of at most `MAX_BYTES`."""
    try:
        with path.open("rb") as file:
            data = _within_limit(file, path)
    except OSError as error:
        raise InputError(f"{path}: {(error.strerror or 'cannot be read').lower()}") from error
    for start, unpacker in _UNPACKERS.items():
        if re.match(start, data):
            try:
                return _within_limit(unpacker(io.BytesIO(data)), path)
            except NotTextError as error:
                raise NotTextError(f"{path}: {error}") from None
            except _UNPACKING_ERRORS as error:
                raise InputError(f"{path}: packed, and cut short or damaged ({error})") from error
    return data


def kind_suffix(path: Path) -> str:
    """The suffix that tells a file's format: `.md` for `guide.MD.gz`."""
    return (path.with_suffix("") if path.suffix.lower() in PACKED_SUFFIXES else path).suffix.lower()


def decode(data: bytes, path: Path, encoding: str | None = None) -> str:
    """Text whose lines end in LF. The encoding is detected unless it is given. Refuses binary data."""
    for start, kind in _OTHER_FILES.items():
        if data.startswith(start):
            raise NotTextError(f"{path}: {kind}")
    check_encoding(encoding)
    encoding = encoding or _detected(data, path)
    try:
        text = data.decode(encoding)
    except ValueError as error:
        raise InputError(f"{path}: damaged, or not {encoding} ({error}): try another --encoding") from error
    if "\0" in text:
        raise NotTextError(f"{path}: a binary file, not {encoding} text")
    # Ctrl-Z ends a file from DOS; CR CR LF comes from converting line ends twice.
    text = text.removeprefix("\ufeff").rstrip("\x1a")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > MAX_LINES:
        raise InputError(f"{path}: longer than the limit of {MAX_LINES:,} lines")
    return text


def clean(text: str) -> str:
    """`text` on one line, without ligatures, doubly encoded characters or anything invisible."""
    if not text.isascii():
        import ftfy

        text = ftfy.fix_text(text, unescape_html=False, uncurl_quotes=False)
    return " ".join(_INVISIBLE.sub("", text).split())


def _detected(data: bytes, path: Path) -> str:
    # HZ and UTF-7 are written in ASCII, so they would turn a stray "~{" or "+AGE-" into other letters.
    found = chardet.detect(data, max_bytes=MAX_BYTES, prefer_superset=True, exclude_encodings=["hz", "utf-7"])
    if found["encoding"] is None:
        raise NotTextError(
            f"{path}: a binary file ({found['mime_type']}). If it is text, give its --encoding"
        )
    if found["confidence"] < _SURE and not found["encoding"].lower().startswith("utf"):
        warn(f"{path}: read as {found['encoding']}. If its letters look wrong, give its --encoding")
    return found["encoding"]


def _within_limit(file: io.BufferedIOBase, path: Path) -> bytes:
    if len(data := file.read(MAX_BYTES + 1)) > MAX_BYTES:
        raise InputError(f"{path}: larger than the limit of {MAX_BYTES // 2**20} MiB")
    return data


def _only_member(file: io.BytesIO) -> Any:
    archive = zipfile.ZipFile(file)
    names = [name for name in archive.namelist() if not name.endswith("/") and "__MACOSX/" not in name]
    if len(names) != 1:
        raise NotTextError(_OFFICE)
    return archive.open(names[0])


_UNPACKERS: dict[bytes, Callable[[io.BytesIO], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d(1AY&SY|\x17rE8P)": bz2.open,
    rb"\xfd7zXZ": lzma.open,
    rb"\x28\xb5\x2f\xfd": pyzstd.open,
    rb"PK\x03\x04": _only_member,
}
_UNPACKING_ERRORS = (
    OSError,
    EOFError,
    RuntimeError,
    lzma.LZMAError,
    zlib.error,
    pyzstd.ZstdError,
    zipfile.BadZipFile,
)
