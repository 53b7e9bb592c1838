"""A guess at the land that the seat has never seen. It grows outward from the known, and looks like it."""

from civreader.jit import jit
from civreader.model.paths import Paths
from civreader.model.rng import chance, roll
from civreader.world.record import NONE
from civreader.world.rules import Rules
from civreader.world.state import World

UNSETTLED, LAND, SEA = 0, 1, -1
"""A tile's `continent` until the continents are numbered."""
NEW_LAND, NEW_SEA = 0.03, 0.1
"""The chance that land begins in open sea, and sea inland."""


@jit
def model_tile(world: World, paths: Paths, known: int, side: int) -> int:
    """A random one of the `known` tiles at the head of the queue that is land or sea, as asked; or `NONE`."""
    start = roll(world, known)
    for offset in range(known):
        tile = paths.queue[(start + offset) % known]
        if world.tiles[tile].continent == side:
            return tile
    return NONE


@jit
def imagine_tile(rules: Rules, world: World, paths: Paths, known: int, tile: int, ocean: int) -> None:
    land, settled = 0, 0
    for other in rules.map.places[tile].neighbours:
        if other != NONE:
            land += world.tiles[other].continent == LAND
            settled += world.tiles[other].continent != UNSETTLED
    square = world.tiles[tile]
    is_land = chance(world, NEW_LAND + (1 - NEW_LAND - NEW_SEA) * land / max(settled, 1))
    source = model_tile(world, paths, known, LAND) if is_land or ocean == NONE else NONE
    square.continent, square.terrain = (
        (SEA, max(ocean, 0)) if source == NONE else (LAND, world.tiles[source].terrain)
    )
    square.extras = 0 if source == NONE else world.tiles[source].extras & (rules.resources | rules.rivers)


@jit
def number_continents(rules: Rules, world: World, paths: Paths) -> None:
    number = LAND
    for first in range(rules.map.tile_count):
        if world.tiles[first].continent != LAND:
            continue
        number += 1
        world.tiles[first].continent, paths.queue[0], waiting = number, first, 1
        while waiting:
            waiting -= 1
            for other in rules.map.places[paths.queue[waiting]].neighbours:
                if other != NONE and world.tiles[other].continent == LAND:
                    world.tiles[other].continent, paths.queue[waiting] = number, other
                    waiting += 1


@jit
def imagine_land(rules: Rules, world: World, paths: Paths) -> None:
    """Give every unknown tile a terrain, and number the continents. `paths` lends its queue."""
    ocean, known = NONE, 0
    for terrain in range(rules.terrain_count):
        if rules.terrains[terrain].ocean and (ocean == NONE or not rules.terrains[terrain].unsafe_coast):
            ocean = terrain
    for tile in range(rules.map.tile_count):
        if world.tiles[tile].continent != UNSETTLED:
            paths.queue[known] = tile
            known += 1
    head, tail = 0, known
    while head < tail:
        for tile in rules.map.places[paths.queue[head]].neighbours:
            if tile != NONE and world.tiles[tile].continent == UNSETTLED:
                imagine_tile(rules, world, paths, known, tile, ocean)
                paths.queue[tail] = tile
                tail += 1
        head += 1
    number_continents(rules, world, paths)
