"""The system's own Freeciv server, as an independent referee and a yardstick for speed."""

import functools
import os
import pwd
import resource
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from civreader.engine import saves
from civreader.engine.versions import VERSIONS
from civreader.errors import EngineError
from civreader.settings import DEFAULT_ENGINE, EngineName, check_range

_SECONDS_ALLOWED = 600


def unpacked_folder(engine: EngineName) -> Path:
    """Where `.ci/run` leaves the programs of a version that the system does not have."""
    return Path(f"/opt/freeciv-{engine}/launchers")


@functools.cache
def find_server(engine: EngineName = DEFAULT_ENGINE) -> str | None:
    """The path of a `freeciv-server` of the engine's own release, if there is one."""
    for folders in (None, "/usr/games", unpacked_folder(engine)):
        if path := shutil.which("freeciv-server", path=folders):
            answer = subprocess.run([path, "--version"], capture_output=True, text=True, **_unprivileged())
            if VERSIONS[engine].release in (answer.stdout + answer.stderr).split():
                return path
    return None


def seconds_for(save: Path, turns: int) -> float | None:
    """CPU seconds that the server takes for `turns` turns of a save, all played by the AI; None if absent.

    The time of a run that only loads the save and quits is taken off.
    """
    text = saves.read(save)
    if (server := find_server(saves.engine_for(text))) is None:
        return None
    with _workspace(text) as folder:
        playing = _run(server, folder, *_autogame(text, turns), 'set autosaves ""', "start")
        return playing - _run(server, folder, 'set autosaves ""', "quit")


def played(save: Path, turns: int) -> bytes:
    """The text of the server's save after the AI has played all seats for `turns` turns."""
    check_range("turns", turns, 1, 200)
    text = saves.read(save)
    if (server := find_server(saves.engine_for(text))) is None:
        raise EngineError(f"no freeciv-server here is of the version of {save}")
    with _workspace(text) as folder:
        saving = (
            "set autosaves TURN",
            f"set saveturns {turns}",
            "set compresstype PLAIN",
            "set savename end",
        )
        _run(server, folder, *_autogame(text, turns + 1), *saving, "start")
        for path in folder.glob("end*.sav"):
            return path.read_bytes()
        raise EngineError(f"freeciv-server stopped early: {_last_words(folder)}")


def _autogame(text: bytes, turns: int) -> list[str]:
    last = int(saves.entry(text, "game", "turn") or 0) + turns - 1
    return ["set autotoggle enabled", "set minplayers 0", "set timeout -1", f"set endturn {last}"]


def _unprivileged() -> dict[str, Any]:
    """Arguments for `subprocess`: the server refuses to run as root."""
    if os.geteuid() != 0:
        return {}
    nobody = pwd.getpwnam("nobody")
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


@contextmanager
def _workspace(text: bytes) -> Iterator[Path]:
    # TMPDIR may lie where only root can go.
    with tempfile.TemporaryDirectory(dir="/tmp" if _unprivileged() else None) as name:
        _give(Path(name) / "start.sav", text)
        if owner := _unprivileged():
            os.chown(name, owner["user"], owner["group"])
        yield Path(name)


def _give(path: Path, content: bytes) -> None:
    path.write_bytes(content)
    path.chmod(0o644)


def _run(server: str, folder: Path, *commands: str) -> float:
    """Load the folder's save, run the commands, and return the CPU seconds used."""
    _give(folder / "script.serv", "".join(f"{command}\n" for command in commands).encode())
    command = [server, "--bind", "127.0.0.1", "--port", "0", "--Announce", "none"]
    command += ["--file", "./start.sav", "--read", "./script.serv", "--saves", ".", "--exit-on-end"]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    try:
        with (folder / "log").open("wb") as log:
            subprocess.run(
                command,
                cwd=folder,
                env={"HOME": str(folder), "LANG": "C.UTF-8"},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                timeout=_SECONDS_ALLOWED,
                check=True,
                **_unprivileged(),
            )
    except subprocess.SubprocessError as error:
        raise EngineError(f"freeciv-server failed: {_last_words(folder)}") from error
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def _last_words(folder: Path) -> str:
    return (folder / "log").read_text(errors="replace").strip()[-500:]
