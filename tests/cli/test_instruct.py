"""Instructions reach `best` from every command, and a game's summary says what became of advice."""

import json
from pathlib import Path

import pytest

import civreader
from civreader import Game, InputError, Orders
from civreader.arena.plan import Plan
from civreader.cli import main
from civreader.variants.deal import deal

QUICK = ["--rollouts", "1", "--turns", "20"]
WARRIORS, BANS = "Build Warriors", "Never build Barracks, and do not explore"


class Deaf:
    def act(self, game):
        return Orders.new()


class Listening(Deaf):
    def __init__(self, settings):
        self.told = settings.instructions


def output(capfd, *arguments):
    assert main([*map(str, arguments), "--json"]) == 0
    return json.loads(capfd.readouterr().out)


def test_play_obeys_and_its_record_says_so_and_verifies(tmp_path, capfd):
    told = ["--instruct", WARRIORS, "--instruct", BANS]
    result = output(capfd, "play", "--agent", "best", *QUICK, *told, "--out", tmp_path)
    assert result["settings"]["instructions"] == [WARRIORS, BANS]
    assert result["built"].keys() == {"Warriors"}
    header = json.loads((tmp_path / "record.jsonl").read_bytes().splitlines()[0])
    assert header["settings"]["instructions"] == [WARRIORS, BANS]
    assert main(["replay", str(tmp_path / "record.jsonl"), "--verify"]) == 0


@pytest.mark.parametrize(
    "command",
    [
        ["play", "--out", "made", "--agent"],
        ["arena", "--games", "500", "--out", "made", "--agents"],
        ["host", "--port", "0", "--agent"],
        ["demonstrations", "--out", "made", "--agent"],
    ],
    ids=lambda command: command[0],
)
@pytest.mark.parametrize(
    ("agent", "texts", "cause"),
    [
        ("best", ["Polish the moon"], "not understood"),
        ("best", [WARRIORS, "Never build Warriors"], "contradict"),
        ("best", [" "], "is a sentence"),
        ("scripted", [WARRIORS], "cannot obey"),
    ],
)
def test_a_refusal_leaves_no_file(tmp_path, monkeypatch, capfd, ctrl_c, command, agent, texts, cause):
    monkeypatch.chdir(tmp_path)
    assert main([*command, agent, *(f"--instruct={text}" for text in texts)]) == 2
    printed = capfd.readouterr()
    assert printed.out == "" and printed.err.count(cause) == 1 and not any(Path().iterdir())


def test_an_arena_refuses_a_rival_whom_only_its_first_game_has(tmp_path, capfd):
    rival = Game.new(seed=1).world().players[1].name.decode()
    flags = ["--agents=best", "--games=2", "--first-seed=1", f"--out={tmp_path / 'out'}"]
    assert main(["arena", *flags, "--instruct", f"Make peace with {rival}"]) == 2
    assert "with seed 2" in capfd.readouterr().err and not (tmp_path / "out").exists()


@pytest.mark.parametrize("given", [WARRIORS, [WARRIORS], (WARRIORS,)])
def test_python_takes_one_instruction_or_several(given):
    assert civreader.agent("best", instructions=given).settings.instructions == (WARRIORS,)
    assert civreader.agent(f"{__name__}:Listening", instructions=given).told == (WARRIORS,)
    for name in ("text", "builtin", f"{__name__}:Deaf"):
        with pytest.raises(InputError, match="cannot obey"):
            civreader.agent(name, instructions=given)


@pytest.mark.parametrize("given", [3, [3], b"Build Warriors", "Build \udcff", [[WARRIORS]]])
def test_python_refuses_what_is_not_text(given):
    with pytest.raises(InputError, match="is a sentence"):
        civreader.agent("best", instructions=given)


def test_an_entry_adds_its_own_instructions_which_may_have_commas():
    entry = f"best[instruct={BANS},rollouts=3, instruct='Research Pottery']"
    plan = Plan(agents=[entry], games=1, search=civreader.agent("best", instructions=WARRIORS).settings)
    search = plan.search_of(plan.entries[0])
    assert (search.instructions, search.rollouts) == ((WARRIORS, BANS, "Research Pottery"), 3)


def test_each_side_of_a_versus_obeys_its_own_and_a_folder_keeps_to_the_shared(tmp_path, capfd):
    told = f"best[instruct={WARRIORS}]"
    flags = ["arena", "--versus", f"--agents=best,{told}", "--games=1", "--jobs=1", *QUICK, "--out", tmp_path]
    output(capfd, *flags, "--instruct", BANS)
    lines = [json.loads(line) for line in (tmp_path / "games.jsonl").read_bytes().splitlines()]
    for side in (*lines, *(line["rival"] for line in lines)):
        assert side["settings"]["instructions"] == [BANS, WARRIORS][: 1 + (side["agent"] == told)]
        assert (side["built"].keys() == {"Warriors"}) == (side["agent"] == told)
        assert side["advice"] == {"adopted": [], "rejected": []}
    assert main(list(map(str, flags))) == 2
    assert "instructions" in capfd.readouterr().err
    assert output(capfd, *flags, "--instruct", BANS)["settings"]["instructions"] == [BANS]


def test_a_summary_lists_the_advice_adopted_and_the_manuals_that_was_rejected(tmp_path, capfd):
    good = f"Build {deal(1).truth()['attacker']}."
    (manual := tmp_path / "tips.txt").write_text(f"{good}\n\nDo not found cities.\n\nNever attack.")
    flags = ["play", "--agent", "best", "--scenario", "variant", "--seed", "1", "--turns", "30"]
    flags += ["--rollouts", "200", "--manual", manual]
    advice = output(capfd, *flags)["advice"]
    assert good in [one["sentence"] for one in advice["adopted"]]
    assert "Never attack." in [one["sentence"] for one in advice["rejected"]]
    assert all(one["turns"] == [] and one["rollouts"] > 0 for one in advice["rejected"])
    assert all(one["turns"][0][0] in one["tested"] for one in advice["adopted"])
    assert main(list(map(str, flags))) == 0
    text = capfd.readouterr().out
    adopted, rejected = text.split("tested and rejected")
    assert all(f"{one['gain']:+.1f}  {one['directive']}" in adopted for one in advice["adopted"])
    assert all(one["sentence"] in rejected for one in advice["rejected"])


def test_play_says_first_how_it_understood(capfd):
    assert (
        main(["play", "--agent", "best", "--rollouts", "1", "--turns", "1", "--instruct", "Lower taxes"]) == 0
    )
    assert "Understood: Set the tax rate to 0%." in capfd.readouterr().err
