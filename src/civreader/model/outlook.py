"""What the built-in AI, which sees through fog, makes of its enemies: targets, and dangers to its cities."""

from typing import Annotated

from civreader.world.geometry import distance
from civreader.world.jit import jit
from civreader.world.record import NONE, Array, Record
from civreader.world.rules import Rules
from civreader.world.state import MAX_CITIES, MAX_UNITS, Unit, World

FAR = 99
WARNING_TURNS = 3
"""How many turns' march away an enemy counts as a danger."""


class Target(Record):
    """A tile that an enemy holds."""

    tile: int
    units: int
    cost: int
    """Of the units that would die with its defender, in shields."""
    defence: float
    """Its best defender's, before walls."""
    attack: float
    """The sum of its units' squared ratings."""
    pace: int
    """Tiles a turn, of its fastest soldier."""


class Post(Record):
    """One of the player's cities."""

    danger: float
    defence: float
    threat_steps: int
    front_steps: int
    """To the nearest enemy soldier, and to the nearest enemy city."""


class Outlook(Record):
    soldiers: int
    power: float
    enemy_power: float
    enemy_cities: int
    danger: float
    target_count: int
    posts: Annotated[Array[Post], MAX_CITIES]
    """Only those of the cities that the player had at the survey mean anything."""
    targets: Annotated[Array[Target], MAX_CITIES + MAX_UNITS]


@jit
def vigour(rules: Rules, unit: Unit) -> float:
    """What rank and health make of a unit's strength; 1 for a new unit of ten hit points."""
    kind = rules.unit_types[unit.type]
    return kind.veteran_power[unit.veteran] * unit.hp * kind.firepower / 1000


@jit
def attack_rating(rules: Rules, unit: Unit) -> float:
    return rules.unit_types[unit.type].attack * vigour(rules, unit)


@jit
def defence_rating(rules: Rules, world: World, unit: Unit) -> float:
    square = world.tiles[unit.tile]
    ground = 1 + rules.terrains[square.terrain].defence_percent / 100
    dug_in = 1.5 if unit.fortified or square.city != NONE else 1.0
    return rules.unit_types[unit.type].defence * vigour(rules, unit) * ground * dug_in


@jit
def power_on(rules: Rules, world: World, player: int, tile: int) -> float:
    total, index = 0.0, world.tiles[tile].first_unit
    while index != NONE and world.units[index].owner == player:
        total += attack_rating(rules, world.units[index])
        index = world.units[index].next_unit
    return total


@jit
def power_beside(rules: Rules, world: World, player: int, centre: int) -> float:
    total = 0.0
    for tile in rules.map.places[centre].neighbours:
        total += power_on(rules, world, player, tile) if tile != NONE else 0
    return total


@jit
def add_target(rules: Rules, world: World, outlook: Outlook, tile: int) -> None:
    target, index = outlook.targets[outlook.target_count], world.tiles[tile].first_unit
    outlook.target_count += 1
    target.tile, target.units, target.cost, target.defence, target.attack, target.pace = tile, 0, 0, 0, 0, 0
    while index != NONE:
        unit = world.units[index]
        kind = rules.unit_types[unit.type]
        target.units += 1
        target.cost = kind.cost + (target.cost if world.tiles[tile].city == NONE else 0)
        target.defence = max(target.defence, defence_rating(rules, world, unit))
        if kind.conquers:
            target.attack += attack_rating(rules, unit) ** 2
            target.pace = max(target.pace, kind.moves // rules.single_move)
        index = unit.next_unit
    outlook.enemy_power += target.attack


@jit
def assess_city(rules: Rules, world: World, outlook: Outlook, city: int) -> None:
    post, tile = outlook.posts[city], world.cities[city].tile
    post.danger, post.defence, post.threat_steps, post.front_steps = 0, 0, FAR, FAR
    for index in range(outlook.target_count):
        target = outlook.targets[index]
        square = world.tiles[target.tile]
        if (target.pace or square.city != NONE) and square.continent == world.tiles[tile].continent:
            steps = distance(rules.map, tile, target.tile)
            if square.city != NONE:
                post.front_steps = min(post.front_steps, steps)
            if target.pace:
                post.threat_steps = min(post.threat_steps, steps)
                if steps <= (WARNING_TURNS + 1) * target.pace:
                    post.danger += target.attack / max((steps - 1) // target.pace, 1)
    index = world.tiles[tile].first_unit
    while index != NONE:
        if rules.unit_types[world.units[index].type].military:
            post.defence += defence_rating(rules, world, world.units[index])
        index = world.units[index].next_unit
    outlook.danger += post.danger


@jit
def survey_enemies(rules: Rules, world: World, outlook: Outlook, player: int) -> None:
    enemies = world.players[player].enemies
    outlook.soldiers = outlook.enemy_cities = outlook.target_count = 0
    outlook.power = outlook.enemy_power = outlook.danger = 0
    for city in range(world.status.city_count):
        if world.cities[city].owner != NONE and enemies >> world.cities[city].owner & 1:
            add_target(rules, world, outlook, world.cities[city].tile)
            outlook.enemy_cities += 1
    for index in range(world.status.unit_count):
        unit = world.units[index]
        if unit.owner == player and rules.unit_types[unit.type].conquers:
            outlook.soldiers += 1
            outlook.power += attack_rating(rules, unit) ** 2
        elif unit.owner != NONE and enemies >> unit.owner & 1:
            square = world.tiles[unit.tile]
            if square.first_unit == index and square.city == NONE and square.continent > 0:
                add_target(rules, world, outlook, unit.tile)
    for city in range(world.status.city_count):
        if world.cities[city].owner == player:
            assess_city(rules, world, outlook, city)
