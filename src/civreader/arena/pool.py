"""Long-lived worker processes on this machine. One that crashes or hangs costs its own task and no other.

The standard library's pools cannot do this: a dead worker breaks them, and a hung one cannot be ended alone.
"""

import os
import signal
import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Pipe, wait
from typing import Any, Self, TypeVar

Item = TypeVar("Item")
Value = TypeVar("Value")

Task = Callable[[Item, Callable[[], None]], Value]
"""An importable function. It calls its second argument after each turn, to show that it has not hung."""

TURN_TIMEOUT = 900.0
START_SECONDS = 60.0
"""Allowed beyond the timeout before a task's first sign of life, for imports and loading."""
STANDARD_ERROR = 2


@dataclass(frozen=True)
class Failure:
    """Why a task gave no result."""

    reason: str
    bad_input: bool = False
    """Whether the task raised `InputError`."""
    at_fault: int | None = None
    """In a game between two agents, the seat of the one that failed, if that is known."""


def do_nothing(item: None, after_turn: Callable[[], None]) -> None:
    """The task that shows a worker to be alive."""


class Worker:
    """One process. It dies with the thread that started it."""

    def __init__(self, turn_timeout: float) -> None:
        self._turn_timeout = turn_timeout
        self.deadline = 0.0
        self.connection, theirs = Pipe()
        with theirs:
            arguments = [str(theirs.fileno()), str(os.getpid())]
            self._process = subprocess.Popen(
                [sys.executable, "-u", "-P", "-m", "civreader.arena.worker", *arguments],
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
                pass_fds=[theirs.fileno()],
                stdin=subprocess.DEVNULL,
                # What an agent prints must not mix with the results.
                stdout=STANDARD_ERROR,
                # Ctrl-C then reaches the pool alone, and is never taken for a crashed game.
                start_new_session=True,
            )

    def answers(self) -> bool:
        """Whether an idle worker is alive. A killed process has no status until all its threads have gone."""
        try:
            self.connection.send((do_nothing, None))
            return self.connection.poll(START_SECONDS) and bool(self.connection.recv())
        except (EOFError, OSError):
            return False

    def begin(self, task: Task[Item, Any], item: Item) -> None:
        self.deadline = time.monotonic() + START_SECONDS + self._turn_timeout
        with suppress(ConnectionError):  # `collect` reports the death.
            self.connection.send((task, item))

    def collect(self) -> tuple[Any, ...]:
        """The task's result or `Failure` in a tuple, which is empty while the task goes on."""
        if self.connection.poll():
            self.deadline = time.monotonic() + self._turn_timeout
            try:
                return tuple(self.connection.recv())
            except (EOFError, OSError):
                return (Failure(f"crashed: {self._cause_of_death()}"),)
        if time.monotonic() < self.deadline:
            return ()
        self.kill()
        return (Failure(f"hung: a turn took more than {self._turn_timeout:g} s"),)

    def _cause_of_death(self) -> str:
        # An exiting Python closes its connection a moment before it has a status.
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(5)
        self.kill()
        status = self._process.returncode
        return f"signal {-status}, {signal.strsignal(-status)}" if status < 0 else f"exit status {status}"

    def kill(self) -> None:
        """End the process and any that it started."""
        if not self.connection.closed:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()
            self.connection.close()


class Pool:
    """Up to `jobs` workers, started when first needed and killed when the `with` block ends."""

    def __init__(self, jobs: int, turn_timeout: float = TURN_TIMEOUT) -> None:
        self._jobs = jobs
        self._turn_timeout = turn_timeout
        self._idle: list[Worker] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        while self._idle:
            self._idle.pop().kill()

    def map(self, task: Task[Item, Value], items: Iterable[Item]) -> Iterator[tuple[Item, Value | Failure]]:
        """Start the items in order, and yield each with its result as it ends."""
        waiting = deque(items)
        busy: dict[Worker, Item] = {}
        try:
            while waiting or busy:
                while waiting and len(busy) < self._jobs:
                    worker = self._hire()
                    busy[worker] = waiting.popleft()
                    worker.begin(task, busy[worker])
                patience = min(worker.deadline for worker in busy) - time.monotonic()
                wait([worker.connection for worker in busy], min(patience, 60))
                for worker in list(busy):
                    for result in worker.collect():
                        self._idle.append(worker)
                        yield busy.pop(worker), result
        finally:
            for worker in busy:
                worker.kill()

    def _hire(self) -> Worker:
        while self._idle:
            worker = self._idle.pop()
            if worker.answers():
                return worker
            worker.kill()
        return Worker(self._turn_timeout)
