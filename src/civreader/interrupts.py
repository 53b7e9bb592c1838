"""Ctrl-C and other signals that stop a program.

Python acts on a signal only between two of its own instructions, and native code can run for long.
"""

import os
import signal
import sys
import threading
import time
from types import FrameType
from typing import Any, NoReturn

TERMINATIONS = (signal.SIGTERM, signal.SIGHUP)
PATIENCE_SECONDS = {signal.SIGINT: 1.5} | dict.fromkeys(TERMINATIONS, 8.0)
"""Only Ctrl-C cuts the engine's turn short. A container is usually killed ten seconds after `SIGTERM`."""

_raised: int | None = None
_before_fork = threading.local()


def _interrupt(number: int, frame: FrameType | None) -> None:
    global _raised
    # `timeout` sends its signal twice, and the second must not break into the cleaning up.
    if _raised is None or number == signal.SIGINT:
        _raised = number
        raise KeyboardInterrupt


def ctrl_c_raises() -> bool:
    """Whether Ctrl-C raises `KeyboardInterrupt` in the main thread, which makes its work safe to abandon."""
    return signal.getsignal(signal.SIGINT) in (signal.default_int_handler, _interrupt)


def was_interrupted() -> bool:
    """Some libraries turn `KeyboardInterrupt` into an error of their own."""
    return _raised is not None


def exit_status() -> int:
    """After a `KeyboardInterrupt`: what a shell reports for the signal behind it."""
    return 128 + (_raised or signal.SIGINT)


def insist_on_signals() -> None:
    """Make each stopping signal a `KeyboardInterrupt`, or else end the process. For a program, not a library.

    The compiler's back end runs for many seconds, and calls Python where exceptions are dropped. A command
    that does get the exception has as long as it needs to keep its work. An ignored signal stays ignored.
    """
    usual = (signal.default_int_handler, signal.SIG_DFL)
    heeded = [number for number in PATIENCE_SECONDS if signal.getsignal(number) in usual]
    if not heeded:
        return
    arrivals, wakeup = os.pipe()
    os.set_blocking(wakeup, False)
    signal.set_wakeup_fd(wakeup, warn_on_full_buffer=False)
    for number in heeded:
        signal.signal(number, _interrupt)
    threading.Thread(target=_watch, args=(arrivals,), name="civreader-signals", daemon=True).start()
    os.register_at_fork(before=_hold, after_in_parent=_release, after_in_child=_disown)
    sys.unraisablehook = _dropped


def _watch(arrivals: int) -> None:
    while (number := os.read(arrivals, 1)[0]) not in PATIENCE_SECONDS:
        pass
    time.sleep(PATIENCE_SECONDS[signal.Signals(number)])
    if _raised is None and signal.getsignal(number) is _interrupt:
        _leave(128 + number)


def _hold() -> None:
    _before_fork.mask = signal.pthread_sigmask(signal.SIG_BLOCK, TERMINATIONS)


def _release() -> None:
    signal.pthread_sigmask(signal.SIG_SETMASK, _before_fork.mask)


def _disown() -> None:
    """A fork shares the watcher's pipe, so terminating an agent's helper would end this program too."""
    signal.set_wakeup_fd(-1)
    for number in TERMINATIONS:
        if signal.getsignal(number) is _interrupt:
            signal.signal(number, signal.SIG_DFL)
    _release()


def _dropped(unraisable: Any) -> None:
    if unraisable.exc_type is KeyboardInterrupt:
        _leave(exit_status())
    sys.__unraisablehook__(unraisable)


def _leave(status: int) -> NoReturn:
    if os.isatty(2):
        os.write(2, b"\x1b[?25h\n")  # A progress bar hides the cursor.
    os._exit(status)
