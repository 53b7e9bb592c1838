"""Shortest paths, worked out once for each real turn and shared by all its roll-outs.

A field holds the cost of reaching one goal from every tile, for one way of moving. It depends on the
starting position alone, so what is in the cache never changes a result. The bridge walks real units
down the same fields. The first time that one is wanted, it is filled only as far as the tile that asks.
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
MAX_GAITS = 13
"""So many ways of moving have the costs of their steps remembered."""


class Steps(Record):
    """What it costs one way of moving to enter a tile from each of its neighbours."""

    key: int
    """One more than the gait; zero if none."""
    measured: Annotated[Array[bool], MAX_TILES]
    costs: Annotated[Array[Annotated[Array[Small], 8]], MAX_TILES]


class Paths(Record):
    keys: Annotated[Array[int], MAX_FIELDS]
    """Zero for a free slot."""
    starts: Annotated[Array[int], MAX_FIELDS]
    limits: Annotated[Array[Small], MAX_FIELDS]
    """Costs up to this are final. A greater one means only that the true cost is greater too."""
    used: int
    steps: Annotated[Array[Steps], MAX_GAITS]
    queued: Annotated[Array[bool], MAX_TILES]
    queue: Annotated[Array[Small], MAX_TILES + 1]
    costs: Annotated[Array[Small], FIELD_SPACE]


@jit
def forget_paths(paths: Paths) -> None:
    paths.used = 0
    for slot in range(MAX_FIELDS):
        paths.keys[slot] = 0
    for slot in range(MAX_GAITS):
        paths.steps[slot].key = 0


@jit
def step_cost(rules: Rules, world: World, unit_type: int, tile: int, direction: int) -> int:
    """No step takes more than a turn, and none is free. Whose land it crosses does not count."""
    return min(move_cost(rules, world, unit_type, tile, direction, 0), rules.unit_types[unit_type].moves) + 1


@jit
def measure_steps(rules: Rules, world: World, steps: Steps, gait: int, tile: int) -> None:
    steps.measured[tile] = True
    for direction in range(8):
        other = rules.map.places[tile].neighbours[direction]
        possible = other != NONE and can_stand(rules, world, gait, other)
        steps.costs[tile][direction] = step_cost(rules, world, gait, other, 7 - direction) if possible else 0


@jit
def fill_field(rules: Rules, world: World, paths: Paths, first: int, gait: int, goal: int, asker: int) -> int:
    """As far as the tile `asker`, or with `NONE` everywhere. Returns the greatest cost that is final."""
    steps, limit = paths.steps[gait % MAX_GAITS], UNREACHABLE
    if steps.key != gait + 1:
        steps.key = gait + 1
        for tile in range(rules.map.tile_count):
            steps.measured[tile] = False
    for tile in range(rules.map.tile_count):
        paths.costs[first + tile] = UNREACHABLE
    paths.costs[first + goal] = 0
    paths.queue[0] = goal
    head, tail = 0, 1
    while head != tail:
        tile = paths.queue[head & MAX_TILES]
        head += 1
        paths.queued[tile] = False
        so_far = paths.costs[first + tile]
        if so_far >= limit:
            continue
        if not steps.measured[tile]:
            measure_steps(rules, world, steps, gait, tile)
        for direction in range(8):
            cost, other = so_far + steps.costs[tile][direction], rules.map.places[tile].neighbours[direction]
            if cost > so_far and cost < paths.costs[first + other]:
                paths.costs[first + other] = cost
                limit = cost if other == asker else limit
                paths.queue[tail & MAX_TILES] = other
                tail += not paths.queued[other]
                paths.queued[other] = True
    return limit


@jit
def renew_field(rules: Rules, start: World, paths: Paths, key: int, asker: int) -> None:
    slot = key % MAX_FIELDS
    if paths.keys[slot] == 0:
        if paths.used + rules.map.tile_count > FIELD_SPACE:
            forget_paths(paths)
        paths.starts[slot] = paths.used
        paths.used += rules.map.tile_count
    goal, gait = divmod(key - 1, MAX_TYPES)
    asker = NONE if paths.keys[slot] == key else asker
    paths.keys[slot] = key
    paths.limits[slot] = fill_field(rules, start, paths, paths.starts[slot], gait, goal, asker)


@jit
def field_reaching(rules: Rules, start: World, paths: Paths, unit_type: int, goal: int, tile: int) -> int:
    """Where in `paths.costs` a field begins that is final for a tile and all that are nearer the goal."""
    key = 1 + int(goal) * MAX_TYPES + rules.unit_types[unit_type].gait
    slot = key % MAX_FIELDS
    if paths.keys[slot] != key or paths.limits[slot] < (
        UNREACHABLE if tile == NONE else paths.costs[paths.starts[slot] + tile]
    ):
        renew_field(rules, start, paths, key, tile)
    return paths.starts[slot]


@jit
def field(rules: Rules, start: World, paths: Paths, unit_type: int, goal: int) -> int:
    """Where in `paths.costs` the whole field for this goal begins."""
    return field_reaching(rules, start, paths, unit_type, goal, NONE)


@jit
def next_direction(rules: Rules, start: World, world: World, paths: Paths, unit: Unit, goal: int) -> int:
    """The direction of the best legal step that gets nearer to a goal, or `NONE`."""
    first = field_reaching(rules, start, paths, unit.type, goal, unit.tile)
    best, best_cost = NONE, 1 << 20
    for direction in range(8):
        tile = rules.map.places[unit.tile].neighbours[direction]
        if tile != NONE and paths.costs[first + tile] < paths.costs[first + unit.tile]:
            cost = paths.costs[first + tile] + step_cost(rules, world, unit.type, unit.tile, direction)
            if cost < best_cost and may_step(rules, world, unit, tile):
                best, best_cost = direction, cost
    return best
