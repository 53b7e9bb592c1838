"""Saved games as files: reading and checking them, writing them, and comparing them."""

import bz2
import functools
import gzip
import hashlib
import io
import lzma
import re
import zlib
from collections.abc import Callable
from pathlib import Path

import pyzstd

from civreader.engine.versions import VERSIONS
from civreader.errors import InputError
from civreader.files import replacing
from civreader.settings import EngineName

MAX_BYTES = 64 * 2**20
"""The most that a save may hold, packed or unpacked."""

_FORMAT_2_6 = 30
_FORMAT_3_0 = 40
_UNPACKERS = {b"\x1f\x8b": gzip.open, b"BZh": bz2.open, b"\xfd7zXZ": lzma.open, b"(\xb5/\xfd": pyzstd.open}
_PACKERS: dict[str, Callable[[bytes], bytes]] = {
    ".gz": functools.partial(gzip.compress, mtime=0),
    ".bz2": bz2.compress,
    ".xz": lzma.compress,
    ".zst": pyzstd.compress,
}


def read(path: Path) -> bytes:
    """The text of a plain or packed save, or `InputError` if it plainly is not one we can load."""
    try:
        if path.exists() and not path.is_file():
            raise InputError("it is not a file")
        with path.open("rb") as file:
            text = _unpack(_read_within_limit(file))
        _check(text)
        _check_size(text)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot load {path}: {getattr(error, 'strerror', None) or error}") from error
    return text


def _read_within_limit(file: io.BufferedIOBase) -> bytes:
    content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise InputError(f"it holds more than {MAX_BYTES // 2**20} MB")
    return content


def _unpack(content: bytes) -> bytes:
    for magic, unpacker in _UNPACKERS.items():
        if content.startswith(magic):
            try:
                content = _read_within_limit(unpacker(io.BytesIO(content)))  # type: ignore[operator]
            except (OSError, EOFError, lzma.LZMAError, zlib.error, pyzstd.ZstdError) as error:
                raise InputError(f"it is truncated or damaged ({error})") from error
            break
    return content.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")


def _check(text: bytes) -> None:
    if not text.strip():
        raise InputError("it is empty")
    if b"\0" in text or entry(text, "savefile", "options") is None:
        raise InputError("it is not a Freeciv save")
    if fork := _fork(text):
        raise InputError(f"it comes from {fork}, whose saves Freeciv cannot load")
    engine_for(text)
    # Freeciv takes some missing sections for empty ones, and always writes this one last.
    if _format(text) >= _FORMAT_3_0 and entry(text, "mapimg", "count") is None:
        raise InputError("it is truncated")


def _fork(text: bytes) -> str | None:
    """Both forks number their formats as Freeciv does, so only traces tell them from it."""
    places = [("savefile", "revision"), ("savefile", "rulesetdir"), ("game", "meta_server")]
    names = " ".join(entry(text, *place) or "" for place in places).lower()
    # Freeciv21 forked after server-side agents came into saves, and before moving became an action.
    header = _section(text, "savefile")
    if "freeciv21" in names or (b"\nserver_side_agent_size" in header and b'"Unit Move"' not in header):
        return "Freeciv21"
    return "freeciv-web" if re.search(r"freeciv.?web|fcweb|-web\b|webperimental", names) else None


def engine_for(text: bytes) -> EngineName:
    """The oldest engine that loads a save."""
    for name, version in VERSIONS.items():
        if _format(text) <= version.save_format:
            return name
    raise InputError(f"it comes from a newer Freeciv ({writer_of(text)}) than {max(VERSIONS)}")


def writer_of(text: bytes) -> str:
    return entry(text, "savefile", "revision") or f"format {_format(text)}"


def _check_size(text: bytes) -> None:
    """Count what a `World` would have to hold, which is far quicker than letting Freeciv load it."""
    from civreader.world.rules import MAX_TILES
    from civreader.world.state import MAX_CITIES, MAX_PLAYERS, MAX_UNITS

    def total(name: bytes) -> int:
        return sum(int(found[1]) for found in re.finditer(rb"\n%b *= *(\d{1,18})" % name, text))

    rows = re.finditer(rb'\nt\d+ *= *"([^"\n]*)', _section(text, "map"))
    for what, count, limit in [
        ("tiles", sum(len(row[1]) for row in rows), MAX_TILES),
        ("players", total(b"nplayers"), MAX_PLAYERS),
        ("cities", total(b"ncities"), MAX_CITIES),
        ("units", total(b"nunits"), MAX_UNITS),
    ]:
        if count > limit:
            raise InputError(f"it has {count:,} {what}, and the limit is {limit:,}")


def _section(text: bytes, name: str) -> bytes:
    return (b"\n" + text).partition(f"\n[{name}]".encode())[2].partition(b"\n[")[0]


def _format(text: bytes) -> int:
    version = entry(text, "savefile", "version") or ""
    return int(version) if version.isdecimal() else 0


def entry(text: bytes, section: str, name: str) -> str | None:
    """One plain value from a save."""
    found = re.search(rf'^{name} *= *"?([^"\n]*)'.encode(), _section(text, section), re.MULTILINE)
    return found[1].decode(errors="replace").strip() if found else None


def ruleset_of(text: bytes) -> str | None:
    """The name of the ruleset that a save asks for. A scenario may leave it open."""
    name = entry(text, "savefile", "rulesetdir") or entry(text, "game", "rulesetdir")
    if entry(text, "scenario", "ruleset_locked") == "FALSE":
        return None
    if name == "default":
        return "civ2civ3" if _format(text) >= _FORMAT_2_6 else "classic"
    return name


def write(path: Path, text: bytes) -> None:
    """Write a save atomically, packed if its name ends in .gz, .bz2, .xz or .zst."""
    if path.suffix in _PACKERS:
        text = _PACKERS[path.suffix](text)
    with replacing(path) as scratch:
        scratch.write_bytes(text)


def digest(text: bytes) -> str:
    """A hash of a save, less its log of messages to the players, which has time stamps."""
    before, _, rest = text.partition(b"\n[event_cache]\n")
    return hashlib.sha256(before + rest.partition(b"\n[")[2]).hexdigest()[:32]
