"""Where to found a city."""

from civreader.jit import jit
from civreader.model.movement import in_enemy_zone
from civreader.model.tiles import may_found
from civreader.model.visits import may_join
from civreader.policy.blackboard import Blackboard
from civreader.policy.chart import landing_near
from civreader.policy.cities.worth import spare_content
from civreader.policy.defence import peril
from civreader.policy.fields import FAR, clear, reach, spread_by_land, steps_to, waypoint
from civreader.policy.options import LAST_RESORT, consider, could_count, score_of
from civreader.policy.roles import land_of
from civreader.policy.units.travel import embark, going_on, nearest_port, stay
from civreader.world.geometry import distance
from civreader.world.orders import Action
from civreader.world.record import NONE
from civreader.world.rules import NEAR, Output, Rules
from civreader.world.state import Unit, World

SETTLING = 3.0
"""The score of founding a city on the poorest site that is worth it."""
RESOLVE = 5.0
"""Added to the worth of the site that a settler is making for."""
AT_HAND = 4
HOMELESS = 8
"""After so many turns without a city, a step towards a better site costs twice as much."""


@jit
def is_overdue(world: World, board: Blackboard, unit: Unit) -> bool:
    """Settlers that are still about so late have been kept from their sites, and take what is at hand."""
    return board.city_count > 0 and world.status.turn - unit.born > board.weights.wait


@jit
def mark_claims(rules: Rules, world: World, board: Blackboard) -> None:
    """Stamp the tiles that other settlers' cities would rule out."""
    board.stamp += 1
    for index in board.units[: board.unit_count]:
        unit = world.units[index]
        if index != board.row and unit.action == Action.FOUND and unit.owner != NONE:
            for near in range(NEAR):
                tile = rules.map.places[unit.target].near[near]
                if tile != NONE and rules.map.near_distance[near] < rules.city_spacing:
                    board.taken[tile] = board.stamp


@jit
def is_free(rules: Rules, world: World, board: Blackboard, tile: int) -> bool:
    return board.taken[tile] != board.stamp and may_found(rules, world, world.status.seat, tile)


@jit
def site_by_sea(rules: Rules, world: World, board: Blackboard, seas: int, voyage: int) -> int:
    """The best site that only some seas lead to, by its place in the chart; or `NONE`.

    A ship has measured its way, and gives the longest `voyage`; settlers give `NONE`.
    Claims must have been marked.
    """
    chart, weights, best, best_worth = board.chart, board.weights, NONE, -1e9
    for index in range(chart.site_count):
        site = chart.sites[index]
        if site.landing == NONE or not seas >> chart.seas.marks[site.landing] & 1:
            continue
        if voyage == NONE:
            steps = distance(rules.map, world.units[board.row].tile, site.tile)
            fair = site.handy and site.worth >= weights.fair_site + weights.voyage
        else:
            steps = steps_to(board.around, landing_near(rules, world, board, site.tile, board.around))
            fair = steps <= voyage and site.worth >= weights.fair_site
        worth = site.worth - 0.7 * weights.step * steps
        if fair and worth > best_worth and is_free(rules, world, board, site.tile):
            best, best_worth = index, worth
    return best


@jit
def consider_sites(rules: Rules, world: World, board: Blackboard, most: int) -> None:
    """Those within so many steps."""
    unit, chart, weights = world.units[board.row], board.chart, board.weights
    waited = (world.status.turn - unit.born) / HOMELESS
    step = weights.step if board.city_count else weights.first_step * (1 + waited**2)
    clear(board.around)
    reach(board.around, unit.tile, 0)
    spread_by_land(rules, world, board.around, most, False)
    for index in range(chart.site_count):
        site = chart.sites[index]
        steps, kept = steps_to(board.around, site.tile), going_on(unit, Action.FOUND, site.tile)
        if steps == FAR:
            continue
        fair = site.worth >= weights.fair_site or board.city_count == 0
        if is_overdue(world, board, unit):
            fair = steps <= 1 or (fair and (kept or steps <= AT_HAND))
        score = (SETTLING if fair else LAST_RESORT) + max(
            site.worth - step * steps + RESOLVE * kept, -40
        ) / 50
        if could_count(board, Action.FOUND, score) and is_free(rules, world, board, site.tile):
            unsafe = site.tile != unit.tile and peril(rules, world, board, site.tile) > 1
            consider(rules, world, board, Action.FOUND, site.tile, score - 0.3 * unsafe, 0)
    # Its own path takes no account of others' units, so beside one it is shown each step.
    best = board.options[0]
    if (
        board.count
        and steps_to(board.around, best.target) > 1
        and in_enemy_zone(rules, world, unit.owner, unit.tile)
    ):
        best.action, best.target = Action.GO, waypoint(rules, board.around, best.target, 1)


@jit
def settle(rules: Rules, world: World, board: Blackboard) -> None:
    unit, weights = world.units[board.row], board.weights
    land, overdue = land_of(world, board, unit.tile), is_overdue(world, board, unit)
    mark_claims(rules, world, board)
    if unit.ship != NONE and not (overdue and world.tiles[unit.tile].city != NONE):
        consider_sites(rules, world, board, 1 if world.units[unit.ship].action == Action.GO else 3)
        stay(rules, world, board, SETTLING - 1)
        return
    consider_sites(rules, world, board, 30)
    if overdue:
        return
    # Only so many wait for each ferry.
    abroad = (
        site_by_sea(rules, world, board, land.shores, NONE)
        if board.emigrants <= 2 * board.ferries + (unit.action == Action.SENTRY) and board.ferries
        else NONE
    )
    if abroad != NONE:
        site = board.chart.sites[abroad]
        worth = site.worth - weights.voyage - weights.step * (4 + distance(rules.map, unit.tile, site.tile))
        seas = 1 << board.chart.seas.marks[site.landing]
        embark(
            rules,
            world,
            board,
            seas,
            nearest_port(rules, world, board, seas, site.tile),
            SETTLING + max(worth, -45) / 50,
        )
    if land.open and board.scouts == 0:
        consider(rules, world, board, Action.EXPLORE, NONE, 0.5, 0)


@jit
def join(rules: Rules, world: World, board: Blackboard) -> None:
    """Give its citizens to a city that can feed them and keep them content."""
    unit = world.units[board.row]
    kind = rules.unit_types[unit.type]
    hopeful = kind.founds and board.chart.overseas >= board.emigrants and not is_overdue(world, board, unit)
    for city in board.cities[: board.city_count]:
        town = world.cities[city]
        fed = town.surplus[Output.FOOD] > 0 and spare_content(rules, world, city) >= kind.citizens - 1
        if (
            fed
            and world.tiles[town.tile].continent == world.tiles[unit.tile].continent
            and may_join(rules, world, unit, city)
        ):
            gain = 0.3 if hopeful else board.weights.joining * kind.citizens
            score = score_of(gain) - distance(rules.map, unit.tile, town.tile) / 10
            consider(rules, world, board, Action.JOIN, town.tile, score, 0)
