"""The user's files that a game needs. They are known by content, and can be carried to another machine."""

import dataclasses
import hashlib
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self, TypeVar

from civreader.engine.data import ruleset_names
from civreader.errors import InputError
from civreader.files import cache_folder, mark_used, prune, replacing, visible_files
from civreader.settings import GameSettings, SearchSettings

Settings = TypeVar("Settings", GameSettings, SearchSettings)

MAX_BYTES = 2**30


def paths(settings: GameSettings | SearchSettings) -> dict[str, Path]:
    """The settings that name a file or folder, by field."""
    return {field: Path(value) for field, value in vars(settings).items() if value and _is_path(field, value)}


def _is_path(field: str, value: Any) -> bool:
    if field == "ruleset":
        return value not in ruleset_names() and Path(value, "game.ruleset").is_file()
    return Path(value).is_dir() if field == "parser" else isinstance(value, Path)


def files(path: Path) -> dict[str, Path]:
    """The files of a folder by relative name, leaving out hidden ones. A lone file has the empty name."""
    if path.is_file():
        found = {"": path}
    elif path.is_dir():
        found = {file.relative_to(path).as_posix(): file for file in visible_files(path)}
    else:
        raise InputError(f"{path}: no such file or folder")
    if sum(file.stat().st_size for file in found.values()) > MAX_BYTES:
        raise InputError(f"{path} is larger than {MAX_BYTES >> 20:,} MiB")
    return dict(sorted(found.items()))


def fingerprint(path: Path) -> str:
    """A hash of a file or folder that moving or renaming it leaves alone."""
    total = hashlib.sha256()
    for name, file in files(path).items():
        with file.open("rb") as stream:
            total.update(os.fsencode(name) + b"\0" + hashlib.file_digest(stream, "sha256").digest())
    return total.hexdigest()[:32]


def identity(settings: GameSettings | SearchSettings) -> dict[str, Any]:
    """The settings as JSON, with a fingerprint in place of each path."""
    return vars(settings) | {field: f"content:{fingerprint(path)}" for field, path in paths(settings).items()}


@dataclass(frozen=True)
class Archive:
    """A file or folder in memory. It keeps its name, since a suffix tells a file's format."""

    name: str
    fingerprint: str
    contents: dict[str, bytes]

    @classmethod
    def pack(cls, path: Path) -> Self:
        contents = {name: file.read_bytes() for name, file in files(path).items()}
        name = path.name if path.is_file() else path.resolve().name
        return cls(name, fingerprint(path), contents)

    def unpack(self) -> Path:
        """A copy in this machine's cache, written only where it is missing or damaged."""
        path = cache_folder("parcels") / self.fingerprint / self.name
        mark_used(path.parent)
        prune(cache_folder("parcels"), "[0-9a-f]" * len(self.fingerprint))
        for name, content in self.contents.items():
            file = path / name
            if not file.is_file() or file.read_bytes() != content:
                with replacing(file) as scratch:
                    scratch.write_bytes(content)
        return path


def delivered(settings: Settings, archives: dict[str, Archive]) -> Settings:
    """The settings with each path pointing at this machine's copy. `archives` is keyed by field."""
    copies: dict[str, Any] = {
        field: type(value)(archives[field].unpack())
        for field, value in vars(settings).items()
        if field in archives
    }
    return dataclasses.replace(settings, **copies)
