"""Whether a directive's conditions hold for the question at hand."""

from civreader.actions.decision import Question
from civreader.directives.table import Clause, Row, Test
from civreader.jit import jit
from civreader.model.cities import nearest_city
from civreader.model.combat import may_attack, win_chance
from civreader.policy.blackboard import Blackboard
from civreader.policy.cities.worth import spare_content
from civreader.policy.defence import peril
from civreader.world.record import NONE
from civreader.world.rules import Output, Rules
from civreader.world.state import World

GOOD_ODDS = 0.7


@jit
def is_coastal(rules: Rules, world: World, tile: int) -> bool:
    for other in rules.map.places[tile].neighbours:
        if other != NONE and world.tiles[other].continent < 0:
            return True
    return False


@jit
def at_war(world: World) -> bool:
    ours = world.players[world.status.seat]
    for player in range(world.status.player_count):
        other = world.players[player]
        if (ours.enemies & ours.met) >> player & 1 and other.alive and not other.barbarian:
            return True
    return False


@jit
def empire_passes(world: World, clause: Clause) -> bool:
    owner, test = world.players[world.status.seat], clause.test
    if test == Test.KNOWS:
        return owner.techs[clause.value] != 0
    if test == Test.GOVERNED:
        return owner.government == clause.value
    if test == Test.AT_WAR:
        return at_war(world)
    number = (
        world.status.turn if test == Test.TURN else owner.city_count if test == Test.CITIES else owner.gold
    )
    return number >= clause.value


@jit
def city_passes(rules: Rules, world: World, board: Blackboard, clause: Clause, city: int) -> bool:
    town, test = world.cities[city], clause.test
    if test == Test.SIZE:
        return town.citizens >= clause.value
    if test == Test.HAS:
        wonder = rules.buildings[clause.value].wonder and world.players[town.owner].wonders[clause.value] != 0
        return wonder or town.buildings[clause.value] != 0
    if test == Test.CAPITAL:
        return town.governs
    if test == Test.COASTAL:
        return is_coastal(rules, world, town.tile)
    if test == Test.UNDEFENDED:
        return town.garrison == 0
    if test == Test.THREATENED:
        return board.posts[city].threatened
    if test == Test.UNHAPPY:
        return town.disorder > 0 or spare_content(rules, world, city) < 0
    if test == Test.HUNGRY:
        return town.surplus[Output.FOOD] <= 0
    return test == Test.TERRAIN and world.tiles[town.tile].terrain == clause.value


@jit
def unit_passes(rules: Rules, world: World, board: Blackboard, clause: Clause, tile: int) -> bool:
    """What is asked of a city is asked of the one that the order leads to, or else of our nearest."""
    unit, test = world.units[board.row], clause.test
    if test == Test.WOUNDED:
        return 3 * unit.hp < 2 * rules.unit_types[unit.type].hp
    if test == Test.VETERAN:
        return unit.veteran > 0
    if test == Test.GOOD_ODDS:
        able = may_attack(rules, world, unit, tile)
        return able and win_chance(rules, world, unit, tile, max(unit.moves, 1)) >= GOOD_ODDS
    if test == Test.TERRAIN:
        return world.tiles[tile].terrain == clause.value
    if test == Test.COASTAL:
        return is_coastal(rules, world, tile)
    city = world.tiles[tile].city
    if test == Test.THREATENED and (city == NONE or world.cities[city].owner != unit.owner):
        return peril(rules, world, board, unit.tile) > 0
    city = city if city != NONE else nearest_city(rules, world, tile, 1 << unit.owner, 0)
    return city != NONE and city_passes(rules, world, board, clause, city)


@jit
def passes(rules: Rules, world: World, board: Blackboard, clause: Clause, tile: int) -> bool:
    """The empire passes a city's test if any of its cities does, and a unit's always."""
    if clause.test <= Test.AT_WAR:
        return empire_passes(world, clause) == clause.holds
    if board.question == Question.UNIT:
        return unit_passes(rules, world, board, clause, tile) == clause.holds
    if Test.WOUNDED <= clause.test < Test.TERRAIN:
        return True
    if board.row != NONE and board.question != Question.DIPLOMACY:
        return city_passes(rules, world, board, clause, board.row) == clause.holds
    for city in board.cities[: board.city_count]:
        if city_passes(rules, world, board, clause, city) == clause.holds:
            return True
    return False


@jit
def applies(rules: Rules, world: World, board: Blackboard, row: Row, tile: int) -> bool:
    """`tile` is where a unit's order leads."""
    for index in range(row.clause_count):
        if not passes(rules, world, board, row.clauses[index], tile):
            return False
    return True
