"""What the seat can see. In a world that is not `fair`, that is everything."""

from civreader.jit import jit
from civreader.world.record import NONE
from civreader.world.rules import NEAR, Rules
from civreader.world.state import City, World

CITY_VISION_SQ = 5


@jit
def in_sight(world: World, tile: int) -> bool:
    return not world.status.fair or world.tiles[tile].last_seen == world.status.turn


@jit
def on_the_map(world: World, tile: int) -> bool:
    return not world.status.fair or world.tiles[tile].known


@jit
def city_known(world: World, town: City) -> bool:
    square = world.tiles[town.tile]
    return not world.status.fair or (square.known and square.last_seen >= town.founded)


@jit
def holder_known(world: World, tile: int) -> bool:
    """Whether the seat knows of the city on a tile, or else sees any units there."""
    city = world.tiles[tile].city
    return in_sight(world, tile) if city == NONE else city_known(world, world.cities[city])


@jit
def look_from(rules: Rules, world: World, tile: int, vision_sq: int) -> None:
    for index in range(NEAR):
        if rules.map.near_sq[index] > vision_sq:
            break
        other = rules.map.places[tile].near[index]
        if other != NONE:
            square = world.tiles[other]
            square.known, square.seen, square.last_seen = True, True, world.status.turn


@jit
def look_around(rules: Rules, world: World, view: World) -> None:
    """Note on a view's tiles what the seat's units and cities see this turn. A world can be its own view."""
    for index in range(world.status.unit_count):
        unit = world.units[index]
        if unit.owner == world.status.seat and world.tiles[unit.tile].city == NONE:
            look_from(rules, view, unit.tile, rules.unit_types[unit.type].vision_sq)
    for city in range(world.status.city_count):
        if world.cities[city].owner == world.status.seat:
            look_from(rules, view, world.cities[city].tile, CITY_VISION_SQ)
