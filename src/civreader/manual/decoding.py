"""From a user's file to clean text."""

import codecs
import re
from contextlib import suppress
from pathlib import Path

from civreader.errors import InputError

MAX_BYTES = 64 * 2**20
MAX_LINES = 4_000_000

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
]
_OTHER_FILES = {
    b"PK\3\4": "a zip archive or an Office file: unpack it, or save it as text or CSV",
    b"\xd0\xcf\x11\xe0": "an Office file: save it as text or CSV",
    b"{\\rtf": "rich text: save it as plain text",
    b"\x1f\x8b": "a binary file, packed with gzip: unpack it",
}
_DECLARED = re.compile(rb"<meta[^<>]+charset\s*=\s*[\"']?([\w-]+)", re.IGNORECASE)
_BINARY = re.compile(r"[\0-\x06\x0e-\x19\x1c-\x1f]")
_INVISIBLE = re.compile(
    r"\x1b\[[0-9;]*[A-Za-z]|[\0-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u202a-\u202e\u2060-\u2069\ufeff]"
    r"|[\ud800-\udfff]"
)


def read_bytes(path: Path) -> bytes:
    """The content of a file or pipe of at most `MAX_BYTES`."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: {(error.strerror or 'cannot be read').lower()}") from error
    if len(data) > MAX_BYTES:
        raise InputError(f"{path}: larger than the limit of {MAX_BYTES // 2**20} MiB")
    return data


def read_text(path: Path) -> str:
    """A text file, as `decode` gives it."""
    return decode(read_bytes(path), path)


def decode(data: bytes, path: Path) -> str:
    """UTF-8, UTF-16, UTF-32 or a legacy code page as text whose lines end in LF. Refuses binary data."""
    for start, kind in _OTHER_FILES.items():
        if data.startswith(start):
            raise InputError(f"{path}: {kind}")
    encoding = _encoding(data)
    try:
        text = data.decode(encoding, errors="replace" if encoding == "cp1252" else "strict")
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: binary or damaged: byte {error.start} is not {encoding} text") from error
    if "\0" in text or len(_BINARY.findall(text[:65_536])) > len(text[:65_536]) / 50:
        raise InputError(f"{path}: a binary file, not text")
    # Ctrl-Z ends a file from DOS; CR CR LF comes from converting line ends twice.
    text = text.rstrip("\x1a").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > MAX_LINES:
        raise InputError(f"{path}: longer than the limit of {MAX_LINES:,} lines")
    return text


def clean(text: str) -> str:
    """`text` on one line, without ligatures, doubly encoded characters or anything invisible."""
    if not text.isascii():
        import ftfy

        text = ftfy.fix_text(text, unescape_html=False, uncurl_quotes=False)
    return " ".join(_INVISIBLE.sub("", text).split())


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:4096]
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 3 and min(even, odd) < len(head) / 20:
        return "utf-16-be" if even > odd else "utf-16-le"
    try:
        data.decode()
    except UnicodeDecodeError:
        return _code_page(data[:65_536])
    return "utf-8"


def _code_page(head: bytes) -> str:
    if declared := _DECLARED.search(head[:4096]):
        # Browsers too read a page that says Latin-1 as Windows-1252.
        with suppress(LookupError, UnicodeError):
            name = codecs.lookup(declared[1].decode()).name
            if name not in ("ascii", "iso8859-1", "utf-8") and b"<a>".decode(name) == "<a>":
                return name
    # Detection confuses the Latin code pages with each other, so it is asked only about other scripts.
    if sum(byte > 127 for byte in head) < len(head) / 2:
        return "cp1252"
    import charset_normalizer

    guess = charset_normalizer.from_bytes(head).best()
    return guess.encoding if guess else "utf-8"
