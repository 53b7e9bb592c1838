"""Buying and selling."""

from civreader.jit import jit
from civreader.model.production import may_buy, may_sell, price, shield_cost
from civreader.policy.blackboard import Attention, Blackboard
from civreader.policy.cities.buildings import building_gain
from civreader.policy.cities.products import product_gain
from civreader.policy.defence import count_guards, risk
from civreader.policy.options import EMERGENCY, LAST_RESORT, consider, is_due, score_of
from civreader.policy.roles import is_soldier
from civreader.world.orders import Action
from civreader.world.record import NONE
from civreader.world.rules import FIRST_BUILDING, Output, Rules
from civreader.world.state import World


@jit
def reserve(board: Blackboard) -> float:
    """The gold that only an emergency may spend."""
    return board.weights.reserve * (board.city_count + 1) + 4 * max(-board.income, 0)


@jit
def gold_price(world: World, board: Blackboard) -> float:
    """In shields. It falls as the treasury fills."""
    weights = board.weights
    return weights.thrift / (
        1 + world.players[world.status.seat].gold / (weights.riches * (board.city_count + 2))
    )


@jit
def choose_purchase(rules: Rules, world: World, board: Blackboard) -> None:
    town, post = world.cities[board.row], board.posts[board.row]
    product = town.product
    if board.attention == Attention.IDLE or not may_buy(rules, world, town, product):
        return
    cost, missing = price(rules, world, town, product), shield_cost(rules, product) - town.shield_stock
    saved = missing / max(town.surplus[Output.SHIELD], 0.5) - 1
    left = world.players[town.owner].gold - cost
    unit = product < FIRST_BUILDING
    if (
        saved <= 0
        or left + board.income < 0
        or (unit and town.citizens <= rules.unit_types[product].citizens)
    ):
        return
    score = LAST_RESORT
    if post.threatened or left >= reserve(board):
        count_guards(rules, world, board, NONE)
        gain = product_gain(rules, world, board, product)
        if (
            unit
            and is_soldier(rules.unit_types[product])
            and post.threatened
            and risk(board, post, post.held) > 0.5
        ):
            score = EMERGENCY
        elif gain > 0 and left >= reserve(board):
            worth = 0.5 * missing + board.weights.haste * gain * min(saved, 15)
            score = score_of(worth / (cost * gold_price(world, board)))
    consider(rules, world, board, Action.CONTINUE, 0, 0.0, 0)
    consider(rules, world, board, Action.BUY, 0, score, 0)


@jit
def choose_sale(rules: Rules, world: World, board: Blackboard) -> None:
    """A building that has stopped working; or, sooner than go bankrupt, one that gains little."""
    town = world.cities[board.row]
    owner = world.players[town.owner]
    broke = owner.gold + 2 * board.income < 0
    if not (broke or board.plan.actions >> Action.SELL & 1 or is_due(world, board, town.id, 16, Action.SELL)):
        return
    for building in range(rules.building_count):
        row = rules.buildings[building]
        if town.buildings[building] and not row.palace and may_sell(rules, town, FIRST_BUILDING + building):
            score = 1.0 if owner.obsolete[building] else LAST_RESORT
            if broke and row.upkeep > 0 and not owner.obsolete[building]:
                count_guards(rules, world, board, NONE)
                lacking = owner.gold + board.income < 0
                score = 3 * lacking - building_gain(rules, world, board, board.row, building)
            if score > 0 or board.plan.actions >> Action.SELL & 1:
                consider(rules, world, board, Action.SELL, FIRST_BUILDING + building, score, 0)
    if board.count:
        consider(rules, world, board, Action.CONTINUE, 0, 0.0, 0)
