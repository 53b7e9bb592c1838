"""What the built-in AI, which sees through fog, makes of its enemies: targets, and dangers to its cities."""

from typing import Annotated

from civreader.world.jit import jit
from civreader.world.record import NONE, Array, Record
from civreader.world.rules import Rules
from civreader.world.state import MAX_CITIES, MAX_UNITS, Unit, World

FAR = 99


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
    """Turns' march to the nearest enemy soldier, and to the nearest enemy city."""
    front_defence: float
    """That city's."""
    prey: float
    prize: float
    """The shields that a new soldier stands to gain: alone in the field, and with the army at a city."""


class Outlook(Record):
    soldiers: int
    marching: int
    """Soldiers outside its cities."""
    arming: int
    """Cities that are working towards an attacker."""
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
