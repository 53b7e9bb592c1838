"""The threads, or for the exact simulator the processes, that run a batch of roll-outs."""

import ctypes
import functools
import os
import resource
import signal
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager

from civreader.engine import Game
from civreader.engine.access import rollout_functions
from civreader.errors import EngineError
from civreader.model.beliefs import guess
from civreader.model.habits import load_habits
from civreader.model.paths import forget_paths
from civreader.model.turn import copy_world, play_turn, prepare
from civreader.search.greedy import choose_by_q
from civreader.search.network import Network
from civreader.search.rollout import judge_by_assets, run_batch
from civreader.search.simulators import reset_exact, reset_fair, reset_fast, step_exact
from civreader.search.worker import BATCH, Batch, Worker
from civreader.settings import SearchSettings
from civreader.world import Rules, World
from civreader.world.native import pointer
from civreader.world.record import NONE

Chore = Callable[[int, Batch], None]
"""Takes a batch and its number."""
Tasks = list[Future[None]]


class Crew:
    """Runs batches from one position at a time. Who runs which roll-out never changes a result."""

    def __init__(
        self,
        rules: Rules,
        network: Network,
        settings: SearchSettings,
        choose: Callable[..., bool] = choose_by_q,
        judge: Callable[..., bool] = judge_by_assets,
    ) -> None:
        self.rules, self.network = rules, network
        self.fair = settings.sight == "fair"
        self.exact = settings.simulator == "exact"
        self.size = min(settings.threads or len(os.sched_getaffinity(0)), BATCH + 1)
        if resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY:
            # Each thread maps some 150 MB that it seldom touches, and such a cap counts all of it.
            self.size = min(self.size, 4)
        self.simulated_turns = 0
        # A fork has its own copy of the one worker.
        self.workers = [Worker.new() for _ in range(1 if self.exact else self.size)]
        self.threads = [ThreadPoolExecutor(1, "civreader-search") for _ in self.workers[1:]]
        self.batches = [Batch.shared(), Batch.shared()]
        reset, step = (
            (reset_exact, step_exact) if self.exact else (reset_fair if self.fair else reset_fast, play_turn)
        )
        for worker in self.workers:
            worker.reset, worker.step = pointer(reset), pointer(step)
            worker.chooser, worker.judge = pointer(choose), pointer(judge)
            load_habits(worker.sandbox, rules)

    @contextmanager
    def at(self, game: Game) -> Iterator[None]:
        """Make roll-outs start from the game's position, which they leave untouched."""
        self.world = game.world("fair" if self.fair else "full")
        if self.fair:
            for worker in self.workers:
                copy_world(self.rules, worker.sandbox.known, self.world)
                worker.sandbox.imagined = NONE
            yield
            return
        prepare(self.rules, self.world)
        if self.exact:
            with rollout_functions(game) as functions:
                sandbox = self.workers[0].sandbox
                sandbox.engine_reset, sandbox.engine_step = (
                    ctypes.cast(f, ctypes.c_void_p).value or 0 for f in functions
                )
                yield
            return
        for worker in self.workers:
            copy_world(self.rules, worker.sandbox.start, self.world)
            forget_paths(worker.sandbox.paths)
        yield

    def view(self) -> World:
        """The position, prepared; under fair sight, one guess at it."""
        return guess(self.rules, self.world, 0) if self.fair else self.world

    def run(self, batch: Batch) -> None:
        self._finish(batch, self._start(batch), None)

    def run_many(self, count: int, fill: Chore, gather: Chore) -> None:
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
            thread.submit(run_batch, self.rules, self.network, worker, batch, BATCH)
            for thread, worker in zip(self.threads, self.workers[1:], strict=True)
        ]

    def _finish(self, batch: Batch, tasks: Tasks, following: Batch | None) -> None:
        """Join in. While others end their last roll-outs, help with the following batch."""
        work = functools.partial(run_batch, self.rules, self.network, self.workers[0])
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
            for _ in range(min(self.size - 1, batch.count) if self.exact else 0):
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
                run_batch(self.rules, self.network, self.workers[0], batch, BATCH)
                status = 0
            finally:
                os._exit(status)
        return child
