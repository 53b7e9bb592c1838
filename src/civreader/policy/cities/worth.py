"""What a city's food, trade, contentment and units are worth to it."""

import math

from civreader.jit import jit
from civreader.model.cities import size_limit
from civreader.model.citizens import content_citizens
from civreader.model.effects import city_bonus
from civreader.policy.blackboard import Blackboard
from civreader.world.rules import Effect, Output, Rules, UnitType
from civreader.world.state import City, World


@jit
def calm_without_luxury(world: World, town: City, soldiers: int) -> int:
    """How many more citizens would be content with no luxury. Below 0, how many must entertain."""
    sums = town.bonuses
    police = min(soldiers, sums.martial_law_max) if sums.martial_law_max else soldiers
    calm = sums.make_content + sums.force_content + sums.make_happy + police * sums.martial_law_each
    calm += 99 * sums.never_unhappy - max(town.unrest - sums.free_unhappiness, 0)
    return content_citizens(world, town.owner) + calm - town.citizens


@jit
def treats(rules: Rules, town: City, luxury: int) -> int:
    """How many citizens a luxury rate would please."""
    return (
        (town.surplus[Output.TRADE] * luxury + 40)
        // 100
        * town.bonuses.percent[Output.LUXURY]
        // 100
        // rules.happy_cost
    )


@jit
def spare_content(rules: Rules, world: World, city: int) -> int:
    town = world.cities[city]
    return calm_without_luxury(world, town, town.garrison) + treats(
        rules, town, world.players[town.owner].luxury
    )


@jit
def would_celebrate(rules: Rules, world: World, town: City, luxury: int) -> bool:
    """At a luxury rate: half its citizens would be happy, and none unhappy."""
    base, pleased = content_citizens(world, town.owner), treats(rules, town, luxury)
    content = min(max(base, 0), town.citizens)
    happy = min(pleased, content) + max(pleased - content, 0) // 2
    calmed = calm_without_luxury(world, town, town.garrison) + town.citizens - base
    cheerful = 2 * (happy + town.bonuses.make_happy) >= town.citizens >= rules.celebrate_size
    return cheerful and max(content, happy) + calmed >= town.citizens


@jit
def content_gain(board: Blackboard, spare: int, more: int) -> float:
    """Of pleasing more citizens. One that is yet to be born counts for less."""
    total = 0.0
    for margin in range(spare + min(more, 0), spare + max(more, 0)):
        total += 1 if margin < 0 else 0.7 if margin == 0 else 0.3 if margin == 1 else 0.1 * (margin == 2)
    return board.weights.content * (total if more > 0 else -total)


@jit
def food_price(rules: Rules, world: World, board: Blackboard, city: int) -> float:
    town, weights = world.cities[city], board.weights
    if town.citizens >= size_limit(rules, world, city):
        return weights.idle_food
    kept = min(city_bonus(rules, world, Effect.GROWTH_FOOD, city), 75)
    price = weights.food * math.pow(1500 / (rules.granary[town.citizens] * (100 - kept)), weights.food_slope)
    return price * (weights.cramped if spare_content(rules, world, city) <= 0 else 1)


@jit
def trade_price(world: World, board: Blackboard, town: City) -> float:
    tax, percent = world.players[town.owner].tax, town.bonuses.percent
    gold, science = board.weights.gold * percent[Output.GOLD], board.weights.science * percent[Output.SCIENCE]
    return (tax * gold + (100 - tax) * science) / 10_000


@jit
def upkeep_cost(world: World, board: Blackboard, town: City, kind: UnitType, counted: bool) -> float:
    """What a unit costs a city a turn. `counted` says that it is among the city's already."""
    total, weights = 0.0, board.weights
    for output in (Output.FOOD, Output.SHIELD, Output.GOLD):
        price = weights.food if output == Output.FOOD else weights.gold if output == Output.GOLD else 1.0
        due = kind.upkeep[output] * world.players[town.owner].upkeep_factor[output]
        over = town.upkeep[output] + (0 if counted else due) - town.bonuses.free_upkeep[output]
        total += price * min(max(over, 0), due)
    return total
