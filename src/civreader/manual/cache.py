"""Arrays worked out from a manual, kept on disk under a hash of everything they depend on."""

import contextlib
import zipfile
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from civreader.files import cache_folder, replacing

# Raise this when any cached array changes its layout or meaning, stop words and stemming included.
VERSION = 1

Arrays = dict[str, NDArray[Any]]


def cached(kind: str, key: str, build: Callable[[], Arrays]) -> Arrays:
    """What `build` returned for this kind and key. A damaged or unwritable cache only costs time.

    The format's version is part of the file's name, so releases can share a cache folder.
    """
    path = cache_folder("indexes") / f"{kind}-{key}.v{VERSION}.npz"
    damaged = (OSError, ValueError, EOFError, zipfile.BadZipFile, NotImplementedError, RuntimeError)
    with contextlib.suppress(*damaged), path.open("rb") as file, np.load(file) as stored:
        return dict(stored)
    arrays = build()
    with contextlib.suppress(OSError), replacing(path) as scratch:
        np.savez(scratch, allow_pickle=False, **arrays)
    return arrays


def pack(strings: Iterable[str]) -> NDArray[np.uint8]:
    """Strings without line breaks as one array, in which a long one does not widen the rest."""
    return np.frombuffer("".join(f"{string}\n" for string in strings).encode(), np.uint8)


def unpack(packed: NDArray[np.uint8]) -> list[str]:
    """The strings given to `pack`."""
    return packed.tobytes().decode().split("\n")[:-1]
