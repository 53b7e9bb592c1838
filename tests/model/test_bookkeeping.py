"""Path fields that are filled in part, the rings of land, and closing up the rows of lost units."""

import numpy as np
import pytest
from scipy.sparse import lil_array
from scipy.sparse.csgraph import dijkstra

from civreader import Game
from civreader.measure.games import prepared
from civreader.model.movement import can_stand
from civreader.model.paths import UNREACHABLE, Paths, field_reaching, step_cost
from civreader.model.turn import drop_lost_units
from civreader.model.units import create_unit, remove_unit
from civreader.world.record import NONE


@pytest.fixture(scope="module")
def islands():
    return Game.new("standard", seed=1, players=2, map_size=1)


def test_a_field_is_final_for_each_tile_that_asks_and_all_nearer(islands):
    rules, world, paths = islands.rules(), prepared(islands), Paths.new()
    count, goal = rules.map.tile_count, int(world.units[0].tile)
    land = [tile for tile in range(count) if can_stand(rules, world, rules.worker, tile)]
    steps = lil_array((count, count))
    for tile in land:
        for direction, other in enumerate(rules.map.places[tile].neighbours):
            if other in land:
                steps[other, tile] = step_cost(rules, world, rules.worker, tile, direction)
    truth = np.minimum(dijkstra(steps.tocsr(), indices=goal), UNREACHABLE)
    order, exact = np.argsort(truth), []
    for tile in order[[8, 3, 30, -1]]:
        first = field_reaching(rules, world, paths, rules.worker, goal, tile)
        costs, nearer = paths.costs[first : first + count], truth <= truth[tile]
        assert (costs[nearer] == truth[nearer]).all() and (costs >= truth).all()
        exact.append(bool((costs == truth).all()))
    assert exact == [False, False, True, True]


def test_each_continent_is_one_ring(islands):
    tiles = prepared(islands).tiles[: islands.rules().map.tile_count]
    assert tiles["continent"].max() > 1
    for continent in range(1, tiles["continent"].max() + 1):
        ring = np.flatnonzero(tiles["continent"] == continent)
        assert (tiles["next_land"][ring] == np.roll(ring, -1)).all()
    assert (tiles["next_land"][tiles["continent"] < 0] == NONE).all()


def stacks(world, count):
    """Each tile's units in order, by id, with the id of the ship that each is aboard."""
    found = {}
    for tile in np.flatnonzero(world.tiles[:count]["first_unit"] != NONE):
        index = world.tiles[tile].first_unit
        while index != NONE:
            unit = world.units[index]
            ship = None if unit.ship == NONE else int(world.units[unit.ship].id)
            found.setdefault(tile, []).append((int(unit.id), ship))
            index = unit.next_unit
    return found


def test_dropping_lost_units_keeps_stacks_and_cargo(islands):
    rules, world = islands.rules(), prepared(islands)
    start = int(world.status.unit_count)
    rows = [create_unit(rules, world, 0, rules.worker, number % 2, NONE) for number in range(8)]
    world.units[rows[2]].ship = world.units[rows[6]].ship = rows[4]
    for lost in (0, rows[0], rows[3], rows[7]):
        remove_unit(world, lost)
    before = stacks(world, rules.map.tile_count)
    drop_lost_units(world)
    world.units[world.status.unit_count : start + 8]["id"] = NONE
    assert world.status.unit_count == start + 4
    assert stacks(world, rules.map.tile_count) == before
