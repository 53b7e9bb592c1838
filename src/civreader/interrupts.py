"""Ctrl-C. Python acts on it only between two of its own instructions, and native code can run for long."""

import os
import signal
import sys
import threading
import time
from types import FrameType
from typing import Any, NoReturn

EXIT_STATUS = 130
PATIENCE_SECONDS = 1.5

_raised = False


def _interrupt(number: int, frame: FrameType | None) -> NoReturn:
    global _raised
    _raised = True
    raise KeyboardInterrupt


def ctrl_c_raises() -> bool:
    """Whether Ctrl-C raises `KeyboardInterrupt` in the main thread, which makes its work safe to abandon."""
    return signal.getsignal(signal.SIGINT) in (signal.default_int_handler, _interrupt)


def was_interrupted() -> bool:
    """Some libraries turn `KeyboardInterrupt` into an error of their own."""
    return _raised


def insist_on_ctrl_c() -> None:
    """End the process if Ctrl-C does not become a `KeyboardInterrupt` in time. For a program, not a library.

    The compiler's back end runs for many seconds, and calls Python where exceptions are dropped. A command
    that does get the exception has as long as it needs to keep its work.
    """
    if not ctrl_c_raises():
        return
    arrivals, wakeup = os.pipe()
    os.set_blocking(wakeup, False)
    signal.set_wakeup_fd(wakeup, warn_on_full_buffer=False)
    signal.signal(signal.SIGINT, _interrupt)
    threading.Thread(target=_watch, args=(arrivals,), name="civreader-ctrl-c", daemon=True).start()
    sys.unraisablehook = _dropped


def _watch(arrivals: int) -> None:
    while os.read(arrivals, 1)[0] != signal.SIGINT:
        pass
    time.sleep(PATIENCE_SECONDS)
    if not _raised and signal.getsignal(signal.SIGINT) is _interrupt:
        _leave()


def _dropped(unraisable: Any) -> None:
    if unraisable.exc_type is KeyboardInterrupt:
        _leave()
    sys.__unraisablehook__(unraisable)


def _leave() -> NoReturn:
    if os.isatty(2):
        os.write(2, b"\x1b[?25h\n")  # A progress bar hides the cursor.
    os._exit(EXIT_STATUS)
