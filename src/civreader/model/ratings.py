"""Rough measures of a unit's strength, for judging a fight without working out its odds."""

from civreader.jit import jit
from civreader.world.record import NONE
from civreader.world.rules import Rules
from civreader.world.state import Unit, World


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
