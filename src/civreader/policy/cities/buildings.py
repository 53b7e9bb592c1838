"""What a building or a tech would gain a city, by the effects that it switches on."""

from civreader.jit import jit
from civreader.model.bonuses import FAR
from civreader.model.cities import size_limit
from civreader.model.economy import plague_risk
from civreader.model.effects import met
from civreader.policy.blackboard import Blackboard
from civreader.policy.cities.worth import content_gain, food_price, spare_content, trade_price
from civreader.policy.defence import safety_gain
from civreader.policy.unlocks import Use
from civreader.world.record import NONE
from civreader.world.rules import Effect, Output, Rules, Span
from civreader.world.state import World

SOON_WORKED = 3
"""So many tiles that an effect improves are taken to be worked, if the city has them."""


@jit
def price_of(rules: Rules, world: World, board: Blackboard, city: int, output: int) -> float:
    if output == Output.FOOD:
        return food_price(rules, world, board, city)
    if output == Output.TRADE:
        return trade_price(world, board, world.cities[city])
    if output == Output.LUXURY:
        return content_gain(board, spare_content(rules, world, city), 1) / rules.happy_cost
    weights = board.weights
    return weights.gold if output == Output.GOLD else weights.science if output == Output.SCIENCE else 1.0


@jit
def base_output(rules: Rules, world: World, city: int, output: int) -> float:
    """What a percentage would be of."""
    town = world.cities[city]
    owner = world.players[town.owner]
    if output <= Output.TRADE:
        eaten = rules.food_per_citizen * town.citizens * (output == Output.FOOD)
        return max(town.surplus[output] + eaten, 0) * 100 / max(town.bonuses.percent[output], 1)
    rate = (
        owner.tax
        if output == Output.GOLD
        else owner.luxury
        if output == Output.LUXURY
        else 100 - owner.tax - owner.luxury
    )
    return town.surplus[Output.TRADE] * max(rate, 10) / 100


@jit
def amount_in(rules: Rules, world: World, city: int, use: Use) -> float:
    """What a use adds up to in a city: over its tiles, for one that acts on tiles."""
    town, bonus = world.cities[city], rules.bonuses[use.bonus]
    if use.effect > Effect.TILE_WORKABLE:
        return bonus.amount * met(
            rules, world, bonus.requirements, town.owner, city, town.tile, max(rules.worker, 0)
        )
    worked, free = 0, 0
    for tile in rules.map.places[town.tile].near[: rules.map.city_tiles]:
        if tile == NONE or world.tiles[tile].worked_by not in (city, NONE):
            continue
        if met(rules, world, bonus.requirements, town.owner, city, tile, NONE):
            yields = world.tiles[tile].output[min(use.output, 2)]
            if use.effect == Effect.OUTPUT_PENALTY_TILE:
                worked += world.tiles[tile].worked_by == city and yields >= bonus.amount
            elif use.effect == Effect.OUTPUT_ADD_TILE or yields > 0:
                worked += world.tiles[tile].worked_by == city
                free += world.tiles[tile].worked_by == NONE
    count = worked + 0.6 * min(free, max(min(SOON_WORKED, town.citizens) - worked, 0))
    if use.effect == Effect.OUTPUT_PENALTY_TILE:
        return -0.5 * count
    return count * (bonus.amount / 40 if use.effect == Effect.OUTPUT_PER_TILE else bonus.amount)


@jit
def effect_gain(rules: Rules, world: World, board: Blackboard, city: int, use: Use, amount: float) -> float:
    """Of more of an effect, other than contentment. One that the simulator does not apply gains nothing."""
    town, weights, effect, output = world.cities[city], board.weights, use.effect, use.output
    if effect in (Effect.OUTPUT_BONUS, Effect.OUTPUT_BONUS_2):
        amount *= base_output(rules, world, city, output) / 100
    elif effect == Effect.OUTPUT_WASTE_PCT:
        lost = 90 if town.bonuses.waste[output] == FAR else min(max(town.bonuses.waste[output], 0), 90)
        left = 100 - lost * (100 - town.bonuses.waste_saved[output]) / 100
        amount *= base_output(rules, world, city, output) * lost / left / 100
    elif effect == Effect.GROWTH_FOOD:
        amount *= max(town.surplus[Output.FOOD], 0) / max(100 - amount, 25)
    elif effect == Effect.SIZE_ADJ or effect == Effect.SIZE_UNLIMIT:
        left = size_limit(rules, world, city) - town.citizens
        fed = 1 + 0.3 * min(town.surplus[Output.FOOD], 4)
        return (
            weights.room
            * max(fed, 0)
            * (1 if left <= 0 else 0.5 if left == 1 else 0)
            * (1 if amount > 0 else -1)
        )
    elif effect == Effect.DEFEND_BONUS:
        return safety_gain(board, board.posts[city], board.posts[city].held * amount / 100)
    elif effect == Effect.VETERAN_BUILD:
        return 0.05 * amount * board.campaign.aggression * town.surplus[Output.SHIELD]
    elif effect == Effect.HEALTH_PCT:
        return weights.citizen * weights.outlook * plague_risk(rules, world, city) * amount / 100
    elif effect == Effect.GIVE_IMM_TECH:
        return 2 * weights.tech * amount
    elif effect == Effect.UNIT_UPKEEP_FREE_PER_CITY:
        amount = min(amount, max(town.upkeep[output] - town.bonuses.free_upkeep[output], 0))
    elif (
        not Effect.OUTPUT_ADD_TILE <= effect <= Effect.OUTPUT_PER_TILE
        or effect == Effect.OUTPUT_INC_TILE_CELEBRATE
    ):
        return 0.0
    return weights.outlook * amount * price_of(rules, world, board, city, output)


@jit
def switch(world: World, city: int, building: int, tech: int, on: bool, here: bool) -> None:
    """Give or take a building or a tech, in the tables that requirements read."""
    owner = world.players[world.cities[city].owner]
    if building == NONE:
        owner.techs[tech] = on
    else:
        owner.wonders[building], world.cities[city].buildings[building] = on, on and here


@jit
def gain_in(
    rules: Rules, world: World, board: Blackboard, city: int, building: int, tech: int, here: bool
) -> float:
    """Of having a building, `here` or in another city, or else a tech. The city is taken to have grown."""
    town = world.cities[city]
    owner = world.players[town.owner]
    uses: Span = board.unlocks.techs[tech] if building == NONE else board.unlocks.buildings[building]
    had = (owner.techs[tech] if building == NONE else owner.wonders[building]) != 0
    had_here = building != NONE and town.buildings[building] != 0
    gain, content = 0.0, 0.0
    for index in range(uses.first, uses.end):
        use = board.unlocks.uses[index]
        if not (here or use.everywhere):
            continue
        town.citizens += 1
        switch(world, city, building, tech, True, here)
        amount = amount_in(rules, world, city, use)
        switch(world, city, building, tech, False, here)
        amount -= amount_in(rules, world, city, use)
        town.citizens -= 1
        if use.effect in (Effect.MAKE_CONTENT, Effect.FORCE_CONTENT, Effect.MAKE_HAPPY, Effect.NO_UNHAPPY):
            content += amount * (4 if use.effect == Effect.NO_UNHAPPY else 1)
        elif amount != 0:
            gain += effect_gain(rules, world, board, city, use, amount)
    switch(world, city, building, tech, had, had_here)
    spare = spare_content(rules, world, city) - int(content) * had_here
    return gain + content_gain(board, spare, int(content))


@jit
def building_gain(rules: Rules, world: World, board: Blackboard, city: int, building: int) -> float:
    """Less its upkeep. What a wonder does elsewhere is judged by two other cities."""
    row = rules.buildings[building]
    gain = gain_in(rules, world, board, city, building, NONE, True) - board.weights.gold * row.upkeep
    if row.wonder and board.city_count > 1:
        for place in (board.city_count // 3, 2 * board.city_count // 3):
            other = board.cities[place]
            gain += gain_in(rules, world, board, other, building, NONE, False) * (board.city_count - 1) / 2
    return gain + board.weights.wonder * row.great_wonder
