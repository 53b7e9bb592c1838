"""What a unit does at a city: it joins it, helps with its wonder, opens a trade route or opens an embassy.

Each `may_` function takes the city's row, and answers as if the unit were already there.
"""

from civreader.jit import jit
from civreader.model.cities import resize, size_limit
from civreader.model.production import shield_cost
from civreader.model.research import finish_research
from civreader.model.trade import may_trade, open_route
from civreader.model.units import remove_unit
from civreader.world.orders import Action
from civreader.world.record import NONE
from civreader.world.rules import FIRST_BUILDING, Rules
from civreader.world.state import Unit, World


@jit
def may_join(rules: Rules, world: World, unit: Unit, city: int) -> bool:
    kind, town = rules.unit_types[unit.type], world.cities[city]
    if not kind.joins or town.owner != unit.owner:
        return False
    return town.citizens + kind.citizens <= min(rules.join_limit, size_limit(rules, world, city))


@jit
def may_help_wonder(rules: Rules, world: World, unit: Unit, city: int) -> bool:
    town = world.cities[city]
    if not rules.unit_types[unit.type].helps_wonders or town.owner != unit.owner:
        return False
    takes_help = town.product >= FIRST_BUILDING and rules.buildings[town.product - FIRST_BUILDING].takes_help
    return takes_help and town.shield_stock < shield_cost(rules, town.product)


@jit
def may_open_embassy(rules: Rules, world: World, unit: Unit, city: int) -> bool:
    host = world.cities[city].owner
    if not rules.unit_types[unit.type].opens_embassies or host == unit.owner:
        return False
    return not world.players[host].barbarian and not world.players[unit.owner].embassies >> host & 1


@jit
def may_visit(rules: Rules, world: World, unit: Unit, action: int, tile: int) -> bool:
    """Whether a unit could do one of `AT_A_CITY` at a tile."""
    city = world.tiles[tile].city
    if city == NONE:
        return False
    if action == Action.JOIN:
        return may_join(rules, world, unit, city)
    if action == Action.HELP_WONDER:
        return may_help_wonder(rules, world, unit, city)
    if action == Action.TRADE_ROUTE:
        return may_trade(rules, world, unit, city)
    return may_open_embassy(rules, world, unit, city)


@jit
def visit(rules: Rules, world: World, index: int) -> None:
    """A unit in or beside its target does what it came for, which all but a spy do with their lives."""
    unit = world.units[index]
    kind, action, city = rules.unit_types[unit.type], unit.action, world.tiles[unit.target].city
    unit.action = Action.IDLE
    if not may_visit(rules, world, unit, action, unit.target):
        return
    if action == Action.JOIN:
        resize(rules, world, city, kind.citizens)
    elif action == Action.HELP_WONDER:
        world.cities[city].shield_stock += kind.cost
    elif action == Action.TRADE_ROUTE:
        open_route(rules, world, unit.home, city)
        finish_research(rules, world, unit.owner)
    else:
        world.players[unit.owner].embassies |= 1 << world.cities[city].owner
    if action != Action.EMBASSY or not kind.survives_embassy:
        remove_unit(world, index)
