"""Whom we would fight, which city next, and whether the army is strong enough for it."""

from civreader.directives.table import About, Deed
from civreader.jit import jit
from civreader.model.cities import nearest_city
from civreader.model.government import may_declare_war
from civreader.model.ratings import attack_rating
from civreader.model.sight import city_known, in_sight
from civreader.policy.blackboard import Blackboard
from civreader.policy.conditions import applies
from civreader.policy.defence import ground_at
from civreader.policy.fields import FAR, clear, reach, spread_by_land, steps_to
from civreader.policy.roles import (
    attack_of,
    best_soldier,
    guard_strength,
    is_soldier,
    land_of,
    own_city_at,
    pace_of,
)
from civreader.world.geometry import distance
from civreader.world.record import NONE
from civreader.world.rules import Rules
from civreader.world.state import Unit, World

WARLIKE = 2.0
"""The least aggression under a plan that calls for war."""
HOSTILE = 0.5
"""From this aggression on, no treaty is signed with the target's owner."""
OVERSEAS = 12
"""What a crossing counts for, in steps."""


@jit
def is_dominant(world: World, board: Blackboard) -> bool:
    """Whether we are well on in techs, with half as many cities again as any rival is known to have."""
    for player in range(world.status.player_count):
        known = 0
        for city in range(world.status.city_count if player != world.status.seat else 0):
            known += world.cities[city].owner == player and city_known(world, world.cities[city])
        if 3 * known > 2 * board.city_count:
            return False
    return world.players[world.status.seat].tech_count >= board.weights.endgame / 4


@jit
def take_stance(rules: Rules, world: World, board: Blackboard) -> None:
    """Our own inclination, and then the plan's, an earlier directive overruling a later."""
    campaign, seat = board.campaign, world.status.seat
    rivals = 0
    for player in range(world.status.player_count):
        hostile = world.players[seat].enemies >> player & 1 != 0 and world.players[player].alive
        rivals |= int(hostile or may_declare_war(rules, world, seat, player)) << player
    campaign.aggression = board.weights.aggression / (
        1 + (board.weights.arming / (world.status.turn + 1)) ** 3
    )
    campaign.aggression /= 1 + (board.chart.room + board.chart.overseas / 3) / board.weights.contentment
    if world.status.turn > board.weights.endgame and is_dominant(world, board):
        campaign.aggression = max(campaign.aggression, 2 * WARLIKE)
    campaign.foes, campaign.least, board.urged = rivals, NONE, 0
    for index in range(board.plan.count - 1, -1, -1):
        row = board.plan.rows[index]
        if not applies(rules, world, board, row, NONE):
            continue
        board.urged |= row.urged << row.deed
        named = 1 << row.subject if row.about == About.NUMBER else rivals
        if row.urged and (row.deed == Deed.WAR or (row.deed == Deed.ATTACK and row.about != About.UNITS)):
            campaign.aggression = max(campaign.aggression, WARLIKE)
            campaign.foes = named if row.deed == Deed.WAR else campaign.foes
            campaign.least = row.amount if row.amount != NONE else campaign.least
        elif row.deed == (Deed.PEACE if row.urged else Deed.WAR):
            campaign.foes &= ~named
        elif row.deed == Deed.ATTACK and not row.urged and row.about != About.UNITS and row.clause_count == 0:
            campaign.foes = 0


@jit
def is_attacker(rules: Rules, world: World, board: Blackboard, unit: Unit) -> bool:
    """A soldier that is made to attack, or for want of better one that is not a city's last."""
    kind, city = rules.unit_types[unit.type], own_city_at(world, unit.tile)
    if not is_soldier(kind) or kind.attack < max(kind.defence, 1):
        return False
    spare = city == NONE or world.cities[city].garrison > 1
    return kind.attack > kind.defence or (spare and 1.5 * attack_of(kind) > board.campaign.arms)


@jit
def resistance(rules: Rules, world: World, board: Blackboard, city: int) -> float:
    """The strength of an enemy city's defenders. Under fog it is known only whether there are any."""
    town = world.cities[city]
    index, total = world.tiles[town.tile].first_unit, 0.0
    if world.status.fair and (index != NONE or not in_sight(world, town.tile)):
        total = board.armour[town.owner] * (1 + board.weights.garrison * min(world.status.turn, 80) / 40)
        index = NONE
    while index != NONE:
        total += guard_strength(rules, world.units[index])
        index = world.units[index].next_unit
    return total * ground_at(rules, world, town.tile)


@jit
def remoteness(rules: Rules, world: World, board: Blackboard, tile: int) -> float:
    """Our attackers' mean distance from a tile, with our nearest city as one. Huge if out of reach."""
    home = nearest_city(rules, world, tile, 1 << world.status.seat, 0)
    land = land_of(world, board, tile)
    total, count, reached = 0.0, 0, land.cities > 0
    if home != NONE:
        total, count = distance(rules.map, world.cities[home].tile, tile) + OVERSEAS * (land.cities == 0), 1
    for index in board.campaign.attackers[: board.campaign.count]:
        unit = world.units[index]
        ashore = world.tiles[unit.tile].continent == world.tiles[tile].continent
        total += distance(rules.map, unit.tile, tile) + OVERSEAS * (not ashore)
        count, reached = count + 1, reached or ashore
    return total / max(count, 1) if reached or land.shores else 1e9


@jit
def pick_target(rules: Rules, world: World, board: Blackboard) -> None:
    """The nearest and weakest known city. One of a player with whom we have a treaty counts as further."""
    campaign, best, enemies = board.campaign, 1e8, world.players[world.status.seat].enemies
    campaign.target = NONE
    for city in range(world.status.city_count):
        town = world.cities[city]
        if town.owner != NONE and campaign.foes >> town.owner & 1 and city_known(world, town):
            cost = remoteness(rules, world, board, town.tile) + OVERSEAS * (not enemies >> town.owner & 1)
            if cost < best:
                cost += (
                    board.weights.resistance
                    * resistance(rules, world, board, city)
                    / board.armour[town.owner]
                )
            if cost < best:
                campaign.target, best = city, cost


@jit
def pick_muster(rules: Rules, world: World, board: Blackboard, goal: int) -> int:
    """Our city nearest the target: on its continent, or else a port from which that can be reached."""
    best, best_steps, shores = NONE, 1 << 20, land_of(world, board, goal).shores
    for city in board.cities[: board.city_count]:
        tile = world.cities[city].tile
        ashore = world.tiles[tile].continent == world.tiles[goal].continent
        port = board.chart.seas.marks[tile] != 0 and shores >> board.chart.seas.marks[tile] & 1 != 0
        steps = steps_to(board.campaign.march, tile) if ashore else distance(rules.map, tile, goal) + OVERSEAS
        steps -= 2 * land_of(world, board, tile).cities
        if (ashore or port) and steps < best_steps:
            best, best_steps = tile, steps
    return best


@jit
def plan_campaign(rules: Rules, world: World, board: Blackboard) -> None:
    campaign = board.campaign
    campaign.arms = best_soldier(rules, world, world.status.seat, True)
    campaign.count = campaign.total = campaign.near = campaign.striking = 0
    for index in board.units[: board.unit_count]:
        if is_attacker(rules, world, board, world.units[index]):
            campaign.attackers[campaign.count] = index
            campaign.count += 1
            campaign.total += attack_rating(rules, world.units[index])
    campaign.each = campaign.total / max(campaign.count, 1)
    campaign.armour, campaign.muster = board.armour[world.status.seat], NONE
    campaign.needed = 3 * campaign.armour
    pick_target(rules, world, board)
    if campaign.target == NONE:
        clear(campaign.march)
        return
    town = world.cities[campaign.target]
    if campaign.march.count == 0 or campaign.march.reached[0] != town.tile:
        clear(campaign.march)
        reach(campaign.march, town.tile, 0)
        spread_by_land(rules, world, campaign.march, FAR, True)
    campaign.armour, campaign.muster = board.armour[town.owner], pick_muster(rules, world, board, town.tile)
    campaign.needed = max(resistance(rules, world, board, campaign.target), 0.5)
    for index in campaign.attackers[: campaign.count]:
        unit = world.units[index]
        power, steps = attack_rating(rules, unit), steps_to(campaign.march, unit.tile)
        campaign.near += power * (steps <= 2 + pace_of(rules, rules.unit_types[unit.type]) // 2)
        campaign.striking += power * (steps == 1)


@jit
def is_enough(board: Blackboard, strength: float, margin: float) -> bool:
    """By the size that the plan gives the army, or else by the target's strength."""
    campaign = board.campaign
    return strength >= (
        campaign.needed * margin if campaign.least == NONE else 0.9 * campaign.least * campaign.each
    )
