import re
import sys
from pathlib import Path

import pytest

# An agent is given by the name of its module.
sys.path.insert(0, str(Path(__file__).parent))

from replay_kit import record

from civreader.engine import Game
from civreader.engine.access import run_lua, save_text

SIEGE = """
local us, them = find.player(0), find.player(1)
local site, doomed = them:units_iterate()().tile, {}
for player in players_iterate() do
  for unit in player:units_iterate() do table.insert(doomed, unit) end
end
us:create_city(doomed[1].tile, "Home")
them:create_city(site, "<i>Troy")
for _, unit in ipairs(doomed) do edit.unit_kill(unit, "editor", nil) end
them:create_unit(site, find.unit_type("Warriors"), 0, nil, -1)
for tile in site:square_iterate(1) do
  if tile.id ~= site.id and tile.terrain:class_name() == "Land" then
    for _ = 1, 2 do us:create_unit(tile, find.unit_type("Armor"), 0, nil, -1) end
    break
  end
end
"""


@pytest.fixture(scope="session")
def sample():
    """Four turns of a new duel. Every later version must read and verify it."""
    return Path(__file__).parent / "format-1" / "record.jsonl"


@pytest.fixture(scope="session")
def conquest(tmp_path_factory):
    """A game from a save, since deleted, in which two Armor kill a lone Warriors and take the last city."""
    folder = tmp_path_factory.mktemp("conquest")
    game = Game.new(seed=1)
    run_lua(game, SIEGE)
    # A city of one citizen would be razed, so Troy gets three entertainers.
    text, cities = re.subn(
        rb'(?m)^((?:\d+,){4})1,0,(.*"<i>Troy","UnitType")', rb"\g<1>4,3,\2", save_text(game)
    )
    assert cities == 1
    (folder / "siège.sav").write_bytes(text)
    assert record(folder / "record.jsonl", load=folder / "siège.sav", turns=10).outcome == "win"
    (folder / "siège.sav").unlink()
    return folder / "record.jsonl"
