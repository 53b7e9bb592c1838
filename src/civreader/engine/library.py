"""The shared libraries. Each holds one game at a time, so games take turns by restoring their snapshots."""

import ctypes
import functools
import os
import threading
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import c_bool, c_char_p, c_int, c_size_t, c_uint32, c_void_p
from dataclasses import dataclass
from typing import Literal, NoReturn, Self

from civreader.engine.data import library_path
from civreader.errors import EngineError
from civreader.interrupts import ctrl_c_raises
from civreader.settings import EngineName

Outcome = Literal["win", "loss", "undecided"]

_ARGUMENTS: dict[str, list[type]] = {
    "cr_apply_orders": [c_void_p],
    "cr_export_known_world": [c_void_p],
    "cr_export_rules": [c_void_p],
    "cr_export_world": [c_void_p],
    "cr_heed_ctrl_c": [c_bool],
    "cr_mark": [c_void_p],
    "cr_reseed": [c_uint32],
    "cr_restore": [c_void_p],
    "cr_rollout_reset": [c_uint32, c_void_p],
    "cr_rollout_step": [c_void_p, c_void_p],
    "cr_snapshot": [c_void_p],
}


class Status(ctypes.Structure):
    """How the game stands. Mirrors `struct status` in play.c."""

    _fields_ = [
        (name, c_int)
        for name in ("turn", "over", "won", "lost", "score", "opponent_score", "rank", "continents")
    ]

    @property
    def outcome(self) -> Outcome:
        return "win" if self.won else "loss" if self.lost else "undecided"


class _Base:
    """A frozen image of the engine's memory, kept for as long as a snapshot builds on it."""

    def __init__(self, descriptor: int) -> None:
        weakref.finalize(self, os.close, descriptor)


@dataclass(frozen=True, eq=False)
class Snapshot:
    """The engine's whole state, as the pages that differ from a base. Valid in this process and its forks."""

    engine: EngineName
    base: _Base
    pages: ctypes.Array[ctypes.c_char]

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> NoReturn:
        raise TypeError("a game cannot be pickled: use Game.save and Game.load")


class Engine:
    """One version's library. Reach it through `engine_at`, which holds the lock."""

    def __init__(self, name: EngineName) -> None:
        self.name = name
        self.library = ctypes.CDLL(str(library_path(name)), use_errno=True)
        for function, arguments in _ARGUMENTS.items():
            getattr(self.library, function).argtypes = arguments
        self.library.cr_error.restype = c_char_p
        self.library.cr_snapshot_size.restype = c_size_t
        self._holds: Snapshot | None = None
        self._mark: Snapshot | None = None
        self._check(self.library.cr_open())
        self.freeze()
        self.blank = self.snapshot()

    def call(self, name: str, *arguments: object) -> None:
        """Run a guarded entry point. After an `EngineError`, nothing works but `restore`."""
        self._holds = None
        if getattr(self.library, name)(*arguments):
            raise EngineError(self.library.cr_error().decode(errors="replace"))

    def status(self) -> Status:
        status = Status()
        self.call("cr_status", ctypes.byref(status))
        return status

    def save(self) -> bytes:
        """The text of a save of the present state."""
        with os.fdopen(self._check(self.library.cr_scratch_file()), "rb") as file:
            self.call("cr_save", file.fileno())
            file.seek(0)
            return file.read()

    def freeze(self) -> None:
        """Make the present state the base of later snapshots, which hold only what differs from it."""
        self._holds = None
        self._base = _Base(self._check(self.library.cr_freeze()))

    def snapshot(self) -> Snapshot:
        pages = ctypes.create_string_buffer(self.library.cr_snapshot_size())
        self.library.cr_snapshot(pages)
        self._holds = Snapshot(self.name, self._base, pages)
        return self._holds

    def restore(self, snapshot: Snapshot) -> None:
        if self._holds is not snapshot or self._mark is not None:
            self._holds, self._base = None, snapshot.base
            self._check(self.library.cr_restore(snapshot.pages))
            self._holds = snapshot

    @contextmanager
    def marked(self, snapshot: Snapshot) -> Iterator[None]:
        """Lend the engine to roll-outs, which go back to `snapshot` without passing through Python."""
        outer, self._mark = self._mark, snapshot
        try:
            self.library.cr_mark(snapshot.pages)
            yield
        finally:
            self._holds, self._mark = None, outer
            self.library.cr_mark(outer and outer.pages)

    @staticmethod
    def _check(result: int) -> int:
        if result < 0:
            raise EngineError(f"cannot map the engine's memory: {os.strerror(ctypes.get_errno())}")
        return result


lock = threading.RLock()
"""One for all versions, since a call into any of them takes over the process's signal handlers."""
_engine = functools.cache(Engine)
# A fork while another thread is inside the engine would leave the child with a lock that nobody releases.
os.register_at_fork(before=lock.acquire, after_in_parent=lock.release, after_in_child=lock.release)


def blank(name: EngineName) -> Snapshot:
    """An engine as it was before any game."""
    with lock:
        return _engine(name).blank


@contextmanager
def engine_at(snapshot: Snapshot) -> Iterator[Engine]:
    """The snapshot's engine in that state, for this thread alone."""
    with lock:
        engine = _engine(snapshot.engine)
        on_main_thread = threading.current_thread() is threading.main_thread()
        engine.library.cr_heed_ctrl_c(on_main_thread and ctrl_c_raises())
        engine.restore(snapshot)
        yield engine
