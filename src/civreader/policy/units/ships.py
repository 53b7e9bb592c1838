"""A ferry carries settlers and soldiers, comes back for more, and explores meanwhile."""

from civreader.actions.labels import Label, label_if
from civreader.jit import jit
from civreader.model.movement import cargo_count
from civreader.model.sight import on_the_map
from civreader.policy.blackboard import Blackboard
from civreader.policy.chart import landing_near
from civreader.policy.fields import FAR, clear, is_foreign, reach, spread_by_sea, steps_to, waypoint
from civreader.policy.options import consider, could_count
from civreader.policy.roles import is_ferry, is_soldier, own_city_at, pace_of, seaworthiness
from civreader.policy.units.settlers import AT_HAND, is_overdue, mark_claims, site_by_sea
from civreader.policy.units.soldiers import strike
from civreader.policy.units.travel import berths_taken, stay
from civreader.world.geometry import distance
from civreader.world.orders import Action
from civreader.world.record import NONE
from civreader.world.rules import Rules
from civreader.world.state import World

CARRYING, FETCHING, EXPLORING = 6.0, 2.0, 1.0


@jit
def measure_voyages(rules: Rules, world: World, board: Blackboard) -> None:
    clear(board.around)
    reach(board.around, world.units[board.row].tile, 0)
    spread_by_sea(rules, world, board.around, board.chart.seas, world.units[board.row].type, FAR)


@jit
def landing_for(rules: Rules, world: World, board: Blackboard, goal: int) -> int:
    """The water nearest to a tile, and then to the ship, that touches its continent; or `NONE`."""
    ship, seas = world.units[board.row], board.chart.seas.marks
    best, best_steps, tile = NONE, 1 << 20, goal
    while True:
        walk = distance(rules.map, tile, goal)
        for water in rules.map.places[tile].neighbours:
            if 3 * walk < best_steps and water != NONE and seas[water] == seas[ship.tile] != 0:
                steps = 3 * walk + steps_to(board.around, water) + 3 * (world.tiles[tile].city != NONE)
                if steps < min(best_steps, FAR):
                    best, best_steps = water, steps
        tile = world.tiles[tile].next_land
        if tile in (goal, NONE):
            return best


@jit
def destination(rules: Rules, world: World, board: Blackboard) -> int:
    """The water that the cargo is bound for: by a site, or by the campaign's target. Or `NONE`."""
    ship, campaign, chart = world.units[board.row], board.campaign, board.chart
    index = world.tiles[ship.tile].first_unit
    while index != NONE:
        kind = rules.unit_types[world.units[index].type]
        if world.units[index].ship == board.row and kind.founds:
            mark_claims(rules, world, board)
            voyage = AT_HAND if is_overdue(world, board, world.units[index]) else int(board.weights.crossing)
            site = site_by_sea(rules, world, board, 1 << chart.seas.marks[ship.tile], voyage)
            if site != NONE:
                return landing_near(rules, world, board, chart.sites[site].tile, board.around)
        elif world.units[index].ship == board.row and is_soldier(kind) and campaign.target != NONE:
            return landing_for(rules, world, board, world.cities[campaign.target].tile)
        index = world.units[index].next_unit
    return NONE


@jit
def sail_to(rules: Rules, world: World, board: Blackboard, tile: int, score: float, labels: int) -> None:
    """A ship's own path ignores borders and other ships, so near those it is given a straight leg."""
    ship = world.units[board.row]
    if tile == ship.tile:
        stay(rules, world, board, score)
    elif tile != NONE and steps_to(board.around, tile) != FAR:
        beside = False
        for other in rules.map.places[ship.tile].neighbours:
            beside |= other != NONE and is_foreign(world, other)
        if beside or board.chart.has_closed_water:
            tile = waypoint(rules, board.around, tile, pace_of(rules, rules.unit_types[ship.type]))
        while beside and distance(rules.map, ship.tile, tile) < steps_to(board.around, tile):
            tile = waypoint(rules, board.around, tile, steps_to(board.around, tile) - 1)
        consider(rules, world, board, Action.GO, tile, score, labels)


@jit
def make_port(rules: Rules, world: World, board: Blackboard, score: float) -> None:
    """The nearest that it can reach."""
    for tile in board.around.reached[: board.around.count]:
        if own_city_at(world, tile) != NONE:
            sail_to(rules, world, board, tile, score, 0)
            return


@jit
def is_nearest_ferry(rules: Rules, world: World, board: Blackboard, port: int) -> bool:
    """Among the empty ones of its type on its sea."""
    ship, seas = world.units[board.row], board.chart.seas.marks
    for index in board.units[: board.unit_count]:
        other = world.units[index]
        if other.type == ship.type and seas[other.tile] == seas[port]:
            ahead = distance(rules.map, other.tile, port) - distance(rules.map, ship.tile, port)
            if (ahead < 0 or (ahead == 0 and index < board.row)) and cargo_count(world, index) == 0:
                return False
    return True


@jit
def fetch(rules: Rules, world: World, board: Blackboard) -> None:
    """Go to a port where a passenger waits, or is on its way to wait."""
    ship, seas = world.units[board.row], board.chart.seas.marks
    for index in board.units[: board.unit_count]:
        unit = world.units[index]
        kind = rules.unit_types[unit.type]
        waiting = unit.action == Action.SENTRY and unit.ship == NONE and (kind.founds or is_soldier(kind))
        if waiting and world.tiles[unit.target].city != NONE and seas[unit.target] == seas[ship.tile] != 0:
            shared = kind.founds and not is_nearest_ferry(rules, world, board, unit.target)
            sail_to(
                rules,
                world,
                board,
                unit.target,
                FETCHING - 0.01 * steps_to(board.around, unit.target) - 1.5 * shared,
                0,
            )


@jit
def explore_sea(rules: Rules, world: World, board: Blackboard) -> None:
    """Sail to the nearest water that borders the unknown, and leave it to Freeciv's explorer from there."""
    for water in board.around.reached[: board.around.count]:
        for tile in rules.map.places[water].neighbours:
            if tile != NONE and not on_the_map(world, tile) and world.tiles[water].continent < 0:
                if steps_to(board.around, water) <= 1:
                    consider(rules, world, board, Action.EXPLORE, NONE, EXPLORING, 0)
                else:
                    sail_to(rules, world, board, water, EXPLORING, label_if(Label.UNEXPLORED, True))
                return


@jit
def has_overdue_cargo(world: World, board: Blackboard) -> bool:
    index, found = world.tiles[world.units[board.row].tile].first_unit, False
    while index != NONE:
        found |= world.units[index].ship == board.row and is_overdue(world, board, world.units[index])
        index = world.units[index].next_unit
    return found


@jit
def ship(rules: Rules, world: World, board: Blackboard) -> None:
    unit, chart = world.units[board.row], board.chart
    kind, loaded = rules.unit_types[unit.type], cargo_count(world, board.row)
    measure_voyages(rules, world, board)
    if berths_taken(world, board, board.row) > loaded:
        stay(rules, world, board, CARRYING + 1)
    elif loaded:
        sail_to(rules, world, board, destination(rules, world, board), CARRYING, 0)
        make_port(rules, world, board, EXPLORING + (0.5 if has_overdue_cargo(world, board) else -0.5))
    else:
        strike(rules, world, board, int(not is_ferry(rules, kind)))
        outdated = seaworthiness(rules, kind) < seaworthiness(rules, rules.unit_types[max(chart.ferry, 0)])
        if is_ferry(rules, kind) and not outdated:
            fetch(rules, world, board)
        make_port(rules, world, board, 0.0)
    if chart.open_seas >> chart.seas.marks[unit.tile] & 1 and could_count(board, Action.EXPLORE, EXPLORING):
        explore_sea(rules, world, board)
    stay(rules, world, board, -1.0)
