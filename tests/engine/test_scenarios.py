import csv
import re
import shutil
from collections import Counter

import numpy as np
import pytest
from scipy import ndimage

from civreader.engine import Game, data_folder, saves
from civreader.engine.access import save_text
from civreader.engine.game import start_game
from civreader.errors import InputError
from civreader.settings import GameSettings


def land(game: Game) -> np.ndarray:
    rows = re.findall(r'^t\d{4}="(.*)"', save_text(game).decode(), re.MULTILINE)
    return np.array([[letter not in " :+" for letter in row] for row in rows])


def our_units(game: Game) -> Counter:
    table = save_text(game).decode().partition("\nu={")[2].partition("\n}")[0]
    return Counter(unit["type_by_name"] for unit in csv.DictReader(table.splitlines()))


def start_positions(game: Game) -> list[tuple[int, int]]:
    table = save_text(game).decode().partition("\nstartpos={")[2].partition("\n}")[0]
    return [(int(start["x"]), int(start["y"])) for start in csv.DictReader(table.splitlines())]


@pytest.mark.parametrize(
    ("ruleset", "seed"),
    [*(("classic", seed) for seed in (0, 1, 2, 3, 2**31 - 1)), ("civ2", 0), ("civ2civ3", 0)],
)
def test_a_duel_is_on_one_small_continent_with_starts_well_apart(ruleset, seed):
    game = Game.new(seed=seed, ruleset=ruleset)
    tiles = land(game)
    assert game.ruleset == ruleset
    assert tiles.shape == (28, 36)
    assert 85 <= tiles.sum() <= 120
    # Three copies side by side stand for the wrap from east to west.
    continents, _ = ndimage.label(np.tile(tiles, 3), np.ones((3, 3)))
    assert np.bincount(continents.ravel())[1:].max() >= tiles.sum()
    (x0, y0), (x1, y1) = start_positions(game)
    assert tiles[y0, x0] and tiles[y1, x1]
    assert 11 <= max(min(abs(x0 - x1), 36 - abs(x0 - x1)), abs(y0 - y1)) <= 15
    assert our_units(game).total() == 5


def test_a_duel_has_the_published_units_and_a_new_map_for_each_seed():
    game = Game.new(seed=1)
    assert our_units(game) == {"Settlers": 2, "Workers": 2, "Explorer": 1}
    assert saves.entry(save_text(game), "player0", "gold") == "50"
    assert (land(game) != land(Game.new(seed=2))).any()


def test_standard_has_freecivs_defaults():
    game = Game.new("standard")
    assert b'"topology","WRAPX|ISO|HEX"' in save_text(game)
    assert 3_500 < land(game).size < 4_500
    assert b"\n[player4]" in save_text(game)


@pytest.fixture
def own_ruleset(tmp_path):
    return shutil.copytree(data_folder() / "classic", tmp_path / "règles: à moi" / "my rules; quit")


def test_a_ruleset_folder_is_played_and_must_be_named_to_load_its_saves(own_ruleset, tmp_path):
    units = own_ruleset / "units.ruleset"
    units.write_text(units.read_text().replace('_("Explorer")', '_("Rambler")'))
    game = Game.new(ruleset=str(own_ruleset))
    assert game.ruleset == str(own_ruleset)
    assert our_units(game)["Rambler"] == 1
    game.save(tmp_path / "game.sav")
    with pytest.raises(InputError, match="folder of its ruleset, 'my rules; quit'"):
        Game.load(tmp_path / "game.sav")
    assert our_units(Game.load(tmp_path / "game.sav", ruleset=str(own_ruleset)))["Rambler"] == 1


def test_a_broken_ruleset_is_refused_and_not_swapped_for_another(own_ruleset):
    (own_ruleset / "techs.ruleset").write_text("junk")
    with pytest.raises(InputError, match=r"techs\.ruleset"):
        Game.new(ruleset=str(own_ruleset))


@pytest.mark.parametrize("name", ["nonesuch", "", "nation", "classic\nquit", "a\0b", "x" * 5000])
def test_an_unknown_ruleset_is_refused(name):
    with pytest.raises(InputError, match="ruleset"):
        Game.new(ruleset=name)


def test_the_fracture_generator_keeps_to_a_map_that_does_not_wrap():
    server = {"generator": "FRACTURE", "topology": "ISO", "mapsize": "XYSIZE", "xsize": 30, "ysize": 30}
    game = start_game(GameSettings(scenario="standard"), seed=110, server=server)
    assert game.rules().map.tile_count == 900
