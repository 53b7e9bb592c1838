"""How a plan bears on one order. A directive outweighs the policy's own preference, and does not nudge it."""

from civreader.actions.decision import Candidate, Question
from civreader.actions.labels import Label
from civreader.directives.table import About, Deed, Row
from civreader.jit import jit
from civreader.policy.blackboard import Blackboard
from civreader.policy.conditions import applies, is_coastal
from civreader.policy.roles import own_city_at
from civreader.world.geometry import distance
from civreader.world.orders import AT_A_TILE, Action
from civreader.world.record import NONE
from civreader.world.rules import FIRST_BUILDING, Output, Rules
from civreader.world.state import World


@jit
def within(row: Row, count: int) -> bool:
    """Whether one more is called for, by a row that is for; or would be too many, for one that is against."""
    return row.amount == NONE or (count < row.amount) == row.urged


@jit
def stock_of(rules: Rules, world: World, board: Blackboard, row: Row) -> int:
    """How many of a row's products the deciding city has, or the empire has or is making elsewhere.

    An instruction for units counts those made under it, and one against counts those or the living.
    """
    living, made = 0, int(row.made)
    for index in board.units[: board.unit_count]:
        unit = world.units[index]
        if row.products[unit.type]:
            living += not row.each_city or unit.home == board.row
            made += unit.id > board.plan.newest_id
    count = living if row.each_city or row.made == NONE else made if row.urged else max(made, living)
    for city in board.cities[: board.city_count]:
        town = world.cities[city]
        if city == board.row or not row.each_city:
            for building in range(rules.building_count):
                count += town.buildings[building] & row.products[FIRST_BUILDING + building]
        if city != board.row and not row.each_city and town.product != NONE:
            count += row.products[town.product]
    return count


@jit
def cities_coming(rules: Rules, world: World, board: Blackboard) -> int:
    """Our cities, with those that others are to found, or for a city's question have settlers for."""
    count, building = board.city_count, board.question != Question.UNIT
    for index in board.units[: board.unit_count]:
        unit = world.units[index]
        count += (
            rules.unit_types[unit.type].founds
            if building
            else unit.action == Action.FOUND and index != board.row
        )
    for city in board.cities[: board.city_count if building else 0]:
        product = world.cities[city].product
        count += city != board.row and 0 <= product < FIRST_BUILDING and rules.unit_types[product].founds
    return count


@jit
def suits_site(rules: Rules, world: World, row: Row, tile: int) -> bool:
    square = world.tiles[tile]
    if row.about == About.RESOURCE:
        for other in rules.map.places[tile].near[: rules.map.city_tiles]:
            if other != NONE and world.tiles[other].extras & rules.resources:
                return True
        return False
    if row.about == About.COAST:
        return is_coastal(rules, world, tile)
    if row.about == About.RIVER:
        return square.extras & rules.rivers != 0
    if row.about == About.CLOSE:
        for index in range(rules.map.city_tiles):
            other = rules.map.places[tile].near[index]
            if other != NONE and rules.map.near_distance[index] <= 1 and world.tiles[other].crowding:
                return True
        return False
    return row.about == About.ANYTHING or square.terrain == row.subject


@jit
def can_give_citizens(rules: Rules, world: World, city: int, product: int) -> bool:
    """Whether a city is big enough for a product, or growing."""
    town = world.cities[city]
    small = product < FIRST_BUILDING and town.citizens <= rules.unit_types[product].citizens
    return not small or town.surplus[Output.FOOD] > 0


@jit
def bears_on_product(rules: Rules, world: World, board: Blackboard, row: Row, product: int) -> bool:
    if not row.products[product] or (row.urged and not can_give_citizens(rules, world, board.row, product)):
        return False
    if row.deed == Deed.FOUND:
        coming = cities_coming(rules, world, board)
        roomy = coming - board.city_count < board.chart.site_count / (4 if row.made == NONE else 1)
        return (
            (row.about == About.ANYTHING or row.amount != NONE)
            and within(row, coming)
            and (roomy or not row.urged)
        )
    if row.deed == Deed.DEFEND:
        return within(row, board.posts[board.row].soldiers)
    if row.deed == Deed.EXPLORE:
        open_sea = board.chart.open_seas >> board.chart.seas.marks[world.cities[board.row].tile] & 1 != 0
        return open_sea and board.ferries == 0 and stock_of(rules, world, board, row) == 0
    return row.amount == NONE or within(row, stock_of(rules, world, board, row))


@jit
def bears_on_unit(rules: Rules, world: World, board: Blackboard, row: Row, order: Candidate) -> bool:
    unit, tile = world.units[board.row], order.target
    if row.deed == Deed.FOUND:
        first = board.city_count == 0 and not row.urged and row.about == About.ANYTHING
        return (
            not first
            and suits_site(rules, world, row, tile)
            and within(row, cities_coming(rules, world, board))
        )
    if row.deed == Deed.IMPROVE:
        meant = row.about == About.ANYTHING or order.action == row.subject
        return (meant or (order.action == Action.AUTO_SETTLE and not row.urged)) and not (
            row.urged and rules.unit_types[unit.type].founds
        )
    if row.deed == Deed.DEFEND or row.deed == Deed.BUILD:
        city = own_city_at(world, tile)
        return city != NONE and row.products[unit.type] != 0 and within(row, board.posts[city].soldiers)
    if row.deed == Deed.ATTACK:
        at_city = order.action == Action.ATTACK and world.tiles[tile].city != NONE
        meant = row.about == About.ANYTHING or at_city == (row.about == About.CITIES)
        # With no condition, being for attack starts a campaign, and sends no soldier to a hopeless fight.
        at_hand = order.action == Action.ATTACK and distance(rules.map, unit.tile, tile) == 1
        return meant and (
            not row.urged or (at_hand and row.clause_count > 0 and order.labels >> Label.GOOD_ODDS & 1 != 0)
        )
    if row.deed == Deed.EXPLORE:
        kind, at_hut = rules.unit_types[unit.type], order.labels >> Label.HUT & 1 != 0
        scouting = order.action == Action.EXPLORE or order.labels >> Label.UNEXPLORED & 1 != 0
        if row.about == About.HUTS:
            return at_hut or (not row.urged and order.action == Action.EXPLORE and not kind.sails)
        meant = (scouting or at_hut) and (row.about != About.SEA or kind.sails)
        return meant and (not row.urged or not kind.founds)
    return row.products[unit.type] != 0


@jit
def shortfall(world: World, row: Row, order: Candidate) -> float:
    """By how many tenths some rates miss a row's."""
    tax, luxury = order.target, order.detail
    share = (
        tax if row.subject == Output.GOLD else luxury if row.subject == Output.LUXURY else 100 - tax - luxury
    )
    aim = row.amount if row.amount != NONE else world.players[world.status.seat].max_rate * row.urged
    return max(aim - share if row.urged else share - aim, 0) / 10


@jit
def bears_on(rules: Rules, world: World, board: Blackboard, row: Row, order: Candidate) -> bool:
    """Whether an order does what a row speaks of."""
    if board.question == Question.UNIT:
        return bears_on_unit(rules, world, board, row, order)
    if order.action == Action.RESEARCH:
        return row.techs[order.target] != 0
    if order.action == Action.BUILD:
        return bears_on_product(rules, world, board, row, order.target)
    if order.action == Action.BUY:
        return row.products[world.cities[board.row].product] != 0
    if board.question == Question.SELL:
        return row.products[order.target] != 0
    if order.action == Action.CONTINUE:
        kept = world.players[world.status.seat].next_government
        return board.question == Question.GOVERNMENT and row.about == About.NUMBER and row.subject == kept
    return row.about == About.ANYTHING or order.target == row.subject


@jit
def pull(rules: Rules, world: World, board: Blackboard, order: Candidate) -> float:
    """The force of the strongest directive for an order, less that of all those against it."""
    most, against = 0.0, 0.0
    tile = NONE
    if board.question == Question.UNIT:
        tile = order.target if order.action in AT_A_TILE else world.units[board.row].tile
    for index in range(board.plan.count):
        row = board.plan.rows[index]
        if not row.actions >> order.action & 1:
            continue
        if order.action == Action.RATES:
            against += row.force * shortfall(world, row, order) * applies(rules, world, board, row, tile)
        elif bears_on(rules, world, board, row, order) and applies(rules, world, board, row, tile):
            # To be for war is to be against treaties, and the other way round.
            opposed = board.question == Question.DIPLOMACY and (row.deed == Deed.WAR) != (
                order.action == Action.DECLARE_WAR
            )
            if row.urged and not opposed:
                most = max(most, row.force)
            elif row.urged or not opposed:
                against += 4 * row.force
    return most - against
