"""`civreader replay`, and the commands that make records."""

import json
import shutil
import subprocess
import sys
from contextlib import ExitStack
from unittest.mock import Mock

import pytest
from replay_kit import edited

from civreader import Game
from civreader.cli import main
from civreader.cli.play import play_match
from civreader.match import Match
from civreader.replay.page import is_page
from civreader.replay.record import Aim, read
from civreader.settings import GameSettings, SearchSettings


def play(agent, out):
    return main(["play", f"--agent=replay_kit:{agent}", "--turns=4", "--seed=1", f"--out={out}", "--json"])


def test_play_leaves_a_page_and_a_record_that_verifies(tmp_path, capsys):
    assert play("Raider", tmp_path) == 0
    digest = json.loads(capsys.readouterr().out)["digest"]
    assert is_page(tmp_path / "replay.html")
    assert main(["replay", str(tmp_path / "record.jsonl"), "--verify", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {
        "turns": 4,
        "outcome": "undecided",
        "digest": digest,
        "verified": True,
        "page": None,
    }


def test_a_plan_is_recorded_when_it_changes_and_shown_while_playing(tmp_path, capsys):
    search = SearchSettings(rollouts=1, instructions=("build barracks",))
    match = Match(agent="best", seed=1, game=GameSettings(turns=10), search=search)
    with ExitStack() as files:
        play_match(match, tmp_path, files)
    game = read(tmp_path / "record.jsonl")
    assert [turn.plan for turn in game.turns] == [(Aim("Build Barracks.", instructed=True),), *[None] * 9]
    followed = {
        (why.order.split()[-1], why.directive, game.sentences[why.sentence].text)
        for turn in game.turns
        for why in turn.reasons
        if why.influence == "followed"
    }
    assert ("Barracks", "Build Barracks.", "build barracks") in followed
    assert "Plan: Build Barracks." in capsys.readouterr().err


def test_a_win_verifies_in_another_process_without_its_save_or_numba(conquest, tmp_path):
    code = "import sys; from civreader.cli import main; sys.exit(main() or 'numba' in sys.modules)"
    command = [sys.executable, "-c", code, "replay", conquest, "-o", "é b.html"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "Verified: win" in done.stdout and is_page(tmp_path / "é b.html")


def test_an_interrupted_game_replays_but_proves_nothing(tmp_path, capsys):
    with pytest.raises(SystemExit, match="130"):
        sys.exit(play("Quitter", tmp_path))
    assert main(["replay", str(tmp_path / "record.jsonl")]) == 0
    assert is_page(tmp_path / "replay.html") and "stops after 2 turns" in capsys.readouterr().err
    assert main(["replay", str(tmp_path / "record.jsonl"), "--verify"]) == 1


def test_an_agent_that_cheats_gets_no_result_and_no_page(tmp_path, capsys):
    assert play("Cheat", tmp_path) == 1
    printed = capsys.readouterr()
    assert printed.out == "" and "changed the real game" in printed.err
    assert not (tmp_path / "replay.html").exists()
    assert Game.load(tmp_path / "final.sav").world().players[0].gold == 50


def test_the_page_of_play_is_that_of_its_record_without_a_second_game(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.delattr("civreader.replay.playback.start")
        assert play("Raider", tmp_path) == 0
    assert main(["replay", str(tmp_path / "record.jsonl"), "-o", str(tmp_path / "again.html")]) == 0
    assert (tmp_path / "replay.html").read_bytes() == (tmp_path / "again.html").read_bytes()


def test_ctrl_c_while_the_page_is_written_loses_only_the_page(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("civreader.replay.page.publish", Mock(side_effect=KeyboardInterrupt))
    assert play("Raider", tmp_path) == 130
    assert json.loads(capsys.readouterr().out)["digest"] == read(tmp_path / "record.jsonl").ending.digest
    assert Game.load(tmp_path / "final.sav").turn == 5


def test_only_an_earlier_page_is_replaced(sample, tmp_path, capsys):
    copy = shutil.copy(sample, tmp_path / "game.jsonl")
    for verb in ("Wrote", "Replaced"):
        assert main(["replay", str(copy)]) == 0
        assert f"{verb} {tmp_path / 'game.html'}" in capsys.readouterr().out
    for taken in (copy, tmp_path):
        assert main(["replay", str(copy), "-o", str(taken)]) == 2
        assert "not a replay page" in capsys.readouterr().err
    assert copy.read_bytes() == sample.read_bytes()


def test_a_newer_record_is_bad_input(sample, tmp_path, capsys):
    newer = edited(sample, tmp_path / "record", lambda lines: lines[0].update(version=4))
    assert main(["replay", str(newer), "--verify"]) == 2
    assert "upgrade civreader" in capsys.readouterr().err


def test_the_arena_keeps_records_on_request(tmp_path):
    flags = ["arena", "--agents=replay_kit:Raider", "--turns=2", "--jobs=1", f"--out={tmp_path}"]
    assert main([*flags, "--games=2", "--records"]) == 0
    games = [json.loads(line) for line in (tmp_path / "games.jsonl").read_text().splitlines()]
    assert games[1]["record"] == "records/replay_kit.Raider+learned@500-100001.jsonl"
    for game in games:
        record = read(tmp_path / game["record"])
        assert record.ending.digest == game["digest"] and record.turns[0].reasons
        assert main(["replay", str(tmp_path / game["record"]), "--verify"]) == 0
