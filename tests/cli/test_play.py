import json
import subprocess
import sys

import pytest

from civreader import Game
from civreader.cli import main
from civreader.retrieval import LearnedRelevance

SHORT = ["--turns", "3", "--rollouts", "40", "--depth", "5"]


def test_play_gives_one_json_value_and_keeps_the_game(tmp_path, capfd):
    assert main(["play", "--seed", "1", *SHORT, "--out", str(tmp_path), "--json"]) == 0
    result = json.loads(capfd.readouterr().out)
    assert (result["outcome"], result["turns"], result["simulated_turns"]) == ("undecided", 3, 3 * 40 * 5)
    assert result["settings"]["sight"] == "full"
    assert Game.load(tmp_path / "final.sav").turn == Game.new(seed=1).turn + 3
    assert any(LearnedRelevance.load(tmp_path / "relevance.json").words.values())
    assert main(["play", *SHORT, "--out", str(tmp_path)]) == 2
    assert "already holds" in capfd.readouterr().err


@pytest.mark.parametrize(("agent", "said"), [("linear", "Searched 600 turns in"), ("scripted", "Decided in")])
def test_play_counts_simulated_turns_only_if_the_agent_does(capfd, agent, said):
    assert main(["play", "--agent", agent, *SHORT]) == 0
    assert said in capfd.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["play", "--load", "{}/missing.sav"], "missing.sav"),
        (["play", "--load", "{}/empty"], "empty"),
        (["play", "--load", "{}/junk"], "junk"),
        (["play", "--manual", "{}/empty"], "empty"),
        (["play", "--ruleset", "chess"], "chess"),
        (["play", "--agent", "nobody"], "nobody"),
        (["play", "--rollouts", "0"], "rollouts"),
        (["play", "--depth", "-1"], "depth"),
        (["play", "--turns", "ten"], "turns"),
        (["play", "--seed", "-1"], "seed"),
        (["play", "--threads", "0"], "threads"),
        (["bench", "--rollouts", "0"], "rollouts"),
        (["fidelity", "--games", "0"], "games"),
        (["fidelity", "--plans", "1"], "plans"),
        (["fit", "--out", "{}/habits.npz", "--turns", "0"], "turns"),
        (["fit", "--out", "{}/habits.npz", "--large", "--ruleset", "civ2"], "no --ruleset"),
        (["language", "--off-topic", "{}/empty"], "empty"),
    ],
)
def test_bad_input_exits_2_and_names_the_cause(tmp_path, capfd, arguments, cause):
    (tmp_path / "empty").touch()
    (tmp_path / "junk").write_text("junk")
    assert main([argument.format(tmp_path) for argument in arguments]) == 2
    printed = capfd.readouterr()
    assert printed.out == "" and cause in printed.err


def test_help_does_not_load_the_compiler():
    code = "import sys, civreader.cli as c; c.main(['play', '--help']); assert 'numba' not in sys.modules"
    assert "--rollouts" in subprocess.check_output([sys.executable, "-c", code], text=True)
