"""An arena's folder: `arena.json` says what is played, and `games.jsonl` grows by a line a game."""

import fcntl
import hashlib
import importlib.metadata
import json
import os
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import msgspec

from civreader.arena.inputs import identity, paths
from civreader.arena.plan import Entry, Plan, labels, name_and_options
from civreader.arena.records import MAX_BYTES, VERSION, Budget, Mark, Played, check_size, parse, stored
from civreader.engine.game import engine_of
from civreader.errors import InputError
from civreader.files import check_version, replacing, writing
from civreader.manual.decoding import read_text

HEADER = "arena.json"
GAMES = "games.jsonl"
RECORDS = "records"
_UNSTATED: dict[str, Any] = {
    "engine": "3.0",
    "set": [],
    "instructions": [],
    "listed": [],
    "versus": False,
    "variant_manual": "true",
    "fresh": False,
}
"""What a setting was in a folder that does not name it, unless it was null."""


class _Row(Budget):
    agent: str


class _Header(msgspec.Struct):
    settings: dict[str, Any]
    entries: list[_Row]
    files: dict[str, str] = {}


@dataclass(frozen=True)
class Results:
    """What a folder holds."""

    settings: dict[str, Any]
    """What all the games share."""
    games: dict[str, list[Played]]
    """Each entry's games in order of seed, by label."""


def read(folder: Path) -> Results:
    """The games finished so far. Changes nothing, and works while an arena writes."""
    if not (folder / HEADER).is_file():
        raise InputError(f"{folder} is not an arena's folder: it has no {HEADER}")
    settings, entries, _ = _read_header(folder / HEADER)
    with (folder / GAMES).open("rb") as file:
        games, _ = parse(file.read(MAX_BYTES + 1), folder / GAMES)
    games.sort(key=lambda game: (game.seed, game.seat, game.rival or ()))
    names = labels(dict.fromkeys([*entries, *(game.entry for game in games)]))
    grouped = {name: [game for game in games if game.entry == entry] for entry, name in names.items()}
    return Results(settings, {name: played for name, played in grouped.items() if played})


def _read_header(path: Path) -> tuple[dict[str, Any], list[Entry], dict[str, str]]:
    text = read_text(path)
    try:
        check_version(path, "arena", msgspec.json.decode(text, type=Mark).version, VERSION)
        header = msgspec.json.decode(text, type=_Header)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"{path} is damaged: {error!s:.200}") from None
    return _UNSTATED | header.settings, [row.entry(row.agent) for row in header.entries], header.files


def _shared_settings(plan: Plan) -> dict[str, Any]:
    settings = identity(plan.game) | identity(plan.search)
    for name in ("rollouts", "retriever", "threads"):
        del settings[name]
    settings["engine"] = ",".join(sorted({engine_of(plan.game_of(each)) for each in plan.variations}))
    settings |= dict.fromkeys(plan.listed) | {"listed": sorted(plan.listed), "versus": plan.versus}
    settings["set"] = sorted(plan.game.set)
    settings["instructions"] = list(plan.search.instructions)
    settings["first_seed"] = plan.first_seed
    # Another release may play other games from the same seeds. A bare source tree has no version.
    with suppress(importlib.metadata.PackageNotFoundError):
        settings["civreader"] = importlib.metadata.version("civreader")
    return settings


def _own_files(plan: Plan) -> dict[str, str]:
    """What each listed value and each option of a single agent stands for: for a file, its content."""
    files: dict[str, str] = {}
    for variation in plan.variations:
        known = identity(plan.game_of(variation))
        files |= {f"{field} {name}": known[field] for field, name in variation}
    for agent, entry in {entry.agent: entry for entry in plan.entries}.items():
        search = plan.search_of(entry)
        if own := name_and_options(agent)[1].keys() & paths(search):
            files |= {f"{field} of {agent}": identity(search)[field] for field in own}
    return files


class Folder:
    """The one writer of a folder, for the length of a `with` block.

    Entering raises `InputError` if the folder has another writer, other settings or other files. The lock is
    the kernel's, so it ends with the process however that ends.
    """

    games: list[Played]
    """Those recorded before this writer came."""

    def __init__(self, path: Path, plan: Plan) -> None:
        self._path = path
        self._settings = _shared_settings(plan)
        self._entries, self._files = plan.entries, _own_files(plan)

    def __enter__(self) -> Self:
        with ExitStack() as undo:
            self._claim(undo)
            self._file.seek(0)
            data = self._file.read(MAX_BYTES + 1)
            self.games, length = parse(data, self._path / GAMES)
            if data.strip():
                self._resume(*_read_header(self._path / HEADER))
            if length < len(data):
                self._file.truncate(length)
            elif data and not data.endswith(b"\n"):
                os.write(self._file.fileno(), b"\n")
            self._undo = undo.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        self._undo.close()

    def begin(self) -> None:
        """Store the settings, once they are known to be good. From the first game on they are binding."""
        entries = list(map(stored, self._entries))
        header = {"version": VERSION, "settings": self._settings, "entries": entries, "files": self._files}
        with replacing(self._path / HEADER) as scratch:
            scratch.write_text(json.dumps(header, indent=1) + "\n")

    def append(self, line: dict[str, Any]) -> Played:
        """Record a game. It is on the disk when this returns."""
        text = json.dumps({"version": VERSION, **line}, separators=(",", ":"))
        game, *_ = Played.sides(json.loads(text))
        unwritten = f"{text}\n".encode()
        check_size(self._path / GAMES, os.fstat(self._file.fileno()).st_size + len(unwritten))
        with writing(self._path / GAMES):
            while unwritten:
                unwritten = unwritten[os.write(self._file.fileno(), unwritten) :]
            os.fsync(self._file.fileno())
        return game

    def keep(self, entry: Entry, seed: int, record: bytes) -> str:
        """Store a game's record, before its line is appended. Returns its path within the folder."""
        # Unlike a label, the name stays the same when the run gains a sweep. Windows allows no colon in it.
        agent, _, options = entry.agent.replace(":", ".").partition("[")
        if options:
            agent += "." + hashlib.sha256(os.fsencode(entry.agent)).hexdigest()[:8]
        variation = "".join(f"-{name}" for _, name in entry.variation)
        name = f"{RECORDS}/{agent}+{entry.retriever}@{entry.rollouts}{variation}-{seed}.jsonl"
        with replacing(self._path / name) as scratch:
            scratch.write_bytes(record)
        return name

    def _claim(self, undo: ExitStack) -> None:
        games, new = self._path / GAMES, not self._path.exists()
        if not new and not self._path.is_dir():
            raise InputError(f"{self._path} is a file, not a folder")
        self._path.mkdir(parents=True, exist_ok=True)
        if not (self._path / HEADER).exists():
            for other in sorted(self._path.iterdir()):
                if not other.name.startswith(".") and (other != games or other.stat().st_size):
                    raise InputError(
                        f"{self._path} holds {other.name} but no {HEADER}: choose another folder"
                    )
        self._file = undo.enter_context(games.open("a+b"))
        try:
            fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            games.stat()  # The last writer may have tidied it away since it was opened.
        except (BlockingIOError, FileNotFoundError):
            raise InputError(f"another arena is writing to {self._path}") from None
        undo.callback(self._tidy, remove_folder=new)

    def _tidy(self, *, remove_folder: bool) -> None:
        """Leave no trace of a run that was refused before it began."""
        if not (self._path / HEADER).exists():
            with suppress(OSError):
                (self._path / GAMES).unlink()
                if remove_folder:
                    self._path.rmdir()

    def _resume(self, settings: dict[str, Any], entries: list[Entry], files: dict[str, str]) -> None:
        """Go on from a stored header. Agents may come and go and a sweep may grow; the rest must match."""
        changes = [
            f"{name} {json.dumps(settings.get(name))} there, {json.dumps(self._settings.get(name))} here"
            for name in settings | self._settings
            if settings.get(name) != self._settings.get(name)
        ]
        for name in ("rollouts", "retriever"):
            old, new = (sorted({getattr(entry, name) for entry in side}) for side in (entries, self._entries))
            if not set(old) <= set(new):
                changes.append(f"{name} {json.dumps(old)} there, {json.dumps(new)} here")
        changes += [
            f"{name} is another" for name in files if files[name] != self._files.get(name, files[name])
        ]
        if changes:
            raise InputError(
                f"{self._path} holds games with other settings ({'; '.join(changes)}): "
                "repeat those settings or choose another folder"
            )
        self._entries = list(dict.fromkeys([*entries, *self._entries]))
        self._files = files | self._files
