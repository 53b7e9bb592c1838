"""The rates: as much science as leaves the treasury solvent, and luxury where it pays."""

from civreader.jit import jit
from civreader.model.cities import size_limit
from civreader.model.effects import city_bonus
from civreader.model.government import rates_allowed
from civreader.policy.blackboard import KEPT, Blackboard
from civreader.policy.cities.worth import calm_without_luxury, treats, would_celebrate
from civreader.policy.options import is_due, rank
from civreader.world.orders import Action
from civreader.world.rules import Effect, Output, Rules
from civreader.world.state import World

SOLVENT_TURNS = 5
"""The treasury must last so long."""


@jit
def luxury_gain(rules: Rules, world: World, board: Blackboard, luxury: int) -> float:
    """Of the entertainers that it frees, and the cities that would grow by rapture."""
    freed, rapturous = 0, 0
    for city in board.cities[: board.city_count]:
        town = world.cities[city]
        freed += min(max(-calm_without_luxury(world, town, town.garrison), 0), treats(rules, town, luxury))
        if town.surplus[Output.FOOD] > 0 and city_bonus(rules, world, Effect.RAPTURE_GROW, city) > 0:
            roomy = town.citizens < size_limit(rules, world, city)
            rapturous += roomy and would_celebrate(rules, world, town, luxury)
    return board.weights.content * freed + board.weights.rapture * rapturous / rules.rapture_delay


@jit
def awaits_techs(rules: Rules, world: World, board: Blackboard) -> bool:
    """Whether something that the plan is for needs a tech that we lack."""
    known = world.players[world.status.seat].techs
    for index in range(board.plan.count):
        row = board.plan.rows[index]
        for tech in range(rules.tech_count if row.urged else 0):
            if row.techs[tech] > known[tech]:
                return True
    return False


@jit
def choose_rates(rules: Rules, world: World, board: Blackboard) -> None:
    owner, weights = world.players[world.status.seat], board.weights
    short = owner.gold + 2 * board.income < board.city_count
    if owner.government == rules.anarchy or not (short or is_due(world, board, 0, 2, Action.RATES)):
        return
    gold, science = 0.0, 0.0
    for city in board.cities[: board.city_count]:
        town = world.cities[city]
        gold += town.surplus[Output.TRADE] * town.bonuses.percent[Output.GOLD] / 10_000
        science += town.surplus[Output.TRADE] * town.bonuses.percent[Output.SCIENCE] / 10_000
    option, taxation = board.options[KEPT], weights.first_taxation if board.held_down else weights.taxation
    if awaits_techs(rules, world, board):
        taxation = min(taxation, 0.5)
    for luxury in range(0, owner.max_rate + 1, 10):
        pleasure = luxury_gain(rules, world, board, luxury)
        for tax in range(0, 101 - luxury, 10):
            if not rates_allowed(owner, tax, luxury):
                continue
            income, bulbs = board.income + gold * (tax - owner.tax), science * (100 - tax - luxury)
            lacking = max(weights.reserve * board.city_count - owner.gold - SOLVENT_TURNS * income, 0)
            lacking += 5 * max(board.city_count - owner.gold - income, 0) + 2 * max(
                owner.tech_upkeep - bulbs, 0
            )
            # Libraries and markets alone are no reason to give up research for gold.
            worth = (
                pleasure
                + weights.science * bulbs
                + min(weights.gold * gold, taxation * weights.science * science) * tax
            )
            worth += (
                0.001 * (100 - tax - 3 * luxury)
                + 0.05 * (tax == owner.tax and luxury == owner.luxury) * science
            )
            option.action, option.target, option.detail, option.labels = Action.RATES, tax, luxury, 0
            rank(rules, world, board, max((worth - lacking) / (4 + 20 * science), -15.0) - lacking / 1000)
