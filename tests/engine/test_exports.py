"""What the bridge tells of a game, and what it keeps back."""

import re
import shutil

import numpy as np
import pytest

from civreader import Game, InputError
from civreader.engine import data_folder
from civreader.engine.access import run_lua
from civreader.model.tiles import natural_output
from civreader.world.rules import EXTRA_BITS

SCENERY = """[extra_stone{0}]
name = "Stone {0}"
category = "Bonus"
graphic = "None"
buildable = FALSE

"""


def techs_known_to_anyone(game, sight):
    names = game.rules().techs[:]["name"]
    return set(names[np.flatnonzero(game.world(sight).status.techs)]) - {b"None"}


def give_tech(game, player, name):
    run_lua(game, f'find.player({player}):give_tech(find.tech_type("{name}"), 0, false, "script")')


def test_fair_sight_tells_of_a_rivals_techs_only_through_an_embassy_or_a_lost_wonder(engine):
    game = Game.new(seed=1, engine=engine)
    give_tech(game, 1, "Metallurgy")
    give_tech(game, 1, "Pottery")
    assert techs_known_to_anyone(game, "full") == {b"Metallurgy", b"Pottery"}
    assert techs_known_to_anyone(game, "fair") == set()
    # We could now build the Great Wall, had not somebody made it obsolete.
    give_tech(game, 0, "Masonry")
    assert techs_known_to_anyone(game, "fair") == {b"Masonry", b"Metallurgy"}


def with_scenery(engine, folder, count):
    """`classic`, with so many more extras before its own."""
    path = shutil.copytree(data_folder(engine) / "classic", folder) / "terrain.ruleset"
    scenery = "".join(map(SCENERY.format, range(count)))
    text = re.sub(r"(?m)^(?=\[extra_irrigation)", scenery, path.read_text(encoding="utf-8"))
    path.write_text(text, encoding="utf-8")
    return str(folder)


def extras_by_tile(game):
    names, tiles = game.rules().extras[:]["name"], game.world().tiles[: game.rules().map.tile_count]
    rows = [{bit for bit in range(EXTRA_BITS) if tile.extras >> bit & 1} for tile in tiles]
    further = [{tile.further_extra} - {0} for tile in tiles]
    return [{names[row] for row in first | second} for first, second in zip(rows, further, strict=True)]


@pytest.mark.parametrize("total", [64, 128])
def test_a_ruleset_may_have_more_extras_than_a_word_has_bits(total, engine, tmp_path):
    plain = Game.new(seed=1, engine=engine)
    folder = with_scenery(engine, tmp_path / "stony", total - plain.rules().extra_count)
    stony = Game.new(seed=1, ruleset=folder)
    for game in (plain, stony):
        run_lua(
            game,
            'for tile in whole_map_iterate() do if tile.id % 9 == 0 then tile:create_extra("Oil") end end',
        )
    assert (stony.rules().extra_count, stony.rules().unmodelled) == (total, b"")
    assert stony.world().tiles["further_extra"].any()
    assert extras_by_tile(stony) == extras_by_tile(plain)
    assert shields(stony) == shields(plain)


def shields(game):
    rules, world = game.rules(), game.world()
    return [natural_output(rules, world, tile, 1, 0) for tile in range(rules.map.tile_count)]


def test_more_unit_types_than_the_tables_hold_are_refused(newest, tmp_path):
    path = shutil.copytree(data_folder(newest) / "classic", tmp_path / "many") / "units.ruleset"
    text = path.read_text(encoding="utf-8")
    body = re.search(r"(?ms)^\[unit_phalanx\]\nname[^\n]*(.*?)^\[", text)[1]
    path.write_text(
        text + "".join(f'\n[unit_{n}]\nname = "Guard {n}"{body}' for n in range(160)), encoding="utf-8"
    )
    with pytest.raises(InputError, match=r"has 2\d\d unit types, and the limit is 200"):
        Game.new(ruleset=str(path.parent))
