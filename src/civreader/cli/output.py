"""Results go to standard output; progress and warnings go to standard error."""

import json
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter
from rich.console import Console
from rich.progress import Progress

from civreader.errors import InputError
from civreader.files import writing


class _Results(Console):
    def on_broken_pipe(self) -> None:
        """Rich would exit with 1, where a reader such as `head` has only had enough."""
        raise BrokenPipeError


# Without markup, a name or sentence that holds square brackets stays text.
results = _Results(markup=False, highlight=False, emoji=False)
messages = Console(markup=False, highlight=False, emoji=False, stderr=True)

JsonFlag = Annotated[bool, Parameter(name="--json", help="Print the result as one JSON value.")]


def print_json(value: object) -> None:
    print(json.dumps(value, allow_nan=False), flush=True)


@contextmanager
def counting(what: str, total: int) -> Iterator[Callable[[], None]]:
    """Show a progress bar. Yields the function that advances it by one."""
    with Progress(console=messages, transient=True, redirect_stdout=False) as progress:
        task = progress.add_task(what, total=total)
        yield lambda: progress.advance(task)


def fresh_file(path: Path) -> None:
    """Refuse, before any long work, a file that exists or that cannot be made."""
    if path.exists():
        raise InputError(f"{path} exists already: choose another name, or remove it")
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path.parent).close()
