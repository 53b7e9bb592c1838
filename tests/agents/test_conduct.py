"""Users' agents that end the program, tamper with the game, or have attributes named like ours."""

import json
import sys

import pytest

import civreader
from civreader.cli import main

AGENTS = """
import sys
import numpy
from civreader import Orders

class Idle:
    def act(self, game):
        self.think(game)
        return Orders.new()

    def think(self, game):
        pass

class Exits(Idle):
    def think(self, game):
        sys.exit(0)

class ExitsAtBirth(Idle):
    def __init__(self):
        sys.exit()

class BreaksAPipe(Idle):
    def think(self, game):
        raise BrokenPipeError

class Steps(Idle):
    def think(self, game):
        game.step()

class Rerolls(Idle):
    def think(self, game):
        game.restore(game.clone(seed=5).snapshot())

class LooksAhead(Idle):
    def think(self, game):
        mark = game.snapshot()
        game.step()
        game.restore(mark)

class HasValues(Idle):
    relevance, reasons, simulated_turns = 0.5, ["because"], numpy.int64(7)

class HasMethods(Idle):
    def relevance(self, sentence): ...
    def reasons(self): return ["because"]
    def simulated_turns(self): ...
"""


@pytest.fixture(autouse=True)
def agents(tmp_path, monkeypatch):
    (tmp_path / "users_agents.py").write_text(AGENTS)
    (tmp_path / "users_script.py").write_text("import sys; sys.exit(0)")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "users_agents", raising=False)


@pytest.mark.parametrize(
    ("agent", "cause"),
    [
        ("users_agents:Exits", "called sys.exit(0) (users_agents.py, line 16)"),
        ("users_agents:ExitsAtBirth", "called sys.exit"),
        ("users_script:Agent", "called sys.exit(0) (users_script.py"),
        ("users_agents:BreaksAPipe", "BrokenPipeError"),
        ("users_agents:Steps", "changed the real game"),
        ("users_agents:Rerolls", "changed the real game"),
    ],
)
def test_an_agent_that_breaks_off_or_tampers_fails_the_game(capsys, agent, cause):
    assert main(["play", f"--agent={agent}", "--turns=2", "--json"]) == 1
    printed = capsys.readouterr()
    assert printed.out == "" and cause in printed.err


@pytest.mark.parametrize(("agent", "simulated"), [("HasValues", 7), ("HasMethods", 0), ("LooksAhead", 0)])
def test_only_act_is_asked_of_an_agent(tmp_path, capsys, agent, simulated):
    out = tmp_path / "out"
    assert main(["play", f"--agent=users_agents:{agent}", "--turns=2", f"--out={out}", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["simulated_turns"] == simulated
    assert sorted(file.name for file in out.iterdir()) == ["final.sav", "record.jsonl", "replay.html"]


def test_the_arena_fails_the_game_of_an_agent_that_steps_it(tmp_path, capsys):
    flags = ["--agents=users_agents:Steps", "--games=1", "--turns=2", f"--out={tmp_path / 'out'}", "--json"]
    assert main(["arena", *flags]) == 0
    [failure] = json.loads(capsys.readouterr().out)["failures"]
    assert failure["error"].startswith("the agent changed the real game")


def test_an_unknown_option_is_named_with_those_that_exist():
    with pytest.raises(civreader.InputError, match=r"'rollout'.*rollouts, depth"):
        civreader.agent("text", seed=1, rollout=100)
