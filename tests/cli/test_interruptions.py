"""Ctrl-C, and a want of memory or of room, as the program meets them."""

import json
import signal
import subprocess
import sys

import pytest

from civreader import Game, cli
from civreader.engine import saves

pytestmark = pytest.mark.usefixtures("ctrl_c")
PROGRAM = [sys.executable, "-m", "civreader"]


def python(code: str) -> subprocess.CompletedProcess:
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=60)


def test_ctrl_c_keeps_the_turns_played(tmp_path):
    (tmp_path / "idle.py").write_text(
        "from civreader import Orders\nclass Idle:\n    def act(self, game): return Orders.new()"
    )
    out = tmp_path / "partie à deux"
    command = [*PROGRAM, "play", "--agent", "idle:Idle", "--turns", "0", "--out", out]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as child:
        assert any(line.startswith("turn 10") for line in child.stderr)
        child.send_signal(signal.SIGINT)
        assert "Traceback" not in child.stderr.read()
    assert child.returncode == 130
    _, *turns = map(json.loads, (out / "record.jsonl").read_text().splitlines())
    played = int(saves.entry(saves.read(out / "final.sav"), "game", "turn")) - 1
    # Ctrl-C can fall between a turn and its line.
    assert 10 <= len(turns) <= played <= len(turns) + 1


@pytest.mark.parametrize(
    "work",
    [
        "Timer(0.2, os.kill, (os.getpid(), 2)).start(); hashlib.pbkdf2_hmac('sha256', b'', b'', 2**31 - 1)",
        "type('Doomed', (), {'__del__': lambda self: signal.raise_signal(2)})(); time.sleep(100)",
    ],
    ids=["in native code", "where exceptions are dropped"],
)
def test_ctrl_c_ends_the_program_where_python_cannot_raise_it(work):
    child = python(
        "import hashlib, os, signal, time; from threading import Timer; from civreader import interrupts\n"
        f"interrupts.PATIENCE_SECONDS = 0.1; interrupts.insist_on_ctrl_c(); {work}"
    )
    assert (child.returncode, child.stderr) == (130, "")


def test_a_command_that_gets_ctrl_c_has_time_to_keep_its_work():
    child = python(
        "import signal, time; from civreader import interrupts\n"
        "interrupts.PATIENCE_SECONDS = 0.1; interrupts.insist_on_ctrl_c()\n"
        "try: signal.raise_signal(2)\n"
        "except KeyboardInterrupt: time.sleep(0.3); print('kept')"
    )
    assert child.stdout == "kept\n"


def test_nothing_slow_is_imported_before_ctrl_c_is_handled():
    child = python("import sys, civreader.cli; print({'cyclopts', 'rich', 'numpy'} & set(sys.modules))")
    assert child.stdout == "set()\n"


def test_running_out_of_memory_is_a_plain_failure(monkeypatch, capfd):
    monkeypatch.setattr("civreader.match.start_game", lambda *_, **__: bytearray(2**60))
    assert cli.main(["play", "--agent", "scripted"]) == 1
    assert capfd.readouterr().err == "civreader: out of memory\n"


def test_a_full_disk_names_the_file(tmp_path, full_disk, capsys):
    Game.new()  # The engine's own memory is a file too.
    with full_disk():
        assert cli.main(["play", "--agent", "scripted", "--turns", "1", "--out", str(tmp_path)]) == 2
    assert "record.jsonl" in capsys.readouterr().err


def test_a_folder_that_takes_no_file_is_refused_before_the_work(tmp_path, monkeypatch, capsys):
    # Root can write in a read-only folder, but not in one that is gone.
    monkeypatch.chdir(tmp_path)
    tmp_path.rmdir()
    monkeypatch.setitem(sys.modules, "civreader.training.imitation", None)
    assert cli.main(["fit", "--out", "habits.npz"]) == 2
    assert "habits.npz" in capsys.readouterr().err


def test_a_game_is_played_under_a_cap_of_two_gigabytes():
    game = "play --agent best --turns 1 --rollouts 2 --depth 2 --threads 4 --json"
    capped = ["sh", "-c", f'ulimit -v 2000000 && exec "$@" {game}', "sh", *PROGRAM]
    assert json.loads(subprocess.check_output(capped))["turns"] == 1
