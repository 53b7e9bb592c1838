"""What the arena's tests share: made-up games, tasks and agents that misbehave, and the command itself."""

import ctypes
import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from civreader.arena.folder import Folder
from civreader.arena.plan import Plan
from civreader.errors import InputError

HERE = Path(__file__).parent


def line(agent, seed, outcome="undecided", *, score=10, turns=2, rollouts=500, **changes):
    """A line of `games.jsonl` in which the opponent always scores 10."""
    return {
        "agent": agent,
        "seed": seed,
        "outcome": outcome,
        "turns": turns,
        "score": score,
        "opponent_score": 10,
        "rank": 1 + (score < 10),
        "continents": 1,
        "simulated_turns": 0,
        "search_seconds": 1.0,
        "digest": f"{agent}{seed}",
        "scores": [[score, 10]] * turns,
        "engine": "3.0",
        "standings": [],
        "built": {},
        "researched": [],
        "settings": {"rollouts": rollouts, "retriever": "learned", "engine": "3.0", "sight": "full"},
    } | changes


def record(out, lines, plan=None):
    agents = list(dict.fromkeys(game["agent"] for game in lines))
    with Folder(out, plan or Plan(agents=agents, games=1)) as folder:
        folder.begin()
        for game in lines:
            folder.append(game)
    return out


def recorded(out):
    return [json.loads(text) for text in (out / "games.jsonl").read_text().splitlines()]


def digests(out):
    return sorted((game["agent"], game["seed"], game["digest"]) for game in recorded(out))


def hang():
    """Sleep without letting go of Python's lock, as a loop in compiled code would."""
    ctypes.PyDLL(None).sleep(600)


def obey(order, alive):
    """A task that does as it is told, and returns its process's id if it lives."""
    match order:
        case "raise":
            raise KeyError("boom")
        case "refuse":
            raise InputError("no such thing")
        case "die":
            os.kill(os.getpid(), signal.SIGKILL)
        case "exit":
            sys.exit(3)
        case "hang":
            alive()
            hang()
        case "print":
            print("chatter")
        case "plod":
            for _ in range(8):
                time.sleep(0.2)
                alive()
    return os.getpid()


class Idle:
    def __init__(self, *, seed):
        self.seed, self.turns = seed, 0

    def act(self, game):
        from civreader.world import Orders

        self.turns += 1
        return Orders.new()


class Gated(Idle):
    """From seed 100,002, hangs in mid-game if the test's folder has the file `gate`.

    It first writes its parent's id to the file `waiting.PID`.
    """

    def act(self, game):
        folder = Path(os.environ["ARENA_TEST_FOLDER"])
        if self.seed >= 100_002 and self.turns and (folder / "gate").exists():
            note = folder / f"note.{os.getpid()}"
            note.write_text(str(os.getppid()))
            note.rename(folder / f"waiting.{os.getpid()}")
            hang()
        return super().act(game)


class Parent(Gated):
    """Starts a process of its own, and writes its id to the file `child`."""

    def act(self, game):
        if self.turns:
            self.child = subprocess.Popen(["sleep", "600"])
            Path(os.environ["ARENA_TEST_FOLDER"], "child").write_text(str(self.child.pid))
        return super().act(game)


class Unruly(Idle):
    """Fails in a different way on each of the first three seeds."""

    def act(self, game):
        obey({100_000: "raise", 100_001: "die", 100_002: "hang"}.get(self.seed), lambda: None)
        return super().act(game)


def environment(folder):
    path = os.pathsep.join([str(HERE), *filter(None, [os.environ.get("PYTHONPATH")])])
    return os.environ | {"PYTHONPATH": path, "ARENA_TEST_FOLDER": str(folder), "RAY_USAGE_STATS_ENABLED": "0"}


@contextmanager
def command(folder, *arguments):
    """`civreader arena`, running in `folder` and in a process group of its own, as a shell would start it."""
    with subprocess.Popen(
        [sys.executable, "-m", "civreader", "arena", *map(str, arguments)],
        cwd=folder,
        env=environment(folder),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # A test run in the background would pass on its deafness to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def finish(process):
    """The report that a command prints, once it has succeeded."""
    output, errors = process.communicate(timeout=300)
    assert process.returncode == 0, errors
    return json.loads(output)


def untimed(report):
    agents = {name: row | {"seconds_per_turn": None} for name, row in report["agents"].items()}
    return report | {"agents": agents}


def wait_for(condition, seconds=300):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.05)
    return value


def waiting(process, folder, count):
    """The id of each worker's parent, by the worker's, once `count` of them wait at the gate."""
    wait_for(lambda: process.poll() is not None or len(list(folder.glob("waiting.*"))) >= count)
    assert process.poll() is None, process.communicate()
    return {int(file.suffix[1:]): int(file.read_text()) for file in folder.glob("waiting.*")}


def running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False
