"""Units come, go and heal; tiles keep a list of those that stand on them."""

from civreader.jit import jit
from civreader.model.effects import unit_bonus
from civreader.model.rng import roll
from civreader.world.orders import Action
from civreader.world.record import NONE
from civreader.world.rules import Effect, Rules
from civreader.world.state import MAX_UNITS, Unit, World


@jit
def put_on_tile(world: World, index: int, tile: int) -> None:
    world.units[index].tile = tile
    world.units[index].next_unit = world.tiles[tile].first_unit
    world.tiles[tile].first_unit = index


@jit
def take_off_tile(world: World, index: int) -> None:
    square = world.tiles[world.units[index].tile]
    if square.first_unit == index:
        square.first_unit = world.units[index].next_unit
        return
    before = world.units[square.first_unit]
    while before.next_unit != index:
        before = world.units[before.next_unit]
    before.next_unit = world.units[index].next_unit


@jit
def find_unit(world: World, id: int) -> int:
    """The index of the living unit with this id, or `NONE`."""
    low, high = 0, int(world.status.unit_count)
    while low < high:
        middle = (low + high) >> 1
        if world.units[middle].id < id:
            low = middle + 1
        else:
            high = middle
    found = low < world.status.unit_count and world.units[low].id == id and world.units[low].owner != NONE
    return low if found else NONE


@jit
def holder(world: World, tile: int) -> int:
    """Whose city or units stand on a tile, or `NONE`."""
    square = world.tiles[tile]
    if square.city != NONE:
        return world.cities[square.city].owner
    return NONE if square.first_unit == NONE else world.units[square.first_unit].owner


@jit
def hostile(world: World, player: int, tile: int) -> bool:
    other = holder(world, tile)
    return other != NONE and world.players[player].enemies >> other & 1 != 0


@jit
def move_rate(rules: Rules, world: World, unit: Unit) -> int:
    kind = rules.unit_types[unit.type]
    full = kind.moves + kind.veteran_moves[unit.veteran]
    rate = full * unit.hp // kind.hp if kind.damage_slows and unit.hp < kind.hp else full
    if kind.gains_moves:
        rate += rules.single_move * unit_bonus(
            rules, world, Effect.MOVE_BONUS, unit.owner, unit.tile, unit.type
        )
    return max(rate, min(kind.min_moves, full))


@jit
def create_unit(rules: Rules, world: World, player: int, unit_type: int, tile: int, home: int) -> int:
    """Returns the new unit's index, or `NONE` if the world is full."""
    index = world.status.unit_count
    if index == MAX_UNITS:
        return NONE
    kind, unit = rules.unit_types[unit_type], world.units[index]
    unit.id, unit.owner, unit.type = world.status.next_id, player, unit_type
    unit.home, unit.ship = NONE if kind.homeless else home, NONE
    unit.hp, unit.moves, unit.veteran, unit.fuel = kind.hp, 0, 0, kind.fuel
    unit.action, unit.target, unit.job, unit.progress = Action.IDLE, NONE, Action.IDLE, 0
    unit.fortified = unit.moved = False
    unit.came_from, unit.born = tile, world.status.turn
    put_on_tile(world, index, tile)
    world.status.unit_count += 1
    world.status.next_id += 1
    world.players[player].unit_count += 1
    return index


@jit
def remove_unit(world: World, index: int) -> None:
    """Remove a unit. Its cargo steps ashore in a city, and elsewhere drowns."""
    square = world.tiles[world.units[index].tile]
    other = square.first_unit
    while other != NONE:
        unit = world.units[other]
        aboard = unit.ship == index
        if aboard:
            unit.ship = NONE
        if other == index or (aboard and square.city == NONE):
            take_off_tile(world, other)
            world.players[unit.owner].unit_count -= 1
            unit.owner = NONE
        other = unit.next_unit


@jit
def maybe_promote(rules: Rules, world: World, unit: Unit) -> None:
    """The winner of a fight may gain a veteran level."""
    kind = rules.unit_types[unit.type]
    if unit.veteran + 1 < kind.veteran_levels:
        percent = 100 + unit_bonus(rules, world, Effect.VETERAN_COMBAT, unit.owner, unit.tile, unit.type)
        if roll(world, 100) < kind.veteran_chance[unit.veteran] * percent // 100:
            unit.veteran += 1


@jit
def heal(rules: Rules, world: World, unit: Unit) -> None:
    full = rules.unit_types[unit.type].hp
    if unit.hp < full:
        gain = 0
        if not unit.moved:
            gain = full * unit_bonus(rules, world, Effect.HP_REGEN, unit.owner, unit.tile, unit.type) // 100
            if world.tiles[unit.tile].city != NONE:
                gain = max(gain, full // 3)
            gain += (full + 9) // 10 * (2 if unit.fortified else 1)
        gain += unit_bonus(rules, world, Effect.UNIT_RECOVER, unit.owner, unit.tile, unit.type)
        unit.hp = min(unit.hp + gain, full)


@jit
def in_own_city(world: World, unit: Unit) -> bool:
    city = world.tiles[unit.tile].city
    return city != NONE and world.cities[city].owner == unit.owner
