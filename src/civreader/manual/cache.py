"""Arrays worked out from a manual, kept on disk under a hash of everything they depend on."""

import contextlib
import hashlib
import io
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from civreader.files import cache_folder, mark_used, prune, replacing, sealed, unsealed
from civreader.manual.sentence import Sentence, digest
from civreader.manual.terms import terms_version

# Raise this when any cached array changes its layout or meaning.
VERSION = 1

Arrays = dict[str, NDArray[Any]]


def cached(kind: str, key: str, build: Callable[[], Arrays]) -> Arrays:
    """What `build` returned for this kind and key. A damaged or unwritable cache only costs time.

    The format's version is part of the file's name, so releases can share a cache folder.
    """
    path = cache_folder("indexes") / f"{kind}-{key}.v{VERSION}.npz"
    # A zip file's own checksums cover neither its list of members nor what NumPy leaves unread.
    with contextlib.suppress(OSError, ValueError, EOFError):
        stored = np.load(io.BytesIO(unsealed(path.read_bytes())))
        mark_used(path)
        return dict(stored)
    arrays, packed = build(), io.BytesIO()
    np.savez(packed, **arrays)  # type: ignore[arg-type]
    prune(path.parent, "*.v*.npz")
    with contextlib.suppress(OSError), replacing(path) as scratch:
        scratch.write_bytes(sealed(packed.getvalue()))
    return arrays


def terms_key(sentences: Iterable[Sentence]) -> str:
    """The key of anything that is made from the sentences' words or stems."""
    return hashlib.sha256(f"{digest(sentences)} {terms_version()}".encode()).hexdigest()[:24]


def pack(strings: Iterable[str]) -> NDArray[np.uint8]:
    """Strings without line breaks as one array, in which a long one does not widen the rest."""
    return np.frombuffer("".join(f"{string}\n" for string in strings).encode(), np.uint8)


def unpack(packed: NDArray[np.uint8]) -> list[str]:
    """The strings given to `pack`."""
    return packed.tobytes().decode().split("\n")[:-1]
