"""How many steps it is from a place to each known tile, by land or by sea. Terrain does not count."""

from typing import Annotated

from civreader.jit import jit
from civreader.model.movement import can_stand, in_enemy_zone
from civreader.model.sight import holder_known, on_the_map
from civreader.model.units import holder
from civreader.world.record import NONE, Array, Record, Small
from civreader.world.rules import MAX_TILES, Rules
from civreader.world.state import World

FAR = 999


class Field(Record):
    count: int
    reached: Annotated[Array[Small], MAX_TILES]
    """Nearest first."""
    marks: Annotated[Array[Small], MAX_TILES]
    """One more than the steps; 0 where it has not reached."""


@jit
def clear(field: Field) -> None:
    for tile in field.reached[: field.count]:
        field.marks[tile] = 0
    field.count = 0


@jit
def reach(field: Field, tile: int, steps: int) -> None:
    field.reached[field.count], field.marks[tile] = tile, steps + 1
    field.count += 1


@jit
def steps_to(field: Field, tile: int) -> int:
    return field.marks[tile] - 1 if field.marks[tile] else FAR


@jit
def is_foreign(world: World, tile: int) -> bool:
    """Whether another player's city or units are known to stand on a tile."""
    player = holder(world, tile)
    return player != NONE and player != world.status.seat and holder_known(world, tile)


@jit
def is_barred(rules: Rules, world: World, start: int, end: int) -> bool:
    """Whether zones of control stop a step between two tiles where we have no city or unit."""
    seat = world.status.seat
    exposed = world.tiles[start].city == NONE and holder(world, end) == NONE
    return exposed and in_enemy_zone(rules, world, seat, start) and in_enemy_zone(rules, world, seat, end)


@jit
def spread_by_land(rules: Rules, world: World, field: Field, most: int, marching: bool) -> None:
    """From the tiles reached so far. Only an army crosses the unknown, and others' land and units."""
    done = 0
    while done < field.count and field.marks[field.reached[done]] <= most:
        start, done = field.reached[done], done + 1
        for tile in rules.map.places[start].neighbours:
            if tile == NONE or field.marks[tile]:
                continue
            square = world.tiles[tile]
            free = on_the_map(world, tile) and (square.owner == NONE or square.owner == world.status.seat)
            if free and not marching:
                free = not is_foreign(world, tile) and not (
                    done == 1 and is_barred(rules, world, start, tile)
                )
            if square.continent > 0 and (marching or free):
                reach(field, tile, field.marks[start])


@jit
def spread_by_sea(rules: Rules, world: World, field: Field, seas: Field, ship: int, most: int) -> None:
    """Over the tiles that `seas` marks and a type of ship can sail, and around others' ships."""
    done = 0
    while done < field.count and field.marks[field.reached[done]] <= most:
        start, done = field.reached[done], done + 1
        for tile in rules.map.places[start].neighbours:
            if tile == NONE or field.marks[tile] or not seas.marks[tile]:
                continue
            if not is_foreign(world, tile) and can_stand(rules, world, ship, tile):
                reach(field, tile, field.marks[start])


@jit
def waypoint(rules: Rules, field: Field, goal: int, steps: int) -> int:
    """The tile so many steps along the way to a goal that has been reached."""
    while steps_to(field, goal) > steps:
        for tile in rules.map.places[goal].neighbours:
            if tile != NONE and field.marks[tile] == field.marks[goal] - 1:
                goal = tile
                break
    return goal
