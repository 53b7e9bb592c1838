"""An aircraft waits in a city, and strikes only where it has the fuel to come back."""

from civreader.jit import jit
from civreader.model.cities import nearest_city
from civreader.policy.blackboard import Blackboard
from civreader.policy.options import consider
from civreader.policy.roles import own_city_at, pace_of
from civreader.policy.units.soldiers import strike
from civreader.policy.units.travel import stay
from civreader.world.orders import Action
from civreader.world.record import NONE
from civreader.world.rules import Rules
from civreader.world.state import World

REFUELLING = 1e6
"""The score of going home, which outweighs any directive."""


@jit
def aircraft(rules: Rules, world: World, board: Blackboard) -> None:
    """An attack ends a unit's turn, so one with a turn's fuel never attacks. Nor does a nuclear one."""
    unit = world.units[board.row]
    kind, city = rules.unit_types[unit.type], nearest_city(rules, world, unit.tile, 1 << unit.owner, 0)
    if unit.ship == NONE and own_city_at(world, unit.tile) == NONE and city != NONE:
        consider(rules, world, board, Action.SENTRY, world.cities[city].tile, REFUELLING, 0)
        return
    stay(rules, world, board, 0.0)
    if unit.ship == NONE and kind.fuel != 1 and not kind.nuclear and not kind.missile:
        strike(rules, world, board, min(pace_of(rules, kind) // 2, 3))
