"""The page's data, against what the engine says by other ways."""

import math

import numpy as np
import pytest

from civreader.engine import Game
from civreader.engine.access import run_lua
from civreader.engine.game import start_game
from civreader.replay.frames import frames_of
from civreader.replay.layout import layout
from civreader.replay.record import read
from civreader.replay.spectator import Sight, Spectator
from civreader.settings import GameSettings
from civreader.world.record import NONE


def test_a_conquest_is_a_battle_a_capture_and_a_defeat(conquest):
    data = frames_of(read(conquest))
    battle, capture, defeat = (event for frame in data["frames"] for event in frame["events"])
    assert (battle["kind"], battle["player"], battle["loser"]) == ("battle", 0, 1)
    assert data["units"][battle["unit"]]["name"] == "Warriors"
    assert battle["from"] in data["map"]["neighbours"][battle["tile"]]
    assert capture == {"kind": "capture", "player": 0, "loser": 1, "tile": battle["tile"], "city": "<i>Troy"}
    assert defeat == {"kind": "defeat", "loser": 1}
    first, last = (data["frames"][frame]["players"] for frame in (0, -1))
    assert [(player["cities"], player["army"]) for player in first + last] == [(1, 2), (1, 1), (2, 2), (0, 0)]


def test_a_spectator_sees_what_the_engine_counts_and_changes_nothing():
    game = start_game(GameSettings(opponent="hard"), seed=2, autoplay=True)
    unwatched, spectator, battles = game.clone(), Spectator(game), []
    for _ in range(70):
        game.step()
        unwatched.step()
        battles += spectator.new_battles()["winner"].tolist()
    assert game.digest() == unwatched.digest()
    world = game.world()
    for player in (0, 1):
        # One battle can kill a whole stack.
        assert (
            world.players[player].units_killed / 2
            <= battles.count(player)
            <= world.players[player].units_killed
        )
    assert len(battles) > 3

    truth, ours, theirs = spectator.looks([NONE, 0, 1])
    tiles = world.tiles[: len(truth)]
    assert all((truth[field] == tiles[field]).all() for field in ("terrain", "extras", "owner"))
    assert (ours["sight"] == tiles["known"].astype(int) + tiles["seen"]).all()
    units = world.units[: world.status.unit_count]
    assert (theirs["sight"][units["tile"][units["owner"] == 1]] == Sight.SEEN).all()
    watchers = spectator.watchers(world)
    assert (watchers >> units["owner"] & 1).all()
    hidden = watchers[~tiles["seen"][units["tile"]]]
    assert len(hidden) and not (hidden & 1).any()


def test_fog_shows_a_tile_as_it_was_last_seen():
    game = Game.new(seed=1)
    spectator = Spectator(game)
    run_lua(
        game,
        "local site = find.player(1):units_iterate()().tile"
        " local plane, beside = find.unit_type('Fighter'), find.tile(site.id + 1)"
        " local scout = find.player(0):create_unit(beside, plane, 0, nil, -1)"
        " edit.unit_kill(scout, 'editor', nil)"
        " find.player(1):create_city(site, 'Unseen')",
    )
    truth, ours = spectator.looks([NONE, 0])
    (site,) = np.flatnonzero(truth["city_name"] == b"Unseen")
    assert (ours["sight"][site], ours["city_id"][site]) == (Sight.REMEMBERED, 0)
    assert ours["terrain"][site] == truth["terrain"][site]


@pytest.mark.parametrize("topology", ["WRAPX|WRAPY", "WRAPX|ISO", "WRAPX|WRAPY|HEX", "WRAPX|ISO|HEX"])
def test_land_across_the_seam_is_laid_out_whole_with_the_engines_neighbours(topology):
    shape = (
        start_game(GameSettings(scenario="standard"), seed=1, server={"topology": topology, "size": 1})
        .rules()
        .map
    )
    middle = 0 if shape.wraps_y else 9 * shape.width
    land = np.isin(range(shape.tile_count), shape.places[middle].near[:37])
    plane = layout(shape, land)
    centres, sides = np.array(plane["centres"]), plane["sides"]
    assert len(sides) == (6 if "HEX" in topology else 4)
    for tile in np.flatnonzero(land):
        for way, other in enumerate(plane["neighbours"][tile]):
            if other != NONE:
                assert centres[other] - centres[tile] == pytest.approx(plane["steps"][way], abs=1e-3)
    for side, following in zip(sides, sides[1:] + sides[:1], strict=True):
        step = plane["steps"][side["way"]]
        assert math.hypot(*step) == pytest.approx(1, abs=1e-3)
        assert np.add(side["corner"], following["corner"]) == pytest.approx(step, abs=1e-3)
