"""Orders that cannot both be carried out. An agent thinks again next turn, but advice is read as a whole."""

from civreader.actions.decision import Candidate
from civreader.jit import jit
from civreader.world.geometry import distance
from civreader.world.orders import Action
from civreader.world.rules import Rules
from civreader.world.state import Unit, World


@jit
def sails_off(ship: Unit, action: int, target: int, passenger: Unit) -> bool:
    """Whether an order takes a ship away before a passenger has reached it."""
    return passenger.tile != ship.tile and (action != Action.SENTRY or target != ship.tile)


@jit
def clashes(rules: Rules, world: World, row: int, order: Candidate) -> bool:
    """Whether an order for the unit in a row clashes with that of an earlier unit, which has decided."""
    unit = world.units[row]
    for index in range(row):
        other = world.units[index]
        if other.owner != unit.owner:
            continue
        if order.action == Action.FOUND and other.action == Action.FOUND:
            clash = distance(rules.map, order.target, other.target) < rules.city_spacing
        elif order.action == Action.BOARD and order.target == other.id:
            clash = sails_off(other, other.action, other.target, unit)
        else:
            awaited = other.action == Action.BOARD and other.target == unit.id
            clash = awaited and sails_off(unit, order.action, order.target, other)
        if clash:
            return True
    return False
