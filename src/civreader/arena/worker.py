"""The program that a worker process runs: it does the tasks that its pool sends, one at a time."""

import ctypes
import faulthandler
import os
import signal
import sys
import traceback
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path

from civreader.agents.conduct import AgentError
from civreader.arena.pool import Failure
from civreader.errors import InputError

PR_SET_PDEATHSIG = 1
MAX_REASON = 500


def die_with(parent: int) -> None:
    """Have the kernel kill this process when `parent` ends, even in the middle of compiled code.

    Other systems than Linux have no such call. There a worker ends when it next writes to its pool.
    """
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))
    if os.getppid() != parent:
        sys.exit()


def explain(error: Exception) -> Failure:
    if isinstance(error, InputError):
        return Failure(str(error), bad_input=True)
    if isinstance(error, AgentError):
        return Failure(str(error)[:MAX_REASON])
    place = traceback.extract_tb(error.__traceback__)[-1]
    reason = f"{type(error).__name__}: {error}"[:MAX_REASON]
    return Failure(f"{reason} ({Path(place.filename).name}, line {place.lineno})")


def serve(pool: Connection) -> None:
    """Answer each task with any number of empty messages, as signs of life, and then its result."""
    while True:
        try:
            task, item = pool.recv()
            result = task(item, lambda: pool.send(()))
        except Exception as error:
            result = explain(error)
        pool.send((result,))


if __name__ == "__main__":
    descriptor, parent = map(int, sys.argv[1:])
    die_with(parent)
    os.set_inheritable(descriptor, False)
    faulthandler.enable()
    with suppress(ConnectionError):
        serve(Connection(descriptor))
