"""Follows a folder in which Freeciv writes its autosaves."""

import time
from collections.abc import Iterator
from pathlib import Path

from civreader.errors import InputError

PAUSE = 0.5


def newest(folder: Path) -> tuple[int, int, Path] | None:
    """The last save to be written, after its time and its size."""
    try:
        saves = [(path.stat(), path) for path in folder.glob("*.sav*")]
    except FileNotFoundError:  # Freeciv has just removed one.
        return None
    return max(((status.st_mtime_ns, status.st_size, path) for status, path in saves), default=None)


def new_saves(folder: Path) -> Iterator[Path]:
    """The newest save, and then each newer one, once it has stopped growing. It never ends."""
    if not folder.is_dir():
        raise InputError(f"there is no folder {folder} to watch")
    told = before = None
    while True:
        now = newest(folder)
        if now is not None and now == before and now != told:
            told = now
            yield now[2]
        before = now
        time.sleep(PAUSE)
