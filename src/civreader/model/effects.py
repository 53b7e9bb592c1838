"""The ruleset's requirements and effects.

A question names a player, and may name a city, a tile and a unit type; `NONE` stands for any left out.
"""

from civreader.jit import jit
from civreader.jit.intrinsics import lowest_bit
from civreader.world.record import NONE
from civreader.world.rules import Effect, Need, Reach, Requirement, Rules, Span
from civreader.world.state import World

ANY_TILE = -2
"""In place of a tile: take every requirement on the tile as met."""


@jit
def tile_has(rules: Rules, world: World, requirement: Requirement, tile: int) -> bool:
    if requirement.need == Need.TERRAIN_SET:
        return rules.sets[requirement.value][world.tiles[tile].terrain]
    extras, further = world.tiles[tile].extras, world.tiles[tile].further_extra
    if further and rules.sets[requirement.value][further]:
        return True
    while extras:
        if rules.sets[requirement.value][lowest_bit(extras)]:
            return True
        extras &= extras - 1
    return False


@jit
def tile_meets(rules: Rules, world: World, requirement: Requirement, city: int, tile: int) -> bool:
    if requirement.need == Need.CITY_CENTRE:
        return world.tiles[tile].city != NONE if city == NONE else world.cities[city].tile == tile
    if tile_has(rules, world, requirement, tile):
        return True
    if requirement.reach != Reach.LOCAL:
        for direction in range(8):
            other = rules.map.places[tile].neighbours[direction]
            counts = requirement.reach == Reach.ADJACENT or rules.map.cardinal[direction]
            if other != NONE and counts and tile_has(rules, world, requirement, other):
                return True
    return False


@jit
def holds(
    rules: Rules, world: World, requirement: Requirement, player: int, city: int, tile: int, unit_type: int
) -> bool:
    """As in Freeciv, a requirement on something that the question leaves out fails, negated or not."""
    need, value, owner = requirement.need, requirement.value, world.players[player]
    if need == Need.GOVERNMENT:
        found = owner.government == value
    elif need == Need.TECH:
        found = owner.techs[value]
    elif need == Need.WONDER:
        found = owner.wonders[value] and not owner.obsolete[value]
    elif need == Need.BUILDING and city != NONE:
        found = world.cities[city].buildings[value] and not owner.obsolete[value]
    elif need == Need.UNIT_SET and unit_type != NONE:
        found = rules.sets[value][unit_type]
    elif need == Need.FACT:
        found = owner.facts[value]
    elif need == Need.WORLD_TECH:
        found = world.status.techs[value]
    elif need == Need.WORLD_WONDER:
        found = world.status.wonders[value] and not owner.obsolete[value]
    elif need == Need.MIN_SIZE and city != NONE:
        found = world.cities[city].citizens >= value
    elif need >= Need.CITY_CENTRE and tile >= 0:
        found = tile_meets(rules, world, requirement, city, tile)
    else:
        return need >= Need.CITY_CENTRE and tile == ANY_TILE
    return found == requirement.present


@jit
def met(rules: Rules, world: World, needs: Span, player: int, city: int, tile: int, unit_type: int) -> bool:
    for index in range(needs.first, needs.end):
        if not holds(rules, world, rules.requirements[index], player, city, tile, unit_type):
            return False
    return True


@jit
def sum_bonuses(
    rules: Rules, world: World, span: Span, player: int, city: int, tile: int, unit_type: int
) -> int:
    """Most requirements are for a government or a building, and are tested here without a call."""
    total, government = 0, world.players[player].government
    for index in range(span.first, span.end):
        needs, possible = rules.bonuses[index].requirements, True
        for place in range(needs.first, needs.end):
            requirement = rules.requirements[place]
            if requirement.need == Need.GOVERNMENT:
                possible = (government == requirement.value) == requirement.present
            elif requirement.need == Need.BUILDING and requirement.present and city != NONE:
                possible = world.cities[city].buildings[requirement.value] != 0
                possible = possible and not world.players[player].obsolete[requirement.value]
            else:
                possible = holds(rules, world, requirement, player, city, tile, unit_type)
            if not possible:
                break
        total += rules.bonuses[index].amount if possible else 0
    return total


@jit
def bonus(
    rules: Rules, world: World, effect: Effect, output: int, player: int, city: int, tile: int, unit_type: int
) -> int:
    """The sum of an effect's amounts whose requirements are met."""
    span = rules.effects[effect][output]
    return 0 if span.first == span.end else sum_bonuses(rules, world, span, player, city, tile, unit_type)


@jit
def player_bonus(rules: Rules, world: World, effect: Effect, player: int) -> int:
    return bonus(rules, world, effect, 0, player, NONE, NONE, NONE)


@jit
def output_bonus(rules: Rules, world: World, effect: Effect, output: int, city: int) -> int:
    return bonus(rules, world, effect, output, world.cities[city].owner, city, NONE, NONE)


@jit
def city_bonus(rules: Rules, world: World, effect: Effect, city: int) -> int:
    return bonus(rules, world, effect, 0, world.cities[city].owner, city, world.cities[city].tile, NONE)


@jit
def unit_bonus(rules: Rules, world: World, effect: Effect, player: int, tile: int, unit_type: int) -> int:
    return bonus(rules, world, effect, 0, player, world.tiles[tile].city, tile, unit_type)
