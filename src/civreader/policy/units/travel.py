"""Getting about: going home, and crossing the sea."""

from civreader.jit import jit
from civreader.model.cities import nearest_city
from civreader.model.movement import has_room
from civreader.policy.blackboard import Blackboard
from civreader.policy.options import consider
from civreader.world.geometry import distance
from civreader.world.orders import Action
from civreader.world.record import NONE
from civreader.world.rules import Rules
from civreader.world.state import Unit, World

QUAYSIDE = 4
"""A unit walks so far to a ferry."""


@jit
def going_on(unit: Unit, action: int, target: int) -> bool:
    return unit.action == action and unit.target == target


@jit
def rest_action(rules: Rules, world: World, unit: Unit, tile: int) -> int:
    square = world.tiles[tile]
    digs = rules.unit_types[unit.type].fortifies and square.continent > 0
    return (
        Action.FORTIFY.value
        if digs and (square.city != NONE or not rules.terrains[square.terrain].no_fortify)
        else Action.SENTRY.value
    )


@jit
def stay(rules: Rules, world: World, board: Blackboard, score: float) -> None:
    """A passenger takes no order that names a tile, or it would walk back there once its ship has moved."""
    unit = world.units[board.row]
    if unit.ship != NONE:
        consider(rules, world, board, Action.IDLE, 0, score, 0)
    else:
        consider(rules, world, board, rest_action(rules, world, unit, unit.tile), unit.tile, score, 0)


@jit
def go_home(rules: Rules, world: World, board: Blackboard, score: float) -> None:
    """To the nearest of our cities on its continent, if there is one."""
    unit = world.units[board.row]
    continent = world.tiles[unit.tile].continent
    city = nearest_city(rules, world, unit.tile, 1 << unit.owner, continent) if continent > 0 else NONE
    if city != NONE:
        tile = world.cities[city].tile
        consider(rules, world, board, rest_action(rules, world, unit, tile), tile, score, 0)


@jit
def touches(rules: Rules, world: World, tile: int, continent: int) -> bool:
    for other in rules.map.places[tile].neighbours:
        if other != NONE and world.tiles[other].continent == continent:
            return True
    return world.tiles[tile].continent == continent


@jit
def berths_taken(world: World, board: Blackboard, ship: int) -> int:
    """By others than the deciding unit, aboard or on their way."""
    count = 0
    for index in board.units[: board.unit_count]:
        unit = world.units[index]
        boarding = unit.action == Action.BOARD and unit.target == world.units[ship].id
        count += index != board.row and unit.owner != NONE and (unit.ship == ship or boarding)
    return count


@jit
def nearest_port(rules: Rules, world: World, board: Blackboard, seas: int, goal: int) -> int:
    """The tile of our port on some seas that is the deciding unit's best way to a tile; or `NONE`."""
    unit = world.units[board.row]
    best, best_steps = NONE, 1 << 20
    for city in board.cities[: board.city_count]:
        tile = world.cities[city].tile
        sea = board.chart.seas.marks[tile]
        if sea and seas >> sea & 1 and world.tiles[tile].continent == world.tiles[unit.tile].continent:
            steps = 3 * distance(rules.map, unit.tile, tile) + distance(rules.map, tile, goal)
            if steps < best_steps:
                best, best_steps = tile, steps
    return best


@jit
def embark(rules: Rules, world: World, board: Blackboard, seas: int, port: int, score: float) -> None:
    """Board a ferry that is moored nearby on one of some seas, or else wait in a port."""
    unit = world.units[board.row]
    for index in board.units[: board.unit_count]:
        ship = world.units[index]
        if (
            ship.owner == NONE
            or not rules.unit_types[ship.type].sails
            or not has_room(rules, world, index, unit)
        ):
            continue
        steps = distance(rules.map, unit.tile, ship.tile)
        moored = ship.action != Action.GO and ship.action != Action.EXPLORE
        near = steps <= QUAYSIDE and touches(rules, world, ship.tile, world.tiles[unit.tile].continent)
        serves = seas >> board.chart.seas.marks[ship.tile] & 1 != 0
        if (
            moored
            and near
            and serves
            and berths_taken(world, board, index) < rules.unit_types[ship.type].capacity
        ):
            consider(rules, world, board, Action.BOARD, ship.id, score + 0.2 - 0.02 * steps, 0)
    if port != NONE:
        consider(rules, world, board, Action.SENTRY, port, score, 0)


@jit
def may_land(rules: Rules, world: World, unit: Unit, goal: int) -> bool:
    """Whether a passenger can walk to a tile from here, and its ship is not about to take it much nearer."""
    sailing = world.units[unit.ship].action == Action.GO and distance(rules.map, unit.tile, goal) > 3
    ashore = world.tiles[unit.tile].continent == world.tiles[goal].continent
    return ashore or (touches(rules, world, unit.tile, world.tiles[goal].continent) and not sailing)
