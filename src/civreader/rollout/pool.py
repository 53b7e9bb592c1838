"""The threads, or for the exact simulator the processes, that run a batch of roll-outs."""

import functools
import os
import resource
import signal
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, contextmanager
from typing import NamedTuple

from civreader.engine import Game
from civreader.errors import EngineError
from civreader.jit.callbacks import Partial
from civreader.rollout.loop import run_batch
from civreader.rollout.records import BATCH, Batch, Schedule, Worker
from civreader.rollout.seams import Evaluator, Policy, Simulator
from civreader.rollout.settings import RolloutSettings
from civreader.world import Rules
from civreader.world.record import filled

Hook = Callable[[int, Batch], None]
"""Takes a batch and its number."""
Tasks = list[Future[None]]


class Parts(NamedTuple):
    """What one worker's callbacks point to."""

    reset: Partial
    step: Partial
    score: Partial
    evaluate: Partial


class Pool:
    """Runs batches from one position at a time. Who runs which roll-out never changes a result."""

    def __init__(
        self,
        rules: Rules,
        simulator: Simulator,
        policy: Policy,
        evaluator: Evaluator,
        settings: RolloutSettings,
        threads: int | None,
    ) -> None:
        self.rules, self.simulator, self.settings = rules, simulator, settings
        self.size = min(threads or len(os.sched_getaffinity(0)), BATCH + 1)
        if resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY:
            # Each thread maps some 150 MB that it seldom touches, and such a cap counts all of it.
            self.size = min(self.size, 4)
        self.simulated_turns = 0
        # A fork has its own copy of the one worker.
        self.workers = [Worker.new() for _ in range(1 if simulator.is_global else self.size)]
        self.parts = [
            Parts(simulator.reset(), simulator.step(), policy.scorer(), evaluator.valuer())
            for _ in self.workers
        ]
        for worker, parts in zip(self.workers, self.parts, strict=True):
            worker.schedule = filled(Schedule, settings)
            worker.reset[:], worker.step[:], worker.score[:], worker.evaluate[:] = (
                part.slots() for part in parts
            )
        self._adopt()

    def at(self, game: Game) -> AbstractContextManager[None]:
        """Make roll-outs start from the game's position, which they leave untouched."""
        if self._process != os.getpid():
            self._adopt()
        return self.simulator.at(game, [worker.sandbox for worker in self.workers])

    def _adopt(self) -> None:
        """A forked process has none of its parent's threads, and must not write to its parent's batches."""
        self._process, self.batches = os.getpid(), [Batch.shared(), Batch.shared()]
        self.threads = [ThreadPoolExecutor(1, "civreader-search") for _ in self.workers[1:]]

    def run(self, batch: Batch) -> None:
        self._finish(batch, self._start(batch), None)

    def run_many(self, count: int, fill: Hook, gather: Hook) -> None:
        """Run batches in order: each is filled before the one ahead of it is gathered.

        So the other threads always have a batch to go on with. One that slept could be slow to wake.
        """
        tasks: dict[int, Tasks] = {}
        try:
            for number in range(-1, count):
                batch, following = self.batches[number % 2], self.batches[1 - number % 2]
                if number + 1 < count:
                    fill(number + 1, following)
                    tasks[number + 1] = self._start(following)
                if number >= 0:
                    self._finish(batch, tasks[number], following if number + 1 < count else None)
                    del tasks[number]
                    gather(number, batch)
        finally:
            for unfinished in tasks.values():
                wait(unfinished)

    def _start(self, batch: Batch) -> Tasks:
        batch.next[0] = 0
        return [
            thread.submit(run_batch, self.rules, self.simulator.rules, worker, batch, BATCH)
            for thread, worker in zip(self.threads, self.workers[1:], strict=True)
        ]

    def _finish(self, batch: Batch, tasks: Tasks, following: Batch | None) -> None:
        """Join in. While others end their last roll-outs, help with the following batch."""
        work = functools.partial(run_batch, self.rules, self.simulator.rules, self.workers[0])
        try:
            with self._forks(batch):
                work(batch, BATCH)
            while following is not None and following.next[0] < following.count:
                if all(task.done() for task in tasks):
                    break
                work(following, 1)
        finally:
            for task in tasks:
                task.result()
        traces = batch.traces[: batch.count]
        if traces["failed"].any():
            raise EngineError("Freeciv failed during a roll-out")
        self.simulated_turns += int(traces["turns"].sum())

    @contextmanager
    def _forks(self, batch: Batch) -> Iterator[None]:
        """The engine's state is global, so each further core needs a process. The batch is shared memory."""
        children = []
        try:
            for _ in range(min(self.size - 1, batch.count) if self.simulator.is_global else 0):
                children.append(self._fork(batch))
            yield
            while children:
                _, status = os.waitpid(children[-1], 0)
                children.pop()
                if status != 0:
                    raise EngineError("a process running roll-outs died")
        finally:
            for child in children:
                os.kill(child, signal.SIGKILL)
                os.waitpid(child, 0)

    def _fork(self, batch: Batch) -> int:
        run_batch.compile()  # type: ignore[attr-defined]
        with warnings.catch_warnings():
            # The child takes no lock that another thread could hold: it runs compiled code and leaves.
            warnings.simplefilter("ignore", DeprecationWarning)
            child = os.fork()
        if child == 0:
            status = 1
            try:
                run_batch(self.rules, self.simulator.rules, self.workers[0], batch, BATCH)
                status = 0
            finally:
                os._exit(status)
        return child
