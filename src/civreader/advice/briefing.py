"""Where the player stands, what threatens, and why an order matters, in the game's numbers."""

import math
from collections import Counter
from collections.abc import Iterator

from civreader.actions.decision import Question
from civreader.actions.vocabulary import Vocabulary
from civreader.advice.caution import income_at, odds
from civreader.model.combat import may_attack, win_chance
from civreader.model.production import price, shield_cost, stock_after_change
from civreader.model.refits import upgrade_price
from civreader.replay.legend import text
from civreader.rollout.records import Choice
from civreader.world import Action, Rules, World
from civreader.world.geometry import distance
from civreader.world.record import NONE
from civreader.world.rules import Output
from civreader.world.state import City, Unit

SOON = 5
"""A famine or an empty treasury is told of so many turns ahead."""


def own_cities(world: World) -> list[City]:
    return [city for city in world.cities[: world.status.city_count] if city.owner == world.status.seat]


def income(known: World, output: Output) -> int:
    return sum(int(city.surplus[output]) for city in own_cities(known))


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def standing(rules: Rules, known: World) -> str:
    player, cities = known.players[known.status.seat], own_cities(known)
    units = int((known.units[: known.status.unit_count]["owner"] == known.status.seat).sum())
    citizens = counted(sum(city.citizens for city in cities), "citizen")
    bulbs = counted(income(known, Output.SCIENCE), "bulb")
    return (
        f"{text(rules.governments[player.government].title)}, with {counted(len(cities), 'city', 'cities')}, "
        f"{citizens} and {counted(units, 'unit')}. {player.gold} gold "
        f"({income(known, Output.GOLD):+} a turn), and {bulbs} a turn."
    )


def under_way(rules: Rules, choices: list[Choice]) -> str:
    """What the advice has the empire work on."""
    names = Vocabulary.of(rules).subjects
    products, techs = (
        Counter(names.get(one.order.subject, "Future Tech") for one in choices if one.order.action == action)
        for action in (Action.BUILD, Action.RESEARCH)
    )
    builds = ", ".join(
        name if count == 1 else f"{name} ({count} cities)" for name, count in products.most_common(4)
    )
    more = ", and more" if len(products) > 4 else ""
    sentences = [f"Research {tech}." for tech in techs]
    if builds:
        sentences.append(f"Build {builds}{more}.")
    return " ".join(sentences)


def invaders(rules: Rules, known: World, world: World) -> list[Unit]:
    """The enemies in sight that can take a city."""
    enemies = known.players[known.status.seat].enemies
    seen = set(known.units[: known.status.unit_count]["id"].tolist())
    return [
        unit
        for unit in world.units[: world.status.unit_count]
        if unit.id in seen
        and unit.owner != NONE
        and enemies >> unit.owner & 1
        and rules.unit_types[unit.type].conquers
    ]


def attackers(rules: Rules, world: World, units: list[Unit], city: City) -> Iterator[tuple[float, str]]:
    """Each that could strike a city within a turn or so, with its chance of winning."""
    for unit in units:
        kind = rules.unit_types[unit.type]
        near = distance(rules.map, unit.tile, city.tile) <= 1 + kind.moves // rules.single_move
        if near and may_attack(rules, world, unit, city.tile):
            yield win_chance(rules, world, unit, city.tile, rules.single_move), text(kind.title)


def dangers(rules: Rules, known: World, world: World) -> Iterator[str]:
    """`world` is a prepared guess that agrees with `known`."""
    units = invaders(rules, known, world)
    for city in own_cities(known):
        name = text(city.name)
        chance, enemy = max(attackers(rules, world, units, city), default=(0, ""))
        if enemy and world.tiles[city.tile].first_unit == NONE:
            yield f"{name} can fall: it is empty, and enemy {enemy} could walk in."
        elif chance >= 0.5:
            yield f"{name} can fall: enemy {enemy} would beat its best defender {chance:.0%} of the time."
    for city in own_cities(known):
        name, food = text(city.name), int(city.surplus[Output.FOOD])
        if city.disorder:
            yield f"{name} is in disorder, and makes nothing."
        if city.food_stock + SOON * food < 0:
            yield f"{name} starves in {counted(city.food_stock // -food + 1, 'turn')}, at {food} food a turn."
    gold, change = known.players[known.status.seat].gold, income(known, Output.GOLD)
    if gold + SOON * change < 0:
        yield f"The treasury is empty in {counted(gold // -change + 1, 'turn')}, and buildings will be sold."


def grounds(rules: Rules, known: World, world: World, choice: Choice) -> str:
    """The numbers behind an order; empty if it has none."""
    order, player = choice.order, known.players[known.status.seat]
    if order.action == Action.BUILD:
        city = known.cities[choice.row]
        cost, rate = shield_cost(rules, order.target), int(city.surplus[Output.SHIELD])
        stock = stock_after_change(rules, known, city, order.target)
        turns = f": {counted(max(math.ceil((cost - stock) / rate), 1), 'turn')}" if rate > 0 else ""
        return f"It has {stock} of {cost} shields, and makes {rate} a turn{turns}."
    if order.action == Action.BUY:
        gold = price(rules, known, known.cities[choice.row], order.subject)
        return f"It takes {gold} of your {player.gold} gold."
    if order.action == Action.SELL:
        return f"The sale brings {shield_cost(rules, order.target)} gold."
    if order.action == Action.RATES:
        now = f"Tax is {player.tax}% and luxury {player.luxury}% now."
        after = income(known, Output.GOLD) + income_at(world, order.target) - income_at(world, player.tax)
        return now if order.target == player.tax else f"{now} The change leaves about {after:+} gold a turn."
    if choice.question != Question.UNIT:
        return ""
    unit = world.units[choice.row]
    if order.action == Action.UPGRADE:
        return f"It takes {upgrade_price(rules, world, unit)} of your {player.gold} gold."
    if (
        order.action == Action.ATTACK
        and known.tiles[order.target].seen
        and known.tiles[order.target].city == NONE
    ):
        return f"It wins {odds(rules, world, unit, order):.0%} of the time."
    if unit.fuel and unit.ship == NONE and world.tiles[unit.tile].city == NONE:
        return f"It must land within {counted(unit.fuel, 'turn')}."
    return "It has no order." if unit.action == Action.IDLE else ""
