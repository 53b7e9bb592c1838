"""Shortest paths, worked out once for each real turn and shared by all its roll-outs.

A field holds the cost of reaching one goal from every tile, for one way of moving. It depends on the
starting position alone, so what is in the cache never changes a result. The bridge walks real units
down the same fields.
"""

from typing import Annotated

from civreader.jit import jit
from civreader.model.movement import can_stand, may_step, move_cost
from civreader.world.record import NONE, Array, Record, Small
from civreader.world.rules import MAX_TILES, MAX_TYPES, Rules
from civreader.world.state import Unit, World

UNREACHABLE = 32_767
MAX_FIELDS = 4_093
FIELD_SPACE = 1 << 24


class Paths(Record):
    keys: Annotated[Array[int], MAX_FIELDS]
    """Zero for a free slot."""
    starts: Annotated[Array[int], MAX_FIELDS]
    used: int
    queued: Annotated[Array[bool], MAX_TILES]
    queue: Annotated[Array[Small], MAX_TILES + 1]
    costs: Annotated[Array[Small], FIELD_SPACE]


@jit
def forget_paths(paths: Paths) -> None:
    paths.used = 0
    for slot in range(MAX_FIELDS):
        paths.keys[slot] = 0


@jit
def step_cost(rules: Rules, world: World, unit_type: int, tile: int, direction: int) -> int:
    """No step takes more than a turn, and none is free. Whose land it crosses does not count."""
    return min(move_cost(rules, world, unit_type, tile, direction, 0), rules.unit_types[unit_type].moves) + 1


@jit
def fill_field(rules: Rules, world: World, paths: Paths, first: int, unit_type: int, goal: int) -> None:
    for tile in range(rules.map.tile_count):
        paths.costs[first + tile] = UNREACHABLE
    paths.costs[first + goal] = 0
    paths.queue[0] = goal
    head, tail = 0, 1
    while head != tail:
        tile = paths.queue[head & MAX_TILES]
        head += 1
        paths.queued[tile] = False
        for direction in range(8):
            other = rules.map.places[tile].neighbours[direction]
            if other == NONE or paths.costs[first + other] <= paths.costs[first + tile]:
                continue
            if can_stand(rules, world, unit_type, other):
                cost = paths.costs[first + tile] + step_cost(rules, world, unit_type, other, 7 - direction)
                if cost < paths.costs[first + other]:
                    paths.costs[first + other] = cost
                    if not paths.queued[other]:
                        paths.queued[other] = True
                        paths.queue[tail & MAX_TILES] = other
                        tail += 1


@jit
def field(rules: Rules, start: World, paths: Paths, unit_type: int, goal: int) -> int:
    """Where in `paths.costs` the field for this goal begins."""
    gait = rules.unit_types[unit_type].gait
    key = 1 + int(goal) * MAX_TYPES + gait
    slot = key % MAX_FIELDS
    if paths.keys[slot] != key:
        if paths.keys[slot] == 0:
            if paths.used + rules.map.tile_count > FIELD_SPACE:
                forget_paths(paths)
            paths.starts[slot] = paths.used
            paths.used += rules.map.tile_count
        paths.keys[slot] = key
        fill_field(rules, start, paths, paths.starts[slot], gait, goal)
    return paths.starts[slot]


@jit
def next_direction(rules: Rules, start: World, world: World, paths: Paths, unit: Unit, goal: int) -> int:
    """The direction of the best legal step that gets nearer to a goal, or `NONE`."""
    first = field(rules, start, paths, unit.type, goal)
    best, best_cost = NONE, 1 << 20
    for direction in range(8):
        tile = rules.map.places[unit.tile].neighbours[direction]
        if tile != NONE and paths.costs[first + tile] < paths.costs[first + unit.tile]:
            cost = paths.costs[first + tile] + step_cost(rules, world, unit.type, unit.tile, direction)
            if cost < best_cost and may_step(rules, world, unit, tile):
                best, best_cost = direction, cost
    return best
