"""Orders that a careful player would not give, whatever the policy says."""

from civreader.actions.decision import Candidate, Decision, Question
from civreader.actions.labels import Label
from civreader.actions.unit_labels import armed_on, is_known_enemy
from civreader.jit import jit
from civreader.model.production import price, stock_after_change
from civreader.model.ratings import defence_rating
from civreader.model.units import in_own_city
from civreader.world.geometry import distance
from civreader.world.orders import Action
from civreader.world.record import NONE
from civreader.world.rules import FIRST_BUILDING, NEAR, Rules, UnitType
from civreader.world.state import City, World

RASH = -50.0
"""Added to such an order's score, which rules it out if there is any other."""
TRIFLE = 5
"""So many shields may be lost by a change of product."""


@jit
def is_soldier(kind: UnitType) -> bool:
    """One that can garrison a city, as ships and aircraft do not."""
    return kind.military and kind.fortifies


@jit
def guard_of(rules: Rules, world: World, tile: int) -> int:
    """The row of the soldier that defends a tile best, the oldest of equals; or `NONE`."""
    guard, best, index = NONE, 0.0, world.tiles[tile].first_unit
    while index != NONE:
        unit = world.units[index]
        if unit.owner == world.status.seat and is_soldier(rules.unit_types[unit.type]) and unit.ship == NONE:
            rating = defence_rating(rules, world, unit)
            if rating > best or (rating == best and index < guard):
                guard, best = index, rating
        index = unit.next_unit
    return guard


@jit
def deserts(rules: Rules, world: World, row: int, order: Candidate) -> bool:
    """A city's guard may stay, or strike a neighbour at good odds."""
    unit = world.units[row]
    if not in_own_city(world, unit) or guard_of(rules, world, unit.tile) != row:
        return False
    if order.action == Action.ATTACK:
        return distance(rules.map, unit.tile, order.target) > 1 or not order.labels >> Label.GOOD_ODDS & 1
    return order.action != Action.FORTIFY or order.target != unit.tile


@jit
def is_menaced(rules: Rules, world: World, town: City) -> bool:
    """Whether an armed enemy, or an enemy city, is known to be within two steps."""
    for near in range(1, NEAR):
        tile = rules.map.places[town.tile].near[near]
        if tile == NONE or rules.map.near_distance[near] > 2 or not is_known_enemy(world, town.owner, tile):
            continue
        if world.tiles[tile].city != NONE or armed_on(rules, world, tile) > 0:
            return True
    return False


@jit
def wastes(rules: Rules, world: World, town: City, state: int, order: Candidate) -> bool:
    """Only an empty city that is menaced may forfeit its shields, and only for a defender."""
    if state >> Label.UNDEFENDED & order.labels >> Label.DEFENDER & 1 and is_menaced(rules, world, town):
        return False
    return town.shield_stock - stock_after_change(rules, world, town, order.target) > TRIFLE


@jit
def misbuilds(rules: Rules, town: City, order: Candidate) -> bool:
    """Settlers in a city too small to give them, a second Palace, or anything in place of a great wonder."""
    if order.target == town.product:
        return False
    if order.target >= FIRST_BUILDING and rules.buildings[order.target - FIRST_BUILDING].palace:
        return True
    begun = town.product >= FIRST_BUILDING and town.shield_stock > TRIFLE
    if (
        begun
        and rules.buildings[town.product - FIRST_BUILDING].great_wonder
        and order.target >= FIRST_BUILDING
    ):
        return True
    return bool(order.labels >> Label.SMALL & 1)


@jit
def overspends(rules: Rules, world: World, town: City, order: Candidate) -> bool:
    """A purchase leaves half the treasury, but for a defender in a city that is menaced."""
    if order.action != Action.BUY or (order.labels >> Label.DEFENDER & 1 and is_menaced(rules, world, town)):
        return False
    return 2 * price(rules, world, town, order.subject) > world.players[town.owner].gold


@jit
def risks(rules: Rules, world: World, row: int, order: Candidate) -> bool:
    """An aircraft makes for a city, and a soldier fights only at good odds or with enough comrades."""
    if rules.unit_types[world.units[row].type].flies:
        return order.action != Action.SENTRY or world.tiles[order.target].city == NONE
    fights = order.action in (Action.ATTACK, Action.CHASE)
    return fights and not (order.labels >> Label.GOOD_ODDS | order.labels >> Label.ARMY) & 1


@jit
def is_rash(rules: Rules, world: World, decision: Decision, order: Candidate) -> bool:
    if decision.question == Question.UNIT:
        return deserts(rules, world, decision.row, order) or risks(rules, world, decision.row, order)
    if decision.question == Question.BUILD:
        town = world.cities[decision.row]
        return wastes(rules, world, town, decision.state, order) or misbuilds(rules, town, order)
    if decision.question == Question.BUY:
        return overspends(rules, world, world.cities[decision.row], order)
    return order.action == Action.DECLARE_WAR
