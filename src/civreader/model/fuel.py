"""Aircraft, and any other units that must end their turns where they can refuel."""

from civreader.jit import jit
from civreader.model.cities import nearest_city
from civreader.model.movement import can_stand, near_safe_coast, ship_for
from civreader.model.units import holder, put_on_tile, remove_unit, take_off_tile
from civreader.world.geometry import distance
from civreader.world.record import NONE
from civreader.world.rules import NEAR, Rules
from civreader.world.state import Unit, World


@jit
def refuels_at(rules: Rules, world: World, unit: Unit, tile: int) -> bool:
    """Whether a tile has a friendly city, a base for this unit or a carrier with room for it."""
    kind, square, other = rules.unit_types[unit.type], world.tiles[tile], holder(world, tile)
    if other != NONE and not world.players[unit.owner].allies >> other & 1:
        return False
    if square.city != NONE or square.extras & kind.refuel_extras:
        return True
    if kind.refuels_at_coast and near_safe_coast(rules, world, tile):
        return True
    return (tile == unit.tile and unit.ship != NONE) or ship_for(rules, world, unit, tile) != NONE


@jit
def nearest_fuel(rules: Rules, world: World, unit: Unit) -> int:
    """A tile where a unit can refuel: the closest of those nearby, or else of its friends' cities."""
    for index in range(NEAR):
        tile = rules.map.places[unit.tile].near[index]
        if tile != NONE and refuels_at(rules, world, unit, tile) and can_stand(rules, world, unit.type, tile):
            return tile
    city = nearest_city(rules, world, unit.tile, world.players[unit.owner].allies, 0)
    return NONE if city == NONE else world.cities[city].tile


@jit
def make_for_fuel(rules: Rules, world: World, index: int) -> None:
    """Freeciv itself takes a unit on its last fuel to safety, with its cargo, if it has the moves left."""
    unit = world.units[index]
    start, end = unit.tile, nearest_fuel(rules, world, unit)
    if end == NONE or not 0 < distance(rules.map, start, end) * rules.single_move <= unit.moves:
        return
    other = world.tiles[start].first_unit
    while other != NONE:
        following = world.units[other].next_unit
        if other == index or world.units[other].ship == index:
            take_off_tile(world, other)
            put_on_tile(world, other, end)
        other = following


@jit
def burn_fuel(rules: Rules, world: World, player: int) -> None:
    """As a turn ends, a player's units refuel or use a turn's fuel. One that has none left is lost."""
    for index in range(world.status.unit_count):
        unit = world.units[index]
        if unit.owner != player or rules.unit_types[unit.type].fuel == 0:
            continue
        if unit.fuel <= 1 and not refuels_at(rules, world, unit, unit.tile):
            make_for_fuel(rules, world, index)
        safe = refuels_at(rules, world, unit, unit.tile)
        unit.fuel = rules.unit_types[unit.type].fuel if safe else unit.fuel - 1
        if unit.fuel <= 0:
            remove_unit(world, index)
