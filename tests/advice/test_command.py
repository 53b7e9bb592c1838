"""`civreader advise`, from a file to its output."""

import json
import os
import re
from pathlib import Path
from types import SimpleNamespace

import pytest

from civreader import Game
from civreader.advice import watching
from civreader.advice.hindsight import Ending, compare
from civreader.cli import main
from civreader.engine import data_folder
from civreader.engine.access import save_text
from civreader.replay.page import is_page

QUICK = ["--rollouts", "8", "--depth", "2"]
PAPER_START = Path(__file__).parents[3] / "shared/data/paper-start/small_5_5.sav"


class StopWatching(BaseException):
    pass


@pytest.fixture(scope="module")
def text():
    return save_text(Game.new(seed=2))


def advised(capsys, save, *options):
    assert main(["advise", str(save), *QUICK, "--json", *map(str, options)]) == 0
    return json.loads(capsys.readouterr().out)


def test_a_packed_save_of_another_ruleset_is_advised_for_the_player_named(tmp_path, capsys):
    game, save = Game.new(seed=2, ruleset="civ2civ3"), tmp_path / "mine.sav.xz"
    game.save(save)
    world, before = game.world(), save.read_bytes()
    advice = advised(capsys, save, "--player", world.players[1].name.decode(), "--html", tmp_path / "a.html")
    units = world.units[: world.status.unit_count]
    assert sorted(one["id"] for one in advice[2:]) == units["id"][units["owner"] == 1].tolist()
    assert [one["actor"] for one in advice[:2]] == ["research", "government"]
    assert all(one["order"] and one["sentence"] and 0 <= one["value"] <= 1 for one in advice)
    assert save.read_bytes() == before and is_page(tmp_path / "a.html")


def test_the_text_quotes_the_manual_given_and_passes_on_no_control_codes(tmp_path, capsys, text):
    save, manual = tmp_path / "mine.sav", tmp_path / "manual.txt"
    save.write_bytes(re.sub(rb'(\[player0\].*?\nname=")[^"]*', b"\\1[b]Ann\x1bc", text, count=1, flags=re.S))
    manual.write_text("Research new technology all the time.\n")
    assert main(["advise", str(save), *QUICK, "--manual", str(manual), "--retriever", "tfidf", "--all"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[0] == "Advice for [b]Ann c on turn 1"
    assert (
        lines[3].startswith("  Research: ") and lines[4].strip() == "“Research new technology all the time.”"
    )
    assert sum(bool(re.match(r"  \w+ on \w+ \(\d+, \d+\): ", line)) for line in lines) == 5


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (rb'version=40\n(.*?)revision="[^"]*"', rb'version=70\n\1revision="3.3.0"', "newer Freeciv (3.3.0)"),
        (rb'rulesetdir="classic"', b'rulesetdir="ancients"', "its ruleset, 'ancients'"),
        (rb"\[savefile\]", b"", "not a Freeciv save"),
    ],
)
def test_a_save_that_cannot_be_read_is_refused_by_name(tmp_path, capsys, text, old, new, cause):
    (tmp_path / "a.sav").write_bytes(re.sub(old, new, text, flags=re.S))
    assert main(["advise", str(tmp_path / "a.sav"), "--html", str(tmp_path / "a.html")]) == 2
    out, err = capsys.readouterr()
    assert cause in err and not out and not (tmp_path / "a.html").exists()


def test_the_page_replaces_no_file(tmp_path, capsys, text):
    (save := tmp_path / "a.sav").write_bytes(text)
    assert main(["advise", str(save), "--html", str(save)]) == 2
    assert "exists already" in capsys.readouterr().err and save.read_bytes() == text


def test_the_briefing_says_where_one_stands_and_at_most_five_things_to_do(tmp_path, capsys, text):
    (save := tmp_path / "a.sav").write_bytes(text)
    assert main(["advise", str(save), *QUICK]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[1].startswith("Despotism, with 0 cities, 0 citizens and 5 units. 50 gold")
    assert [line[2] for line in lines if re.match(r"  \d\. ", line)] == list("12345")
    assert sorted(filter(None, (one["priority"] for one in advised(capsys, save)))) == [1, 2, 3, 4, 5]


def test_a_watched_folder_is_advised_on_for_each_new_save_and_a_bad_one_is_passed_over(
    tmp_path, capsys, text, monkeypatch
):
    later = Game.new(seed=2)
    later.step()
    saves, pages, naps = [text, b"not a save", save_text(later)], set(), []

    def autosave(_):
        naps.append(None)
        if (tmp_path / "a.html").exists():
            pages.add((tmp_path / "a.html").read_bytes())
        if len(naps) % 4 == 1:
            if not saves:
                raise StopWatching
            (path := tmp_path / f"{len(saves)}.sav").write_bytes(saves.pop(0))
            os.utime(path, (len(naps), len(naps)))

    monkeypatch.setattr(watching, "time", SimpleNamespace(sleep=autosave))
    with pytest.raises(StopWatching):
        main(["advise", "--watch", str(tmp_path), *QUICK, "--html", str(tmp_path / "a.html")])
    out, err = capsys.readouterr()
    assert re.findall(r"on turn (\d)", out) == ["1", "2"] and err.count("not a Freeciv save") == 1
    assert len(pages) == 2


@pytest.mark.parametrize(
    ("options", "cause"),
    [([], "give a save"), (["a.sav", "--watch", "."], "give a save"), (["--watch", "nonesuch"], "no folder")],
)
def test_it_takes_one_save_or_one_folder(capsys, options, cause):
    assert main(["advise", *options]) == 2 and cause in capsys.readouterr().err


def test_hindsight_plays_each_position_forward(capsys):
    assert (
        main(["hindsight", "--games", "1", "--turns", "20", "--every", "10", "--ahead", "5", "--json"]) == 0
    )
    report = json.loads(capsys.readouterr().out)
    assert [row["turn"] for row in report["rows"]] == [10, 20]
    assert report["score_gain"] == round(sum(row["score_gain"] for row in report["rows"]) / 2, 2)
    assert report["lost_city"] == report["lost_by_chance"] == report["always_lost"] == 0


@pytest.mark.parametrize(
    ("advised", "alone", "marks"),
    [
        ([{1}, {1, 2}], [set(), {2}], {"lost_city", "lost_by_chance", "always_lost"}),
        ([{1}, set()], [set(), set()], {"lost_city"}),
        ([{1}, {1}], [set(), {1}], {"lost_city", "lost_by_chance"}),
        ([{2}, set()], [{1, 2}, {1}], {"saved_city", "always_saved"}),
    ],
)
def test_hindsight_tells_a_city_lost_by_advice_from_one_lost_by_chance(advised, alone, marks):
    row = compare(*([Ending(0, lost) for lost in side] for side in (advised, alone)))
    assert {name for name, value in row.items() if value} == marks


@pytest.mark.parametrize("name", ["tutorial", "hagworld"])
def test_a_scenario_is_advised_for_the_start_that_play_deals(capsys, name):
    scenario = data_folder() / "scenarios" / f"{name}.sav"
    advice, game = advised(capsys, scenario, "--seed", 4), Game.load(scenario, seed=4)
    world, places = game.world(), game.rules().map.places
    ours = [unit for unit in world.units[: world.status.unit_count] if unit.owner == world.status.seat]
    assert ours
    assert {one["id"]: one["at"] for one in advice[2:]} == {
        unit.id: [places[unit.tile].x, places[unit.tile].y] for unit in ours
    }
    game.step()
    assert game.turn == world.status.turn + 1


@pytest.mark.skipif(not PAPER_START.exists(), reason="needs the published games' start")
def test_a_save_from_freeciv_2_2_is_advised(capsys):
    actors = [one["actor"] for one in advised(capsys, PAPER_START)]
    assert actors[2:] == ["Explorer", "Settlers", "Settlers", "Workers", "Workers"]
