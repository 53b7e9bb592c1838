"""Optional dependencies."""

from collections.abc import Iterator
from contextlib import contextmanager

from civreader.errors import InputError


@contextmanager
def needing_extra(extra: str) -> Iterator[None]:
    """Turn a failed import into an `InputError` that says how to install the extra."""
    try:
        yield
    except ImportError as error:
        missing = error.name or "a package"
        raise InputError(f"{missing} is not installed: run pip install 'civreader[{extra}]'") from error
