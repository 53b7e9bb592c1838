"""One step of one unit: its cost, zones of control, ships and cargo."""

from civreader.jit import jit
from civreader.jit.intrinsics import lowest_bit
from civreader.model.production import native, native_nearby
from civreader.model.sight import look_from
from civreader.model.units import holder, put_on_tile, take_off_tile
from civreader.world.record import NONE
from civreader.world.rules import Rules
from civreader.world.state import Unit, World

ALL_MOVES = 1 << 14


@jit
def move_cost(rules: Rules, world: World, unit_type: int, start: int, direction: int, enemies: int) -> int:
    """In fragments. A unit with any moves left may take any step, whatever it costs."""
    kind = rules.unit_types[unit_type]
    if not kind.terrain_slows:
        return rules.single_move
    end = rules.map.places[start].neighbours[direction]
    cost = rules.single_move
    if native(rules, world, unit_type, end):
        if native(rules, world, unit_type, start):
            cost *= rules.terrains[world.tiles[end].terrain].move_cost
            roads = world.tiles[end].extras & rules.roads & kind.useful_extras
            for owner in (world.tiles[start].owner, world.tiles[end].owner):
                if owner != NONE and enemies >> owner & 1:
                    roads &= ~rules.restricted_roads
            while roads:
                road = rules.extras[lowest_bit(roads)]
                if world.tiles[start].extras & road.joins and (
                    rules.map.cardinal[direction] or not road.cardinal_only
                ):
                    cost = min(cost, road.move_cost)
                roads &= roads - 1
        elif rules.slow_landings and world.tiles[start].city == NONE and not kind.attacks_from_ship:
            return ALL_MOVES
    return min(cost, rules.ignoring_terrain_cost) if kind.ignores_terrain else cost


@jit
def near_safe_coast(rules: Rules, world: World, tile: int) -> bool:
    for direction in range(8):
        other = rules.map.places[tile].neighbours[direction]
        if other != NONE and not rules.terrains[world.tiles[other].terrain].unsafe_coast:
            return True
    return False


@jit
def can_stand(rules: Rules, world: World, unit_type: int, tile: int) -> bool:
    """Whether a unit type can be on a tile without a ship."""
    if world.tiles[tile].city != NONE:
        return native_nearby(rules, world, unit_type, tile)
    if not native(rules, world, unit_type, tile):
        return False
    return not rules.unit_types[unit_type].hugs_coast or near_safe_coast(rules, world, tile)


@jit
def cargo_count(world: World, ship: int) -> int:
    count, index = 0, world.tiles[world.units[ship].tile].first_unit
    while index != NONE:
        count += world.units[index].ship == ship
        index = world.units[index].next_unit
    return count


@jit
def has_room(rules: Rules, world: World, ship: int, unit: Unit) -> bool:
    kind = rules.unit_types[world.units[ship].type]
    fits = world.units[ship].owner == unit.owner and kind.carries[unit.type]
    return fits and cargo_count(world, ship) < kind.capacity


@jit
def ship_for(rules: Rules, world: World, unit: Unit, tile: int) -> int:
    """A ship on a tile that could take a unit aboard, or `NONE`."""
    index = world.tiles[tile].first_unit
    while index != NONE and not has_room(rules, world, index, unit):
        index = world.units[index].next_unit
    return index


@jit
def in_enemy_zone(rules: Rules, world: World, player: int, tile: int) -> bool:
    for direction in range(8):
        other = rules.map.places[tile].neighbours[direction]
        if other == NONE or world.tiles[other].first_unit == NONE:
            continue
        unit = world.units[world.tiles[other].first_unit]
        exerts = world.tiles[other].city != NONE or rules.unit_types[unit.type].exerts_zoc
        foreign = not world.players[player].allies >> unit.owner & 1
        if exerts and foreign and not rules.terrains[world.tiles[other].terrain].no_zoc:
            return True
    return False


@jit
def may_step(rules: Rules, world: World, unit: Unit, tile: int) -> bool:
    """Whether a unit may walk to a neighbouring tile, without a fight."""
    kind, owner = rules.unit_types[unit.type], world.players[unit.owner]
    here, there = world.tiles[unit.tile], world.tiles[tile]
    other = holder(world, tile)
    if other != NONE and not owner.allies >> other & 1:
        return False
    if kind.military and there.owner != NONE and owner.at_peace >> there.owner & 1:
        return False
    if not can_stand(rules, world, unit.type, tile) and ship_for(rules, world, unit, tile) == NONE:
        return False
    if kind.ignores_zoc or other != NONE or here.city != NONE:
        return True
    if rules.terrains[here.terrain].no_zoc or rules.terrains[there.terrain].no_zoc:
        return True
    return not (
        in_enemy_zone(rules, world, unit.owner, unit.tile) and in_enemy_zone(rules, world, unit.owner, tile)
    )


@jit
def step(rules: Rules, world: World, index: int, direction: int) -> None:
    """Move a unit, and all that it carries, to a neighbouring tile."""
    unit = world.units[index]
    start, end = unit.tile, rules.map.places[unit.tile].neighbours[direction]
    cost = move_cost(rules, world, unit.type, start, direction, world.players[unit.owner].enemies)
    unit.moves = max(unit.moves - cost, 0)
    unit.moved, unit.fortified, unit.progress = True, False, 0
    unit.ship = NONE if can_stand(rules, world, unit.type, end) else ship_for(rules, world, unit, end)
    take_off_tile(world, index)
    put_on_tile(world, index, end)
    if unit.owner == world.status.seat:
        look_from(rules, world, end, rules.unit_types[unit.type].vision_sq)
    other = world.tiles[start].first_unit if rules.unit_types[unit.type].capacity else NONE
    while other != NONE:
        following = world.units[other].next_unit
        if world.units[other].ship == index:
            take_off_tile(world, other)
            put_on_tile(world, other, end)
        other = following
