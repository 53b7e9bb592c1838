"""Stand-ins for Freeciv's auto-explorer. Only the seat has a map, so the other players' units wander."""

from civreader.jit import jit
from civreader.model.movement import can_stand, may_step, move_cost
from civreader.model.paths import next_direction
from civreader.model.production import native
from civreader.model.rng import roll
from civreader.model.sandbox import Sandbox
from civreader.model.units import holder
from civreader.world.geometry import distance
from civreader.world.record import NONE
from civreader.world.rules import NEAR, Rules
from civreader.world.state import Unit, World

HUT = 12
"""A hut draws an explorer as much as this many unknown tiles."""
DISCOUNT = 0.6
"""What is left of a tile's draw after each fragment of a move that it costs."""


@jit
def wander(rules: Rules, world: World, unit: Unit) -> int:
    """A legal direction, towards any hut nearby, and away from where the unit came."""
    best, best_value = NONE, -1
    for direction in range(8):
        tile = rules.map.places[unit.tile].neighbours[direction]
        if tile == NONE or not can_stand(rules, world, unit.type, tile):
            continue
        value = roll(world, 8) + 4 * distance(rules.map, unit.came_from, tile)
        value += 16 if world.tiles[tile].extras & rules.huts else 0
        if value > best_value and may_step(rules, world, unit, tile):
            best, best_value = direction, value
    return best


@jit
def novelty(rules: Rules, world: World, unit: Unit, tile: int) -> int:
    """The unknown tiles that a unit would see from a tile, and if there are any, the shore beside it too."""
    unknown, shore = 0, 0
    for index in range(1, NEAR):
        if rules.map.near_sq[index] > rules.unit_types[unit.type].vision_sq:
            break
        other = rules.map.places[tile].near[index]
        if other != NONE and not world.tiles[other].known:
            unknown += 1
        elif other != NONE and rules.map.near_distance[index] == 1:
            shore += not native(rules, world, unit.type, other)
    return (unknown + shore if unknown else 0) + (HUT if world.tiles[tile].extras & rules.huts else 0)


@jit
def nearest_frontier(rules: Rules, world: World, unit: Unit) -> int:
    """The nearest free, known tile of a unit's continent that has any novelty, or `NONE`."""
    best, best_steps, tile = NONE, 1 << 20, world.tiles[unit.tile].next_land
    while tile != unit.tile:
        if world.tiles[tile].known and holder(world, tile) == NONE:
            steps = distance(rules.map, unit.tile, tile)
            if steps < best_steps and novelty(rules, world, unit, tile):
                best, best_steps = tile, steps
        tile = world.tiles[tile].next_land
    return best


@jit
def explore(rules: Rules, sandbox: Sandbox, unit: Unit) -> int:
    """The direction of an exploring unit's next step; `NONE` once it has nowhere to go."""
    world = sandbox.world
    if unit.owner != world.status.seat:
        return wander(rules, world, unit)
    best, best_value = NONE, 0.0
    for direction in range(8):
        tile = rules.map.places[unit.tile].neighbours[direction]
        if tile != NONE and can_stand(rules, world, unit.type, tile):
            cost = min(move_cost(rules, world, unit.type, unit.tile, direction, 0), unit.moves)
            value = novelty(rules, world, unit, tile) * DISCOUNT**cost
            if value > best_value and may_step(rules, world, unit, tile):
                best, best_value = direction, value
    if best != NONE:
        return best
    if rules.unit_types[unit.type].sails or world.tiles[unit.tile].continent < 0:
        return wander(rules, world, unit)
    goal = nearest_frontier(rules, world, unit)
    return NONE if goal == NONE else next_direction(rules, sandbox.start, world, sandbox.paths, unit, goal)
