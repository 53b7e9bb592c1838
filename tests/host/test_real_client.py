"""Debian's own clients join a hosted game, on a virtual screen."""

import os
import shutil
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager

import pytest

from civreader import Action, Game
from civreader.engine import saves
from civreader.engine.stock import _unprivileged, unpacked_folder

CLIENTS = {
    "3.0": shutil.which("freeciv-gtk3.22") or shutil.which("freeciv-gtk3.22", path="/usr/games"),
    "3.2": shutil.which("freeciv-qt", path=unpacked_folder("3.2")),
}
pytestmark = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs xvfb and xdotool"
)


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def test_the_stock_client_plays_several_turns_and_the_agent_moves(start, engine):
    if CLIENTS[engine] is None:
        pytest.skip(f"there is no client of Freeciv {engine}: .ci/run gets one")
    host = start("--engine", engine, "--seed", "1", "--rollouts", "8")
    with ExitStack() as stack:
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1024x768x24", "-nolisten", "tcp"]
        screen = stack.enter_context(running(command, stdout=subprocess.PIPE))
        home = stack.enter_context(tempfile.TemporaryDirectory(dir="/tmp"))
        os.chmod(home, 0o777)  # noqa: PTH101
        variables = {"DISPLAY": f":{screen.stdout.readline().strip()}", "HOME": home, "NO_AT_BRIDGE": "1"}
        command = [
            CLIENTS[engine],
            "--autoconnect",
            "--server",
            "127.0.0.1",
            "--port",
            str(host.port),
            "--name",
            "alice",
        ]
        command += ["--Plugin", "none", "--Announce", "none"]
        client = stack.enter_context(running(command, **_unprivileged() | {"env": variables, "cwd": home}))
        host.says("Turn 1: the player has joined")

        # Sets the selected unit exploring and ends the turn. Keys are lost while the client is loading.
        deadline = time.monotonic() + 120
        while int(saves.entry(host.save.read_bytes(), "game", "turn")) < 6:
            assert client.poll() is None
            assert time.monotonic() < deadline
            # Without a window manager nothing has the focus, and Qt then ignores its menus' keys.
            focus = ["search", "--onlyvisible", "--name", "Freeciv", "windowfocus"]
            subprocess.run([shutil.which("xdotool"), *focus], env=variables, check=False)
            keys = ["mousemove", "560", "300", "key", "x", "key", "shift+Return", "sleep", "0.3"]
            subprocess.run([shutil.which("xdotool"), *keys], env=variables, check=True)
        assert host.interrupt() == 130

    world = Game.load(host.save).world()
    units = world.units[: world.status.unit_count]
    assert world.status.turn >= 6
    assert (units["action"][units["owner"] == 0] == Action.EXPLORE).any()
    assert set(world.cities[: world.status.city_count]["owner"]) == {1}
