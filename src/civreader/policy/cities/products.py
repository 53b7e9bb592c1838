"""What a city builds: whatever gains the most for its shields. And where its citizens work."""

import math

from civreader.jit import jit
from civreader.model.citizens import arrange
from civreader.model.production import may_change, shield_cost, stock_after_change, suits_city
from civreader.policy.blackboard import Attention, Blackboard
from civreader.policy.cities.buildings import building_gain
from civreader.policy.cities.recruits import unit_gain
from civreader.policy.cities.worth import food_price, trade_price
from civreader.policy.defence import count_guards, risk
from civreader.policy.options import EMERGENCY, LAST_RESORT, consider, is_due, score_of
from civreader.policy.roles import is_soldier
from civreader.world.orders import Action
from civreader.world.record import NONE
from civreader.world.rules import FIRST_BUILDING, Output, Rules
from civreader.world.state import City, World

COINAGE = 0.004
"""The gain for each shield below which a city had better make gold."""
REVIEW = 6


@jit
def is_idle(world: World, town: City) -> bool:
    yesterday = world.status.turn - 1
    return town.product == NONE or town.last_built == yesterday or town.founded >= yesterday


@jit
def turns_to_grow(rules: Rules, town: City, citizens: int) -> float:
    if town.citizens >= citizens:
        return 0.0
    food = rules.granary[town.citizens] * (1 + 0.7 * (citizens - town.citizens - 1)) - town.food_stock
    return food / max(town.surplus[Output.FOOD], 0.2)


@jit
def built_elsewhere(world: World, board: Blackboard, product: int) -> bool:
    for city in board.cities[: board.city_count]:
        if city != board.row and world.cities[city].product == product:
            return True
    return False


@jit
def product_gain(rules: Rules, world: World, board: Blackboard, product: int) -> float:
    """For the deciding city. Guards must have been counted."""
    if product < FIRST_BUILDING:
        return unit_gain(rules, world, board, product)
    building = rules.buildings[product - FIRST_BUILDING]
    if building.palace or building.coinage:
        return 0.0
    return building_gain(rules, world, board, board.row, product - FIRST_BUILDING)


@jit
def product_score(rules: Rules, world: World, board: Blackboard, product: int) -> float:
    town, weights, post = world.cities[board.row], board.weights, board.posts[board.row]
    stock, rate = stock_after_change(rules, world, town, product), max(town.surplus[Output.SHIELD], 0.5)
    lost = max(town.shield_stock - stock, 0)
    if product >= FIRST_BUILDING and rules.buildings[product - FIRST_BUILDING].coinage:
        return math.log(COINAGE) - town.shield_stock / 20
    cost, gain = float(shield_cost(rules, product)), product_gain(rules, world, board, product)
    turns = max(cost - stock, 0) / rate
    if gain <= 0:
        return LAST_RESORT - turns / 100
    score = weights.persistence * (product == town.product and stock > 0 and not is_idle(world, town))
    if product < FIRST_BUILDING:
        kind = rules.unit_types[product]
        # Shields that would pile up while the city grows are better spent on something else first.
        growing = turns_to_grow(rules, town, kind.citizens + 1)
        spare_gold = max(world.players[town.owner].gold - 30, 0) / (board.city_count + 1)
        score -= (
            weights.stall
            * min(max(stock + rate * growing + spare_gold / 3 - cost - 5, 0) / 20, 5)
            * (growing > 0)
        )
        cost += weights.citizen * kind.citizens * (not kind.founds)
        if is_soldier(kind) and post.threatened and risk(board, post, post.held) > 0.5:
            score += EMERGENCY - turns / 4
    # What is half built is half the price.
    cost += 3 * lost - 0.5 * min(stock, cost) * (product == town.product)
    return score + score_of(gain / cost) - turns / weights.patience


@jit
def choose_product(rules: Rules, world: World, board: Blackboard) -> None:
    town = world.cities[board.row]
    owner = world.players[town.owner]
    alert = board.attention != Attention.IDLE and board.posts[board.row].threatened
    alert |= (
        town.product != NONE and town.shield_stock >= shield_cost(rules, town.product) and not town.bought
    )
    if not may_change(town) or not (
        is_idle(world, town) or alert or is_due(world, board, town.id, REVIEW, Action.BUILD)
    ):
        return
    count_guards(rules, world, board, NONE)
    for product in owner.products[: owner.product_count]:
        wonder = product >= FIRST_BUILDING and rules.buildings[product - FIRST_BUILDING].wonder
        if suits_city(rules, world, board.row, product) and not (
            wonder and built_elsewhere(world, board, product)
        ):
            consider(
                rules, world, board, Action.BUILD, product, product_score(rules, world, board, product), 0
            )


@jit
def choose_focus(rules: Rules, world: World, board: Blackboard) -> None:
    """A city that waits to grow for its product wants food, and one that is threatened wants shields."""
    city, town = board.row, world.cities[board.row]
    if not (is_idle(world, town) or is_due(world, board, town.id, 3, Action.FOCUS)):
        return
    food, trade, kept = (
        board.weights.appetite * food_price(rules, world, board, city),
        trade_price(world, board, town),
        town.focus,
    )
    shields = 2.0 if board.posts[city].threatened else 1.0
    if 0 <= town.product < FIRST_BUILDING:
        building = (shield_cost(rules, town.product) - town.shield_stock) / max(
            town.surplus[Output.SHIELD], 0.5
        )
        growing = turns_to_grow(rules, town, rules.unit_types[town.product].citizens + 1)
        shields *= 0.4 if growing > max(building, 0) else 1.5 if rules.unit_types[town.product].founds else 1
    for focus in range(Output.TRADE + 1):
        town.focus = focus
        arrange(rules, world, city)
        spare = town.surplus[Output.FOOD]
        worth = (
            spare * (food if spare >= 0 else 2 * board.weights.food) + shields * town.surplus[Output.SHIELD]
        )
        worth += trade * town.surplus[Output.TRADE] + 0.01 * (focus == kept)
        consider(rules, world, board, Action.FOCUS, focus, worth / 4, 0)
    town.focus = kept
    arrange(rules, world, city)
