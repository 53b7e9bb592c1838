"""`civreader arena` on real games."""

import importlib.util
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
from arena_kit import (
    HERE,
    command,
    digests,
    environment,
    finish,
    recorded,
    running,
    untimed,
    wait_for,
    waiting,
)

from civreader.arena.cluster import Cluster
from civreader.arena.plan import Plan
from civreader.arena.pool import Pool
from civreader.arena.run import run
from civreader.cli import main
from civreader.engine import Game, data_folder
from civreader.engine.data import built_engines
from civreader.errors import InputError
from civreader.match import Match, play
from civreader.settings import GameSettings

needs_ray = pytest.mark.skipif(not importlib.util.find_spec("ray"), reason="needs the ray extra")


@pytest.fixture(scope="module")
def flags(tmp_path_factory):
    save = tmp_path_factory.mktemp("save") / "début.sav"
    Game.new(seed=1).save(save)
    return [
        "--agents",
        "arena_kit:Gated",
        "--games",
        4,
        "--turns",
        3,
        "--load",
        save,
        "--set=disasters=5",
        "--out",
        "out",
        "--records",
        "--json",
    ]


@pytest.fixture(scope="module")
def reference(tmp_path_factory, flags):
    """The report and the digests of one job that nothing interrupts."""
    folder = tmp_path_factory.mktemp("reference")
    with command(folder, *flags, "--jobs", 1) as process:
        report = finish(process)
    assert (report["agents"]["arena_kit:Gated"]["games"], report["failures"]) == (4, [])
    assert len({digest for _, _, digest in digests(folder / "out")}) == 4
    assert json.loads((folder / "out" / "report.json").read_text()) == report
    return untimed(report), digests(folder / "out")


def test_two_jobs_survive_ctrl_c_and_kill_9_and_end_as_one_job_does(tmp_path, flags, reference, capsys):
    out, gate = tmp_path / "out", tmp_path / "gate"
    gate.touch()
    with command(tmp_path, *flags, "--jobs", 2) as process:
        workers = waiting(process, tmp_path, 2)
        assert main(["arena", "--agents=random", "--games=1", f"--out={out}"]) == 2
        assert "another arena is writing" in capsys.readouterr().err
        os.killpg(process.pid, signal.SIGINT)
        _, errors = process.communicate(timeout=2)
        assert process.returncode == 130 and "Traceback" not in errors
        assert not any(map(running, workers))
    kept = (out / "games.jsonl").read_bytes()
    assert digests(out) == reference[1][:2]

    with command(tmp_path, *flags, "--jobs", 1) as process:
        workers = waiting(process, tmp_path, 3)
        process.kill()
        wait_for(lambda: not any(map(running, workers)), 2)
    (out / "games.jsonl").write_bytes(kept + kept[:50])

    gate.unlink()
    with command(tmp_path, *flags, "--jobs", 2) as process:
        assert (untimed(finish(process)), digests(out)) == reference
    assert (out / "games.jsonl").read_bytes().startswith(kept)


def test_sigterm_ends_the_processes_that_an_agent_started(tmp_path):
    (tmp_path / "gate").touch()
    flags = ["--agents=arena_kit:Parent", "--games=1", "--first-seed=100002", "--out=out"]
    with command(tmp_path, *flags) as process:
        waiting(process, tmp_path, 1)
        process.terminate()
        assert process.wait(10) == 143
        wait_for(lambda: not running(int((tmp_path / "child").read_text())), 10)


def test_a_used_worker_plays_the_same_game_as_this_process(tmp_path):
    plan = Plan(agents=["random"], games=2, game=GameSettings(turns=4))
    run(plan, tmp_path, Pool(1))
    match = Match(agent="random", seed=100_001, game=plan.game, search=plan.search)
    result = play(match, *match.start())
    last = recorded(tmp_path)[-1]
    assert (last["digest"], last["settings"]) == (result.digest, result.settings)


def test_games_that_raise_die_or_hang_are_recorded_and_the_rest_go_on(tmp_path):
    plan = Plan(agents=["arena_kit:Unruly"], games=4, game=GameSettings(turns=2))
    run(plan, tmp_path, Pool(2, turn_timeout=3))
    games = sorted(recorded(tmp_path), key=lambda game: game["seed"])
    assert [game["outcome"] for game in games] == ["failed"] * 3 + ["undecided"]
    assert [game["error"].partition(":")[0] for game in games[:3]] == ["KeyError", "crashed", "hung"]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"--agents": "nobody"}, "nobody"),
        ({"--agents": "random,random"}, "random is given twice"),
        ({"--agents": "random,"}, "list of names"),
        ({"--games": "100000", "--rollouts": "1,2"}, "200,000 games in all"),
        ({"--games": "0"}, "games must be"),
        ({"--first-seed": "2147483647"}, "first seed must be"),
        ({"--jobs": "0"}, "jobs must be"),
        ({"--depth": "0"}, "depth must be"),
        ({"--rollouts": "100,many"}, "100,many"),
        ({"--rollouts": "100,0"}, "rollouts must be"),
        ({"--retriever": "bm25,oracle"}, "unknown retriever 'oracle'"),
        ({"--turn-timeout": "nan"}, "turn timeout"),
        ({"--manual": "absent.txt"}, "absent.txt: no such file"),
        ({"--load": __file__}, "test_command.py"),
        ({"--ray": "127.0.0.1"}, "HOST:PORT"),
    ],
)
def test_bad_settings_are_refused_up_front(tmp_path, capsys, options, reason):
    given = {
        "--agents": "arena_kit:Idle",
        "--games": "2",
        "--jobs": "1",
        "--out": str(tmp_path / "out"),
    } | options
    assert main(["arena", *(word for option in given.items() for word in option)]) == 2
    assert reason in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_an_unreachable_ray_address_is_refused(tmp_path, capsys):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        assert main(["arena", "--agents=random", "--games=1", f"--out={tmp_path}", f"--ray={address}"]) == 2
    assert f"cannot reach a Ray cluster at {address}" in capsys.readouterr().err


def test_a_server_that_is_not_ray_is_refused():
    with HTTPServer(("127.0.0.1", 0), BaseHTTPRequestHandler) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        with pytest.raises(InputError, match="not Ray's head"), Cluster(f"127.0.0.1:{server.server_port}"):
            pass


@pytest.fixture
def cluster(tmp_path):
    # Ray keeps its sockets in this folder, whose path must therefore be short.
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        subprocess.Popen(
            [sys.executable, HERE / "loopback_ray.py", scratch],
            env=environment(tmp_path),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        ) as process,
    ):
        address = process.stdout.readline().strip()
        assert address.startswith("127.0.0.1:")
        yield address


@needs_ray
def test_ray_plays_the_same_games_though_a_worker_is_killed(tmp_path, flags, reference, cluster):
    gate, save = tmp_path / "gate", Path(flags[flags.index("--load") + 1])
    # The nodes run in another folder, so this path means nothing to them.
    (tmp_path / "copy.sav").write_bytes(save.read_bytes())
    flags = ["copy.sav" if flag == save else flag for flag in flags]
    gate.touch()
    with command(tmp_path, *flags, "--ray", cluster) as process:
        workers = waiting(process, tmp_path, 2)
        gate.unlink()
        for ray_worker in workers.values():
            os.kill(ray_worker, signal.SIGKILL)
        assert (untimed(finish(process)), digests(tmp_path / "out")) == reference
    assert not any(map(running, workers))
    assert main(["replay", str(tmp_path / "out" / recorded(tmp_path / "out")[-1]["record"]), "--verify"]) == 0


@needs_ray
@pytest.mark.parametrize(
    "options",
    [
        [
            "--versus",
            "--agents=builtin,best[manual=tips.txt,instruct=Never build Warriors]",
            "--players=3",
            f"--engine={max(built_engines())}",
        ],
        ["--agents=best", "--ruleset=civ2,./mine", "--instruct=Research Monarchy", "--map-size=1"],
        ["--agents=text", "--scenario=variant", "--variant-manual=true,swapped"],
    ],
)
def test_ray_plays_each_kind_of_arena_as_one_machine_does(tmp_path, cluster, options):
    (tmp_path / "tips.txt").write_text("Build a Temple in every city.")
    shutil.copytree(data_folder() / "classic", tmp_path / "mine")
    flags = [*options, "--games=1", "--turns=6", "--rollouts=12", "--json"]
    for out, where in ("here", "--jobs=1"), ("there", f"--ray={cluster}"):
        with command(tmp_path, *flags, "--out", out, where) as process:
            assert finish(process)["failures"] == []
    assert digests(tmp_path / "there") == digests(tmp_path / "here") != []
