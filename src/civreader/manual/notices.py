"""Warnings about input that was read, but perhaps not as its author meant."""

import functools
import logging
from collections.abc import Sequence

_LISTED = 20


@functools.cache
def warn(message: str) -> None:
    """Log a warning, once in a process. Unless logging is set up otherwise, it goes to standard error."""
    printable = "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in message)
    logging.getLogger("civreader").warning(printable)


def listed(names: Sequence[str], most: int = _LISTED) -> str:
    """The first few names, and how many more there are."""
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")
