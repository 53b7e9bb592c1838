"""`players`, `map_size` and `set`, checked against the save that Freeciv writes."""

import json
import re
from pathlib import Path

import pytest

from civreader import Game, InputError
from civreader.cli import main
from civreader.engine.access import save_text
from civreader.engine.hosted import HostedGame
from civreader.settings import GameSettings


def setting(game, name):
    return re.search(rf'^"{name}",([^,]*)', save_text(game).decode(), re.MULTILINE)[1]


def people(game):
    world = game.world()
    return int((~world.players[: world.status.player_count]["barbarian"]).sum())


@pytest.mark.parametrize(
    ("scenario", "players", "size", "tiles"),
    [("duel", 3, None, 1500), ("duel", 4, 2, 2000), ("duel", 12, None, 6000), ("standard", 3, 1, 1000)],
)
def test_players_and_map_size(scenario, players, size, tiles):
    game = Game.new(scenario, seed=1, players=players, map_size=size)
    assert people(game) == players and game.rules().map.tile_count == pytest.approx(tiles, rel=0.25)


def test_settings_override_the_scenario_in_any_spelling():
    game = Game.new(set={"gold": 77, "Fogofwar": False, "barbarians": "disabled"})
    assert game.world().players[0].gold == 77
    assert (setting(game, "fogofwar"), setting(game, "barbarians")) == ("FALSE", '"DISABLED"')
    assert Game.new(set=["gold = 77", "fogofwar=DISABLED", "barbarians=DISABLED"]).digest() == game.digest()


def test_a_maps_sides_take_effect_without_mapsize():
    shape = Game.new("standard", players=2, set={"xsize": 20, "ysize": 30}).rules().map
    assert (shape.width, shape.height) == (20, 30)


def test_a_save_takes_only_what_can_change_in_a_running_game(tmp_path):
    Game.new().save(tmp_path / "my.sav")
    assert setting(Game.load(tmp_path / "my.sav", set={"disasters": 5}), "disasters") == "5"
    with pytest.raises(InputError, match="cannot set landmass"):
        Game.load(tmp_path / "my.sav", set={"landmass": 50})


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--set=nonesuch=1", "no server setting 'nonesuch'"),
        ("--set=gold", "NAME=VALUE"),
        ("--set=gold=1\nhuts=2", "NAME=VALUE"),
        ("--set=gold=lots", "takes a number"),
        ("--set=gold=-1", "out of range"),
        ("--set=gold=4294967346", "gold"),
        ("--set=generator=FLAT", "cannot set generator"),
        ("--set=gold=1 --set=GOLD=2", "twice"),
        ("--set=gameseed=1", "the seed decides"),
        ("--set=scorefile=x", "no files"),
        ("--set=size=40", "tiles"),
        ("--set=xsize=200 --set=ysize=200", "tiles"),
        ("--set=size=2 --map-size=1", "either"),
        ("--set=aifill=2 --players=3", "either"),
        ("--players=1", "players"),
        ("--players=40 --ruleset=civ1 --map-size=1", "players is 40"),
        ("--map-size=0", "map-size"),
    ],
)
def test_a_bad_setting_is_refused_by_name(capfd, flags, cause):
    assert main(["play", "--agent=builtin", "--turns=1", *flags.split(" ")]) == 2
    assert cause in capfd.readouterr().err


def test_the_settings_travel_in_a_record_that_verifies(tmp_path, capsys):
    flags = ["--players=3", "--map-size=1", "--set", "gold=500", "--set", "huts=30", "--turns=8"]
    assert main(["play", "--agent=builtin", *flags, f"--out={tmp_path}", "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (len(result["standings"]), result["settings"]["set"]) == (3, ["gold=500", "huts=30"])
    assert main(["replay", str(tmp_path / "record.jsonl"), "--verify"]) == 0


def test_a_hosted_game_takes_them_too_but_keeps_its_own():
    hosted = HostedGame(GameSettings(players=4, map_size=1, set=("gold=9",)), seed=1, port=1)
    assert (people(hosted.game), setting(hosted.game, "gold")) == (4, "9")
    with pytest.raises(InputError, match="cannot set phasemode"):
        HostedGame(GameSettings(set=("phasemode=PLAYER",)), seed=1, port=1)


def test_the_stored_record_with_settings_verifies():
    assert (
        main(["replay", str(Path(__file__).parents[1] / "replay/format-2/settings.jsonl"), "--verify"]) == 0
    )
