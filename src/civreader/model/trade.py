"""Trade routes, by Freeciv's classic formulas. Cities are given by their rows."""

import math

from civreader.jit import jit
from civreader.model.effects import city_bonus
from civreader.world.geometry import cardinal_distance, distance
from civreader.world.record import NONE
from civreader.world.rules import Effect, Output, Partner, Route, Rules
from civreader.world.state import MAX_ROUTES, City, Unit, World


@jit
def route_limit(rules: Rules, world: World, city: int) -> int:
    return min(city_bonus(rules, world, Effect.MAX_TRADE_ROUTES, city), MAX_ROUTES)


@jit
def terms(rules: Rules, world: World, home: City, town: City) -> Route:
    owner, partner = world.players[home.owner], Partner.FOREIGN.value
    if town.owner == home.owner:
        partner = Partner.OWN.value
    elif owner.allies >> town.owner & 1:
        partner = Partner.ALLY.value
    elif (owner.enemies & owner.met) >> town.owner & 1:
        partner = Partner.ENEMY.value
    return rules.routes[partner][int(world.tiles[home.tile].continent != world.tiles[town.tile].continent)]


@jit
def weighted(rules: Rules, steps: int) -> int:
    """A distance, counted partly as it would be on a map 40 tiles across."""
    scaled = steps * 40 // max(rules.map.width, rules.map.height)
    return ((100 - rules.route_relative_percent) * steps + rules.route_relative_percent * scaled) // 100


@jit
def route_value(rules: Rules, world: World, home: int, city: int) -> int:
    """The trade that a route would give each of two cities every turn, at their present sizes."""
    first, second = world.cities[home], world.cities[city]
    base = weighted(rules, distance(rules.map, first.tile, second.tile)) + first.citizens + second.citizens
    return base * terms(rules, world, first, second).percent // 100 // 12


@jit
def route_payment(rules: Rules, world: World, home: int, city: int) -> int:
    """What opening a route pays once: in gold, in bulbs, in each or in neither, as its `terms` say."""
    first, second = world.cities[home], world.cities[city]
    length = weighted(rules, cardinal_distance(rules.map, first.tile, second.tile)) + 10
    base = length * (first.surplus[Output.TRADE] + second.surplus[Output.TRADE]) // 24
    return math.ceil(base * world.players[first.owner].route_reward)


@jit
def may_link(rules: Rules, world: World, home: int, city: int) -> bool:
    """Whether two cities may have a new route. Freeciv would also let one replace a poorer; this does not."""
    first, second = world.cities[home], world.cities[city]
    if home == city or terms(rules, world, first, second).percent <= 0:
        return False
    near = cardinal_distance(rules.map, first.tile, second.tile) < rules.route_min_distance
    if near and first.owner == second.owner:
        return False
    for route in range(first.route_count):
        if first.partners[route] == second.id:
            return False
    has_room = first.route_count < route_limit(rules, world, home)
    return has_room and second.route_count < route_limit(rules, world, city)


@jit
def may_trade(rules: Rules, world: World, unit: Unit, city: int) -> bool:
    """Whether a unit, once there, could open a route from its home to a city."""
    return (
        rules.unit_types[unit.type].trades and unit.home != NONE and may_link(rules, world, unit.home, city)
    )


@jit
def open_route(rules: Rules, world: World, home: int, city: int) -> None:
    first, second = world.cities[home], world.cities[city]
    route, payment = terms(rules, world, first, second), route_payment(rules, world, home, city)
    world.players[first.owner].gold += payment * route.pays_gold
    world.players[first.owner].bulbs += payment * route.pays_bulbs
    for row, partner in ((home, city), (city, home)):
        town = world.cities[row]
        town.partners[town.route_count] = world.cities[partner].id
        town.route_count += 1
        town.route_trade += route_value(rules, world, home, city)
        town.inputs = 0
