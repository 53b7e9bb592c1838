"""What a new unit would gain."""

import math

from civreader.directives.table import Deed
from civreader.jit import jit
from civreader.model.sight import city_known
from civreader.model.trade import may_link, route_value
from civreader.policy.blackboard import Blackboard
from civreader.policy.campaign import is_enough
from civreader.policy.cities.worth import trade_price, upkeep_cost
from civreader.policy.defence import safety_gain
from civreader.policy.fields import FAR, steps_to
from civreader.policy.roles import (
    attack_of,
    defence_of,
    is_ferry,
    is_soldier,
    is_worker,
    land_of,
    mobility,
    pace_of,
)
from civreader.policy.units.guards import police_gain
from civreader.world.geometry import distance
from civreader.world.record import NONE
from civreader.world.rules import FIRST_BUILDING, Output, Rules, UnitType
from civreader.world.state import World

EAGER = 4.0
"""How much more a unit gains when the plan urges what it does."""
SETTLERS, WORKERS, FERRIES, SCOUTS = range(4)


@jit
def on_order(rules: Rules, world: World, board: Blackboard, role: int) -> int:
    """How many of a role other cities are making: on the deciding city's continent, but for ferries."""
    count, continent = 0, world.tiles[world.cities[board.row].tile].continent
    for city in board.cities[: board.city_count]:
        town = world.cities[city]
        if city != board.row and 0 <= town.product < FIRST_BUILDING:
            kind, here = rules.unit_types[town.product], world.tiles[town.tile].continent == continent
            if role == FERRIES:
                count += is_ferry(rules, kind)
            else:
                count += here and (
                    kind.founds if role == SETTLERS else is_worker(kind) if role == WORKERS else kind.explores
                )
    return count


@jit
def eagerness(board: Blackboard, deed: int) -> float:
    return EAGER if board.urged >> deed & 1 else 1.0


@jit
def ferries_at_hand(rules: Rules, world: World, board: Blackboard) -> int:
    count = 0
    for index in board.units[: board.unit_count]:
        unit = world.units[index]
        near = steps_to(board.chart.crossings, unit.tile) <= board.weights.hail
        count += near and is_ferry(rules, rules.unit_types[unit.type])
    return count


@jit
def settler_gain(rules: Rules, world: World, board: Blackboard) -> float:
    """While there are more sites than settlers, on its own land or within our ferries' reach."""
    land, weights = land_of(world, board, world.cities[board.row].tile), board.weights
    coming = on_order(rules, world, board, SETTLERS)
    room = 0.0 if land.unplaced else land.room + weights.spare_settlers * land.open - land.settlers
    if land.shores:
        berths = 2 * (ferries_at_hand(rules, world, board) + on_order(rules, world, board, FERRIES))
        room = max(room, 0) + min(board.chart.overseas, berths) - board.emigrants
    return weights.city / (1 + (board.city_count / weights.many_cities) ** 2) * min(max(room - coming, 0), 1)


@jit
def worker_gain(rules: Rules, world: World, board: Blackboard, kind: UnitType) -> float:
    land, weights = land_of(world, board, world.cities[board.row].tile), board.weights
    eager = eagerness(board, Deed.IMPROVE)
    wanted = (
        weights.workers_a_city
        * eager**0.25
        * min(land.cities + 0.5 * land.settlers, 0.3 * land.cities + 0.4 * land.backlog)
    )
    share = (land.workers + on_order(rules, world, board, WORKERS)) / max(wanted, 0.01)
    return weights.worker * eager * pace_of(rules, kind) * max(1 - share**2, 0)


@jit
def ferry_gain(rules: Rules, world: World, board: Blackboard, kind: UnitType) -> float:
    """One to look for land and settle it as room runs out, a second for much land, and some for an army."""
    town, chart, campaign = world.cities[board.row], board.chart, board.campaign
    land, sea = land_of(world, board, town.tile), chart.seas.marks[town.tile]
    have = on_order(rules, world, board, FERRIES)
    for index in board.units[: board.unit_count]:
        unit = world.units[index]
        have += is_ferry(rules, rules.unit_types[unit.type]) and chart.seas.marks[unit.tile] == sea
    have = max(have, board.ferries - 1)
    if (
        campaign.target != NONE
        and sea != 0
        and land_of(world, board, world.cities[campaign.target].tile).shores >> sea & 1
    ):
        abroad = 0
        for index in campaign.attackers[
            : campaign.count if is_enough(board, campaign.total, board.weights.march) else 0
        ]:
            abroad += steps_to(campaign.march, world.units[index].tile) == FAR
        if have * kind.capacity < min(abroad * min(campaign.aggression, 1), 24) - 1:
            return board.weights.ferry
    abroad = chart.overseas * (chart.seas_to_sites >> sea & 1)
    wanted = (
        board.weights.explorers * (chart.open_seas >> sea & 1)
        + min(abroad * board.weights.ferries_a_site, 4)
        + 0.5 * (abroad > 0)
    )
    urgency = (
        eagerness(board, Deed.EXPLORE)
        * min(board.city_count / 3, 1)
        / (1 + max(land.room - land.settlers, 0) / board.weights.elbow_room)
    )
    return (
        board.weights.ferry
        * urgency
        * min(max(min(wanted, 1 + board.city_count / 4) - have, 0), 1)
        * (sea != 0)
    )


@jit
def attacker_gain(rules: Rules, board: Blackboard, kind: UnitType) -> float:
    """Until the army is as large as it need be. A strong blow is worth more than two weak ones."""
    campaign, weights = board.campaign, board.weights
    if not (campaign.foes and kind.conquers):
        return 0.0
    wanted = max(1 - (campaign.total / (weights.army * campaign.needed)) ** 2, 0)
    power = campaign.armour * math.pow(attack_of(kind) / campaign.armour, weights.strength)
    return campaign.aggression * wanted * power * mobility(rules, board, kind)


@jit
def scout_gain(rules: Rules, world: World, board: Blackboard, kind: UnitType) -> float:
    land = land_of(world, board, world.cities[board.row].tile)
    wanted = land.unexplored and board.scouts + on_order(rules, world, board, SCOUTS) == 0
    return board.weights.scout * eagerness(board, Deed.EXPLORE) * wanted * (2 if kind.explores else 1)


@jit
def has_one(world: World, board: Blackboard, product: int) -> bool:
    """Whether we have a unit of a type, or another city is making one."""
    count = 0
    for index in board.units[: board.unit_count]:
        count += world.units[index].type == product
    for city in board.cities[: board.city_count]:
        count += city != board.row and world.cities[city].product == product
    return count > 0


@jit
def errand_gain(rules: Rules, world: World, board: Blackboard, kind: UnitType) -> float:
    """Of the best trade route or embassy that can be walked to."""
    home, owner, best = world.cities[board.row], world.players[world.status.seat], 0.0
    for city in range(world.status.city_count):
        town = world.cities[city]
        if (
            town.owner == NONE
            or world.tiles[town.tile].continent != world.tiles[home.tile].continent
            or not city_known(world, town)
        ):
            continue
        gain = 0.0
        if kind.trades and not owner.enemies >> town.owner & 1 and may_link(rules, world, board.row, city):
            gain = (
                route_value(rules, world, board.row, city)
                * trade_price(world, board, home)
                * (1 + (town.owner == home.owner))
            )
        elif kind.opens_embassies and town.owner != home.owner and not owner.embassies >> town.owner & 1:
            gain = board.weights.embassy * (
                board.weights.conquest < 1 and not world.players[town.owner].barbarian
            )
        best = max(best, gain / (1 + distance(rules.map, home.tile, town.tile) / 20))
    return best


@jit
def unit_gain(rules: Rules, world: World, board: Blackboard, product: int) -> float:
    """For the deciding city, less its upkeep. Guards must have been counted."""
    town, post, kind = world.cities[board.row], board.posts[board.row], rules.unit_types[product]
    if kind.founds:
        return settler_gain(rules, world, board)
    gain = 0.0
    if kind.works:
        gain = worker_gain(rules, world, board, kind)
    elif is_ferry(rules, kind):
        gain = ferry_gain(rules, world, board, kind)
    elif is_soldier(kind):
        guarding = safety_gain(board, post, defence_of(kind) * post.ground) + police_gain(
            world, board, board.row
        ) / (1 + board.loose)
        gain = max(guarding, attacker_gain(rules, board, kind), scout_gain(rules, world, board, kind))
    elif kind.explores:
        gain = scout_gain(rules, world, board, kind)
    elif (kind.trades or kind.opens_embassies) and not has_one(world, board, product):
        gain = errand_gain(rules, world, board, kind)
    upkeep = upkeep_cost(world, board, town, kind, False)
    # A city that has no shields left for upkeep disbands the unit.
    unfed = (
        upkeep > 0
        and kind.upkeep[Output.SHIELD] * world.players[town.owner].upkeep_factor[Output.SHIELD]
        >= town.surplus[Output.SHIELD] + 1
    )
    return 0.0 if unfed else gain - upkeep
