"""A unit is disbanded, upgraded or given a new home, where it stands."""

from civreader.jit import jit
from civreader.model.bonuses import unit_type_current
from civreader.model.effects import player_bonus
from civreader.model.movement import can_stand, cargo_count
from civreader.model.production import shield_cost
from civreader.model.units import in_own_city, move_rate, remove_unit
from civreader.world.orders import Action
from civreader.world.record import NONE
from civreader.world.rules import Effect, Rules
from civreader.world.state import Unit, World


@jit
def disband(rules: Rules, world: World, index: int) -> None:
    """In its owner's city, a unit leaves shields for a product that still needs some."""
    unit = world.units[index]
    if in_own_city(world, unit):
        town = world.cities[world.tiles[unit.tile].city]
        if town.product == NONE or town.shield_stock < shield_cost(rules, town.product):
            town.shield_stock += rules.unit_types[unit.type].scrap_shields
            town.scrap_shields += rules.unit_types[unit.type].scrap_shields
    remove_unit(world, index)


@jit
def upgrade_price(rules: Rules, world: World, unit: Unit) -> int:
    """The gold that it takes to make a unit the newest type that replaces its own; `NONE` if none does."""
    newer = unit_type_current(rules, world, unit.owner, unit.type)
    if newer == unit.type:
        return NONE
    missing = rules.unit_types[newer].cost - rules.unit_types[unit.type].scrap_shields
    percent = 100 + player_bonus(rules, world, Effect.UPGRADE_PRICE_PCT, unit.owner)
    return max((2 * missing + missing * missing // 20) * percent // 100, 0)


@jit
def may_upgrade(rules: Rules, world: World, index: int) -> bool:
    """Whether the unit in a row is in its owner's city, has a newer type, and can be paid for."""
    unit = world.units[index]
    if not in_own_city(world, unit):
        return False
    newer = unit_type_current(rules, world, unit.owner, unit.type)
    affordable = 0 <= upgrade_price(rules, world, unit) <= world.players[unit.owner].gold
    holds_cargo = cargo_count(world, index) <= rules.unit_types[newer].capacity
    return affordable and holds_cargo and can_stand(rules, world, newer, unit.tile)


@jit
def upgrade(rules: Rules, world: World, unit: Unit) -> None:
    """It keeps its share of health and of moves."""
    world.players[unit.owner].gold -= upgrade_price(rules, world, unit)
    old, old_rate = rules.unit_types[unit.type], move_rate(rules, world, unit)
    unit.type = unit_type_current(rules, world, unit.owner, unit.type)
    new = rules.unit_types[unit.type]
    unit.veteran = max(min(unit.veteran, new.veteran_levels - 1) - rules.upgrade_veteran_loss, 0)
    unit.hp = max(unit.hp * new.hp // old.hp, 1)
    rate = move_rate(rules, world, unit)
    unit.moves = unit.moves * rate // old_rate if old_rate else rate


@jit
def may_rehome(world: World, unit: Unit) -> bool:
    """Whether a unit stands in a city of its owner's other than its home. One with no home never gets one."""
    return in_own_city(world, unit) and unit.home != NONE and unit.home != world.tiles[unit.tile].city


@jit
def do_at_once(rules: Rules, world: World, index: int, action: int) -> None:
    """One of `AT_ONCE`, if it is legal."""
    unit = world.units[index]
    if action == Action.DISBAND:
        disband(rules, world, index)
    elif action == Action.UPGRADE and may_upgrade(rules, world, index):
        upgrade(rules, world, unit)
    elif action == Action.REHOME and may_rehome(world, unit):
        unit.home = world.tiles[unit.tile].city
