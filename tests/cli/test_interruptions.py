"""Ctrl-C, and a want of memory or of room, as the program meets them."""

import json
import os
import signal
import subprocess
import sys
from unittest.mock import Mock

import pytest

from civreader import Game, cli
from civreader.engine import saves

pytestmark = pytest.mark.usefixtures("ctrl_c")
PROGRAM = [sys.executable, "-m", "civreader"]


def python(code: str) -> subprocess.CompletedProcess:
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=60)


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_a_stopped_game_keeps_the_turns_played(tmp_path, stop, status):
    (tmp_path / "idle.py").write_text(
        "from civreader import Orders\nclass Idle:\n    def act(self, game): return Orders.new()"
    )
    out = tmp_path / "partie à deux"
    command = [*PROGRAM, "play", "--agent", "idle:Idle", "--turns", "0", "--out", out]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as child:
        assert any(line.startswith("turn 10") for line in child.stderr)
        child.send_signal(stop)
        assert "Traceback" not in child.stderr.read()
    assert child.returncode == status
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
        f"interrupts.PATIENCE_SECONDS[2] = 0.1; interrupts.insist_on_signals(); {work}"
    )
    assert (child.returncode, child.stderr) == (130, "")


def test_a_command_that_gets_ctrl_c_has_time_to_keep_its_work():
    child = python(
        "import signal, time; from civreader import interrupts\n"
        "interrupts.PATIENCE_SECONDS[2] = 0.1; interrupts.insist_on_signals()\n"
        "try: signal.raise_signal(2)\n"
        "except KeyboardInterrupt: time.sleep(0.3); print('kept')"
    )
    assert child.stdout == "kept\n"


def test_a_second_sigterm_does_not_break_into_the_cleaning_up_even_where_ctrl_c_is_ignored():
    child = python(
        "import signal; from civreader import interrupts\n"
        "signal.signal(2, signal.SIG_IGN); interrupts.insist_on_signals(); signal.raise_signal(2)\n"
        "try: signal.raise_signal(15)\n"
        "except KeyboardInterrupt: signal.raise_signal(15); print(interrupts.exit_status())"
    )
    assert child.stdout == "143\n"


def test_terminating_a_forked_helper_leaves_the_program_running():
    child = python(
        "import multiprocessing, time; from civreader import interrupts\n"
        "interrupts.PATIENCE_SECONDS[15] = 0.1; interrupts.insist_on_signals()\n"
        "helper = multiprocessing.get_context('fork').Process(target=time.sleep, args=(60,))\n"
        "helper.start(); helper.terminate(); helper.join(); time.sleep(0.3); print(helper.exitcode)"
    )
    assert (child.returncode, child.stdout) == (0, "-15\n")


def test_only_the_reader_of_the_output_may_break_a_pipe(monkeypatch, capsys):
    reader, writer = os.pipe()
    os.close(reader)
    assert subprocess.run([*PROGRAM, "play", "--agent=builtin", "--turns=1"], stdout=writer).returncode == 0
    os.close(writer)
    monkeypatch.setattr(cli, "_run", Mock(side_effect=BrokenPipeError("to a helper")))
    assert cli.main([]) == 2 and "to a helper" in capsys.readouterr().err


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
