"""A city's turn: production, plague, growth, science and gold."""

from civreader.jit import jit
from civreader.model.bonuses import (
    refresh_city_bonuses,
    refresh_player_bonuses,
    unit_type_allowed,
    unit_type_current,
)
from civreader.model.cities import resize, size_limit
from civreader.model.citizens import arrange, unit_upkeep
from civreader.model.effects import city_bonus, player_bonus, unit_bonus
from civreader.model.government import revolt
from civreader.model.production import shield_cost, suits_city
from civreader.model.research import learn, random_tech
from civreader.model.rng import chance
from civreader.model.units import create_unit, remove_unit
from civreader.world.record import NONE
from civreader.world.rules import FIRST_BUILDING, OUTPUTS, Effect, Output, Rules
from civreader.world.state import World


@jit
def disband_for(rules: Rules, world: World, city: int, output: int) -> bool:
    """Give up the newest unit that costs a city this output, if there is one."""
    town = world.cities[city]
    if town.upkeep[output] <= town.bonuses.free_upkeep[output]:
        return False
    for index in range(world.status.unit_count - 1, -1, -1):
        unit = world.units[index]
        if unit.owner != NONE and unit.home == city and rules.unit_types[unit.type].upkeep[output] > 0:
            for other in range(OUTPUTS):
                factor = world.players[town.owner].upkeep_factor[other]
                town.upkeep[other] -= rules.unit_types[unit.type].upkeep[other] * factor
            remove_unit(world, index)
            arrange(rules, world, city)
            return True
    return False


@jit
def arrange_for_now(rules: Rules, world: World, city: int) -> None:
    """When a city changes size, Freeciv places its citizens for food until the turn is over."""
    focus, world.cities[city].focus = world.cities[city].focus, Output.FOOD
    arrange(rules, world, city)
    world.cities[city].focus = focus


@jit
def finish_unit(rules: Rules, world: World, city: int) -> bool:
    town = world.cities[city]
    kind = rules.unit_types[town.product]
    if town.citizens <= kind.citizens or not unit_type_allowed(rules, world, town.owner, town.product):
        return False
    index = create_unit(rules, world, town.owner, town.product, town.tile, city)
    if index == NONE:
        return False
    levels = unit_bonus(rules, world, Effect.VETERAN_BUILD, town.owner, town.tile, town.product)
    world.units[index].veteran = min(max(levels, 0), kind.veteran_levels - 1)
    world.players[town.owner].units_built += 1
    town.garrison += kind.military
    food, gold = unit_upkeep(town, Output.FOOD), unit_upkeep(town, Output.GOLD)
    for output in range(OUTPUTS):
        town.upkeep[output] += kind.upkeep[output] * world.players[town.owner].upkeep_factor[output]
    town.surplus[Output.FOOD] -= unit_upkeep(town, Output.FOOD) - food
    town.surplus[Output.GOLD] -= unit_upkeep(town, Output.GOLD) - gold
    if kind.citizens:
        resize(rules, world, city, -kind.citizens)
        arrange_for_now(rules, world, city)
    return True


@jit
def finish_building(rules: Rules, world: World, city: int) -> bool:
    town = world.cities[city]
    index = town.product - FIRST_BUILDING
    if not suits_city(rules, world, city, town.product):
        return False
    if not rules.buildings[index].wonder:
        town.buildings[index] = True
        refresh_city_bonuses(rules, world, city)
        return True
    for other in range(world.status.city_count):
        if world.cities[other].owner == town.owner:
            world.cities[other].buildings[index] = other == city
    world.status.wonders[index] |= rules.buildings[index].great_wonder
    gifts_before = player_bonus(rules, world, Effect.GIVE_IMM_TECH, town.owner)
    refresh_player_bonuses(rules, world, town.owner)
    for _ in range(player_bonus(rules, world, Effect.GIVE_IMM_TECH, town.owner) - gifts_before):
        learn(rules, world, town.owner, random_tech(rules, world, town.owner, NONE))
    return True


@jit
def produce(rules: Rules, world: World, city: int) -> None:
    town = world.cities[city]
    while town.surplus[Output.SHIELD] < 0 and disband_for(rules, world, city, Output.SHIELD):
        pass
    town.last_surplus = max(town.surplus[Output.SHIELD], 0)
    town.shield_stock += town.last_surplus
    town.last_product = town.product
    is_unit = town.product < FIRST_BUILDING
    if town.product != NONE and is_unit and not town.bought:
        town.product = unit_type_current(rules, world, town.owner, town.product)
    if not is_unit and rules.buildings[town.product - FIRST_BUILDING].coinage:
        world.players[town.owner].gold += town.shield_stock
        town.shield_stock = 0
    paid = town.product != NONE and town.shield_stock >= shield_cost(rules, town.product)
    if paid and (finish_unit(rules, world, city) if is_unit else finish_building(rules, world, city)):
        town.shield_stock -= shield_cost(rules, town.product)
        town.last_built = world.status.turn
        town.product = town.product if is_unit else NONE
        if not is_unit:
            arrange(rules, world, city)
    town.last_stock, town.scrap_shields = town.shield_stock, 0


@jit
def plague_risk(rules: Rules, world: World, city: int) -> float:
    """The chance that plague takes a citizen this turn, but for what pollution and trade routes add."""
    illness = int(rules.illness[world.cities[city].citizens])
    if illness == 0:
        return 0.0
    return min(max(illness * (100 - city_bonus(rules, world, Effect.HEALTH_PCT, city)) // 100, 0), 999) / 1000


@jit
def sicken(rules: Rules, world: World, city: int) -> None:
    risk = plague_risk(rules, world, city)
    if risk > 0 and world.cities[city].citizens > 1 and chance(world, risk):
        world.cities[city].last_plague = world.status.turn
        resize(rules, world, city, -1)
        arrange_for_now(rules, world, city)


@jit
def feed(rules: Rules, world: World, city: int) -> None:
    """Store the food surplus; a city then grows, starves or stays."""
    town = world.cities[city]
    town.food_stock += town.surplus[Output.FOOD]
    rapturous = town.rapture > 0 and town.surplus[Output.FOOD] > 0 and town.rapture % rules.rapture_delay == 0
    rapturous = rapturous and city_bonus(rules, world, Effect.RAPTURE_GROW, city) > 0
    if 0 <= town.food_stock < rules.granary[town.citizens] and not rapturous:
        return
    saved_percent = min(max(city_bonus(rules, world, Effect.GROWTH_FOOD, city), 0), 100)
    if town.food_stock < 0:
        if not disband_for(rules, world, city, Output.FOOD):
            resize(rules, world, city, -1)
        town.food_stock = rules.granary[town.citizens] * saved_percent // 100
        return
    if town.last_plague == world.status.turn or town.citizens >= size_limit(rules, world, city):
        town.food_stock = min(town.food_stock, rules.granary[town.citizens])
        return
    kept = rules.granary[town.citizens + 1] * (100 if rapturous else saved_percent) // 100
    town.food_stock = min(town.food_stock, kept)
    resize(rules, world, city, 1)
    arrange_for_now(rules, world, city)


@jit
def pay_debts(rules: Rules, world: World, city: int) -> None:
    """An empty treasury sells a city's buildings, and if it still pays for its units, disbands one."""
    town = world.cities[city]
    owner = world.players[town.owner]
    for index in range(rules.building_count):
        if owner.gold < 0 and town.buildings[index] and rules.buildings[index].upkeep > 0:
            town.buildings[index] = False
            owner.gold += rules.buildings[index].cost + rules.buildings[index].upkeep
            refresh_city_bonuses(rules, world, city)
    if owner.gold < 0 and not rules.nation_pays_units and disband_for(rules, world, city, Output.GOLD):
        owner.gold = 0


@jit
def pay_national_debt(rules: Rules, world: World, player: int) -> None:
    """Once every city has paid its taxes, units are disbanded until their upkeep has covered the debt."""
    owner = world.players[player]
    for city in range(world.status.city_count):
        town = world.cities[city]
        while owner.gold < 0 and town.owner == player:
            upkeep = unit_upkeep(town, Output.GOLD)
            if not disband_for(rules, world, city, Output.GOLD):
                break
            owner.gold += upkeep - unit_upkeep(town, Output.GOLD)


@jit
def city_turn(rules: Rules, world: World, city: int) -> None:
    town = world.cities[city]
    owner = world.players[town.owner]
    happy = town.happy
    produce(rules, world, city)
    happy = happy or town.happy
    town.rapture = town.rapture + 1 if happy and town.was_happy else 0
    if happy != town.was_happy:
        town.was_happy = happy
        refresh_city_bonuses(rules, world, city)
    sicken(rules, world, city)
    feed(rules, world, city)
    if town.owner == NONE:
        return
    town.bought = town.sold = False
    owner.bulbs += town.surplus[Output.SCIENCE]
    owner.gold += town.surplus[Output.GOLD]
    if owner.gold < 0 and town.surplus[Output.GOLD] < 0:
        pay_debts(rules, world, city)
    town.disorder = town.disorder + 1 if town.unhappy else 0
    if town.unhappy and 0 < city_bonus(rules, world, Effect.REVOLUTION_UNHAPPINESS, city) < town.disorder:
        revolt(rules, world, town.owner, owner.government)
