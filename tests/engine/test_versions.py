"""Several versions of Freeciv behind one `Game`.

The samples are autosaves of Debian's servers 3.1.4 and 3.2.6: `civ2civ3`, three AI players, seed 5, turn 24.
"""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from civreader import Game, InputError
from civreader.cli import main
from civreader.engine import data, saves
from civreader.engine.access import save_text
from civreader.guide import default_manual

SAMPLES = Path(__file__).with_name("samples")
SAVE_3_1, SAVE_3_2 = SAMPLES / "freeciv-3.1.4.sav.xz", SAMPLES / "freeciv-3.2.6.sav.zst"


def test_a_save_picks_the_engine_that_wrote_it(engine, tmp_path, advance):
    game = Game.new(seed=1, engine=engine)
    advance(game, 5)
    game.save(tmp_path / "game.sav")
    loaded = Game.load(tmp_path / "game.sav")
    assert saves.entry(save_text(game), "savefile", "revision").startswith(engine)
    assert (game.engine, loaded.engine, loaded.turn) == (engine, engine, 6)
    assert loaded.world().tiles.tobytes() == game.world().tiles.tobytes()


def test_games_of_both_engines_take_turns_in_one_process(newest, advance):
    games = [Game.new(seed=1), Game.new(seed=1, engine=newest)]
    alone = [advance(game.clone(), 8) for game in games]
    for _ in range(8):
        together = [advance(game, 1) for game in games]
    assert together == alone
    assert [game.engine for game in games] == ["3.0", newest]


def test_a_seed_gives_the_same_game_in_another_process_without_memfd_create(engine, advance):
    code = f"""import os, civreader
vars(os).pop("memfd_create", None)
game = civreader.Game.new(seed=2, ruleset="civ2civ3", engine="{engine}")
for _ in range(10): game.step()
print(game.digest())"""
    child = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    expected = advance(Game.new(seed=2, ruleset="civ2civ3", engine=engine), 10)
    assert (child.stdout, child.stderr) == (f"{expected}\n", "")


@pytest.mark.parametrize(
    "ruleset", ["alien", "civ1", "civ2", "civ2civ3", "classic", "multiplayer", "sandbox"]
)
def test_every_ruleset_of_3_2_plays_and_has_a_manual(ruleset, newest, advance):
    game = Game.new(seed=1, ruleset=ruleset, engine=newest)
    advance(game, 10)
    world, rules = game.world(), game.rules()
    assert 1 in world.cities[: world.status.city_count]["owner"]
    assert rules.unit_types[: rules.unit_type_count]["founds"].any()
    manual = default_manual(ruleset, newest)
    assert len(manual) > 500 and manual != default_manual(ruleset, "3.0")


def test_classic_has_the_same_units_and_terrain_in_both_engines(newest):
    """3.2 states as actions and effects much that 3.0 has as flags, and the export must see through that."""
    old, new = (Game.new(engine=engine).rules() for engine in ("3.0", newest))
    units = ["name", "tech", "government", "buildable", "fights", "conquers", "founds", "works", "nuclear"]
    units += ["fortifies", "one_attack", "enters_huts"]
    for table, fields in [("unit_types", units), ("terrains", ["name", "no_fortify", "job_result"])]:
        for field in fields:
            assert old[table][field].tolist() == new[table][field].tolist(), (table, field)
    landing = set(new.unit_types[:]["name"][new.unit_types[:]["attacks_from_ship"]])
    assert b"Marines" in landing and b"Armor" not in landing
    assert (old.slow_landings, old.unmodelled) == (new.slow_landings, new.unmodelled) == (True, b"")


def test_civ2civ3_charges_gold_for_the_same_units_in_both_engines(newest):
    old, new = (Game.new(ruleset="civ2civ3", engine=engine).rules().unit_types for engine in ("3.0", newest))
    upkeep = [{unit.name: unit.upkeep.tolist() for unit in units} for units in (old, new)]
    for name in (b"Warriors", b"Musketeers", b"Settlers"):
        assert upkeep[0][name] == upkeep[1][name]


def test_a_scenario_that_asks_for_the_threaded_ai_gets_the_ordinary_one(newest, tmp_path):
    text = saves.read(SAVE_3_2).replace(b'ai_type="classic"', b'ai_type="tex"')
    scenario = b'is_scenario=TRUE\ngame_version=3020000\nname="Mine"\nsave_random=TRUE\nplayers=TRUE'
    text, edits = re.subn(rb"is_scenario=FALSE", scenario, re.sub(rb"game_version=\d+\n", b"", text))
    (tmp_path / "game.sav").write_bytes(text)
    assert (edits, Game.load(tmp_path / "game.sav").turn) == (1, 24)


@pytest.mark.parametrize("sample", [SAVE_3_1, SAVE_3_2], ids=["3.1", "3.2"])
def test_a_stock_servers_save_loads_whole_and_plays(sample, newest, advance):
    game, text = Game.load(sample), saves.read(sample)
    cities = sum(map(int, re.findall(rb"\nncities=(\d+)", text)))
    assert (game.engine, game.ruleset, game.turn) == (newest, "civ2civ3", 24)
    assert game.world().status.city_count == cities > 0
    advance(game, 2)
    assert game.turn == 26


def test_in_a_multiplayer_save_any_human_can_be_picked(newest, tmp_path):
    text = re.sub(rb'\nflags="ai",', b"\nflags=", saves.read(SAVE_3_1))
    text = re.sub(rb"\nunassigned_user=TRUE", b"\nunassigned_user=FALSE", text)
    (tmp_path / "game.sav").write_bytes(text.replace(b'username="Unassigned"', b'username="alice"'))
    game = Game.load(tmp_path / "game.sav", player=saves.entry(text, "player2", "name"))
    game.step()
    assert (game.world().status.seat, game.turn) == (2, 25)
    flags = [saves.entry(save_text(game), f"player{number}", "flags") for number in range(3)]
    assert [flag == "ai" for flag in flags] == [True, True, False]


def test_advise_reads_a_save_of_3_1(newest, capsys):
    assert main(["advise", str(SAVE_3_1), "--rollouts", "4", "--depth", "3", "--json"]) == 0
    assert len(json.loads(capsys.readouterr().out)) > 3


def test_a_newer_engine_loads_an_older_save_and_not_the_other_way(newest, duel_save):
    game = Game.load(duel_save, engine=newest)
    assert (game.engine, game.turn) == (newest, 16)
    with pytest.raises(InputError, match=r"newer Freeciv \(3.1.4\) than 3.0, so it needs the engine 3.2"):
        Game.load(SAVE_3_1, engine="3.0")


@pytest.mark.parametrize(
    ("old", "new", "name"),
    [
        (
            b'version=50\nreason="Autosave"\nrevision="3.1.4"',
            b'version=70\nrevision="3.3.0"',
            r"newer.*3\.3\.0",
        ),
        (b',"Unit Move"', b"", "Freeciv21"),
        (b'revision="3.1.4"', b'revision="Freeciv21 3.1.1"', "Freeciv21"),
        (b'revision="3.1.4"', b'revision="3.1.90-web"', "freeciv-web"),
        (b'rulesetdir="civ2civ3"', b'rulesetdir="webperimental"', "freeciv-web"),
    ],
)
def test_a_save_from_a_later_freeciv_or_a_fork_is_refused_by_name(old, new, name, tmp_path):
    (tmp_path / "game.sav").write_bytes(saves.read(SAVE_3_1).replace(old, new))
    with pytest.raises(InputError, match=f"comes from.* {name}"):
        Game.load(tmp_path / "game.sav")


def test_a_truncated_save_of_3_2_is_refused(tmp_path):
    for cut in (saves.read(SAVE_3_2).partition(b"[research]")[0], SAVE_3_2.read_bytes()[:-50]):
        (tmp_path / "game.sav").write_bytes(cut)
        with pytest.raises(InputError, match="truncated"):
            Game.load(tmp_path / "game.sav")


def test_a_rulesets_folder_picks_its_engine(engine, tmp_path):
    folder = shutil.copytree(data.data_folder(engine) / "civ2", tmp_path / "mine")
    assert Game.new(ruleset=str(folder)).engine == engine


def test_an_engine_that_is_not_built_is_named_with_the_command_that_adds_it(monkeypatch, capsys):
    monkeypatch.setattr(data, "_built", lambda engine, built=data._built: built(engine) * (engine == "3.0"))
    assert main(["advise", str(SAVE_3_2)]) == 2
    assert re.search(r"3\.2 is not built.*make -C .* fast-engine ENGINE=3\.2", capsys.readouterr().err, re.S)


def test_an_unknown_engine_is_refused():
    with pytest.raises(InputError, match=r"unknown engine '3\.1': choose from 3\.0, 3\.2"):
        Game.new(engine="3.1")
