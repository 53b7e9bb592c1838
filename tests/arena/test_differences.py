"""The same seeds under two rulesets."""

import json
import re
from pathlib import Path

import pytest
from arena_kit import line, record, recorded
from scipy import stats

from civreader.arena.folder import read
from civreader.arena.plan import Plan, labels
from civreader.arena.report import summarise
from civreader.cli import main
from civreader.errors import InputError
from civreader.settings import GameSettings


def under(ruleset, seed, agent="a", **changes):
    entry = {"rollouts": 500, "retriever": "learned", "variation": {"ruleset": ruleset}}
    return line(agent, seed, entry=entry, **changes)


def test_worked_differences_use_the_seeds_that_both_finished(tmp_path):
    games = [under("classic", seed, built={"Ship": 2 * seed}, researched=["Sails"]) for seed in (1, 2, 3)]
    games += [under("civ2", seed, built={"Ship": 1, "Wall": 1}) for seed in (1, 2)]
    games += [under("civ2", 3, outcome="failed", error="boom"), under("civ2", 1, "b", built={"Ship": 9})]
    plan = Plan(agents=["a", "b"], games=3, listed={"ruleset": ["classic", "civ2"]})
    report = summarise(read(record(tmp_path, games, plan)))
    ship, _, _ = rows = report["differences"]
    assert [(row["kind"], row["name"], row["mean_a"], row["mean_b"]) for row in rows] == [
        ("built", "Ship", 3, 1),
        ("built", "Wall", 0, 1),
        ("researched", "Sails", 1, 0),
    ]
    assert (ship["a"], ship["b"], ship["games"], ship["difference"]) == ("a/classic", "a/civ2", 2, 2)
    assert ship["interval"] == pytest.approx(tuple(stats.ttest_rel([2, 4], [1, 1]).confidence_interval()))
    assert report["settings"]["ruleset"] == ["classic", "civ2"]


def test_variants_have_no_differences_since_each_has_its_own_names(tmp_path):
    manuals, entry = ["true", "none"], {"rollouts": 500, "retriever": "learned"}
    games = [
        line("a", 1, entry=entry | {"variation": {"variant_manual": manual}}, built={manual: 1})
        for manual in manuals
    ]
    game = GameSettings(scenario="variant")
    plan = Plan(agents=["a"], games=1, game=game, listed={"variant_manual": manuals})
    report = summarise(read(record(tmp_path, games, plan)))
    assert len(report["pairs"]) == 1 and report["differences"] == []


def test_any_game_setting_can_be_listed_and_is_checked():
    plan = Plan(agents=["a"], games=1, listed={"ruleset": ["civ2", "my/civ2/"], "opponent": ["easy", "hard"]})
    names = labels(plan.entries)
    assert list(names.values()) == ["a/civ2/easy", "a/civ2/hard", "a/civ2#2/easy", "a/civ2#2/hard"]
    last = plan.game_of(plan.entries[-1].variation)
    assert (last.ruleset, last.opponent) == ("my/civ2/", "hard")
    with pytest.raises(InputError, match="unknown opponent"):
        Plan(agents=["a"], games=1, listed={"opponent": ["easy", "nonesuch"]})


def cheaply(found):
    return "build_cost = 1" if found[1] == "build" else "pop_cost = 0"


def test_cheaper_units_get_built_more(tmp_path, edited_ruleset, capsys):
    cheap = edited_ruleset(units=lambda text: re.sub(r"(?m)^(build|pop)_cost *= *\d+", cheaply, text))
    out = tmp_path / "out"
    flags = ["arena", "--agents=builtin", "--games=1", "--turns=8", "--jobs=1", "--records", f"--out={out}"]
    assert main([*flags, f"--ruleset=classic,{cheap}", "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    largest = report["differences"][0]
    assert (largest["a"], largest["b"], largest["kind"]) == ("builtin/classic", "builtin/edited", "built")
    assert largest["difference"] < -1 and len(report["pairs"]) == 1 and (out / "differences.csv").is_file()
    assert len({game["record"] for game in recorded(out)}) == 2
    assert main(["arena", "report", str(out), "--markdown"]) == 0
    assert f"| {largest['name']} |" in capsys.readouterr().out

    with Path(cheap, "units.ruleset").open("a") as file:
        file.write("; changed\n")
    for ruleset, cause in ((f"classic,{cheap}", "ruleset edited is another"), ("classic", "listed")):
        assert main([*flags, f"--ruleset={ruleset}"]) == 2
        assert cause in capsys.readouterr().err
