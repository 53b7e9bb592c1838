"""What a unit type is good for, by what the rules say of it."""

import math

from civreader.jit import jit
from civreader.model.ratings import vigour
from civreader.policy.blackboard import MAX_LANDS, Blackboard, Land
from civreader.world.record import NONE
from civreader.world.rules import FIRST_BUILDING, Rules, UnitType
from civreader.world.state import Unit, World


@jit
def is_soldier(kind: UnitType) -> bool:
    return kind.military and not (kind.sails or kind.flies or kind.works or kind.founds)


@jit
def is_worker(kind: UnitType) -> bool:
    return kind.works and not kind.founds


@jit
def is_ferry(rules: Rules, kind: UnitType) -> bool:
    return kind.sails and kind.capacity > 0 and kind.carries[max(rules.worker, 0)]


@jit
def attack_of(kind: UnitType) -> float:
    """As `attack_rating`, of a new unit."""
    return kind.attack * kind.hp * kind.firepower / 10


@jit
def defence_of(kind: UnitType) -> float:
    return kind.defence * kind.hp * kind.firepower / 10


@jit
def guard_strength(rules: Rules, unit: Unit) -> float:
    """Its defence on open ground. Wounds count half, since they heal."""
    kind = rules.unit_types[unit.type]
    return kind.defence * vigour(rules, unit) * (kind.hp + unit.hp) / (2 * max(unit.hp, 1))


@jit
def pace_of(rules: Rules, kind: UnitType) -> int:
    """Steps a turn, off the road."""
    return max(kind.moves // rules.single_move, 1)


@jit
def best_soldier(rules: Rules, world: World, player: int, attacking: bool) -> float:
    """The highest attack, or else defence, among the soldiers that a player could build."""
    owner, best = world.players[player], 1.0
    for index in range(owner.product_count):
        if owner.products[index] < FIRST_BUILDING and rules.unit_types[owner.products[index]].conquers:
            kind = rules.unit_types[owner.products[index]]
            best = max(best, attack_of(kind) if attacking else defence_of(kind))
    return best


@jit
def land_of(world: World, board: Blackboard, tile: int) -> Land:
    """At sea, a record that stands for no land."""
    continent = world.tiles[tile].continent
    return board.lands[1 + continent % (MAX_LANDS - 1) if continent > 0 else 0]


@jit
def own_city_at(world: World, tile: int) -> int:
    city = world.tiles[tile].city
    return city if city != NONE and world.cities[city].owner == world.status.seat else NONE


@jit
def mobility(rules: Rules, board: Blackboard, kind: UnitType) -> float:
    """What an attacker's speed and armour make of its strength, less for land that needs a road."""
    land, open_land = 0.01, 0.01
    for terrain in range(rules.terrain_count):
        land += board.chart.terrains[terrain]
        open_land += board.chart.terrains[terrain] * kind.native[terrain]
    hardy = math.pow(max(defence_of(kind), 1) / max(attack_of(kind), 1), board.weights.hardiness)
    return (
        hardy
        * math.pow(pace_of(rules, kind), board.weights.pace)
        * math.pow(open_land / land, board.weights.rough)
    )


@jit
def seaworthiness(rules: Rules, kind: UnitType) -> int:
    """0 for a unit that is no ferry, 2 for one that can cross any sea, and else 1."""
    if not is_ferry(rules, kind):
        return 0
    for terrain in range(rules.terrain_count):
        if kind.hugs_coast or (rules.terrains[terrain].ocean and not kind.native[terrain]):
            return 1
    return 2
