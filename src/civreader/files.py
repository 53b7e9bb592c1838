"""Where the package keeps files, and how it writes them."""

import errno
import os
import re
import shutil
import time
import uuid
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

from civreader.errors import InputError

UNUSED_DAYS = 30
MAX_FILES = 20_000


def cache_folder(name: str) -> Path:
    """A folder for things that can be made again. `CIVREADER_CACHE` moves all of them. Not created here."""
    return Path(os.environ.get("CIVREADER_CACHE") or platformdirs.user_cache_dir("civreader")) / name


def visible_files(folder: Path, skip: Callable[[Path], object] = lambda path: None) -> list[Path]:
    """The files at any depth of a user's folder, leaving out hidden ones. Refuses more than `MAX_FILES`.

    `skip` is told of each link to a folder, and of whatever else is no ordinary file.
    """

    def refuse(error: OSError) -> None:
        raise InputError(f"cannot read {error.filename}: {error.strerror}")

    found: list[Path] = []
    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if not name.startswith(".")]
        for path in (Path(parent, name) for name in [*folders, *names] if not name.startswith(".")):
            if path.is_file():
                found.append(path)
            elif path.is_symlink() or not path.is_dir():
                skip(path)
        if len(found) > MAX_FILES:
            raise InputError(f"{folder} holds more than {MAX_FILES:,} files")
    return found


def mark_used(path: Path) -> None:
    """Keep a cached file or folder from `prune`."""
    with suppress(OSError):
        os.utime(path)


def prune(folder: Path, pattern: str) -> None:
    """Delete what matches `pattern` in a cache's folder, and was not written or used for `UNUSED_DAYS`."""
    oldest = time.time() - UNUSED_DAYS * 86_400
    for path in folder.glob(pattern):
        with suppress(OSError):
            if path.stat().st_mtime < oldest:
                shutil.rmtree(path) if path.is_dir() else path.unlink()


def sealed(content: bytes) -> bytes:
    """`content` followed by its CRC-32."""
    return content + zlib.crc32(content).to_bytes(4)


def unsealed(stored: bytes) -> bytes:
    """What was given to `sealed`, or `ValueError` if it has changed since."""
    if stored[-4:] != zlib.crc32(content := stored[:-4]).to_bytes(4):
        raise ValueError("the checksum is wrong")
    return content


def numbered_lines(content: bytes) -> Iterator[tuple[int, re.Match[bytes]]]:
    """The lines that are not blank, one at a time. A match leaves out the line's end and its indent."""
    number, counted = 1, 0
    for line in re.finditer(rb"\S[^\r\n]*", content):
        number, counted = number + content.count(b"\n", counted, line.start()), line.start()
        yield number, line


def check_version(path: Path, name: str, version: int, newest: int) -> None:
    """Refuse a file whose format, called `name`, comes from a later release."""
    if version > newest:
        raise InputError(
            f"{path} is in {name} format version {version}, newer than version {newest}: upgrade civreader"
        )


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Make a failed write name `path`: a full disk's error names no file."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(path)) from error


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that becomes `path` on success, so that no reader sees half a file.

    A link at `path` is written through, and a file there keeps its permissions.
    """
    target = Path(os.path.realpath(path))
    scratch = target.with_name(f".{uuid.uuid4().hex}{path.suffix}")
    try:
        with writing(path):
            if target.exists() and not target.is_file():
                raise OSError(errno.EINVAL, "Not an ordinary file")
            with suppress(FileExistsError):  # Writing below a file gives a clearer error.
                target.parent.mkdir(parents=True, exist_ok=True)
            yield scratch
            # Else a power cut could leave the new name on an empty file.
            with scratch.open("rb") as file:
                os.fsync(file.fileno())
            with suppress(OSError):
                shutil.copymode(target, scratch)
            scratch.replace(target)
    finally:
        with suppress(OSError):
            scratch.unlink()
