"""Who defends, the odds, and the fight."""

from civreader.jit import jit
from civreader.jit.intrinsics import lowest_bit
from civreader.model.cities import resize
from civreader.model.effects import city_bonus, unit_bonus
from civreader.model.production import native
from civreader.model.rng import roll
from civreader.model.units import hostile, maybe_promote, move_rate, remove_unit
from civreader.world.record import NONE
from civreader.world.rules import Effect, Rules
from civreader.world.state import Unit, World

POWER = 10
"""Freeciv counts strength in tenths."""


@jit
def attack_power(rules: Rules, world: World, unit: Unit, tile: int, moves: int) -> int:
    kind = rules.unit_types[unit.type]
    power = kind.attack * POWER * kind.veteran_power[unit.veteran] // 100
    if rules.tired_attack and moves < rules.single_move:
        power = power * moves // rules.single_move
    return power * (100 + unit_bonus(rules, world, Effect.ATTACK_BONUS, unit.owner, tile, unit.type)) // 100


@jit
def defence_power(rules: Rules, world: World, unit: Unit, attacker_type: int, walls: int) -> int:
    kind, square = rules.unit_types[unit.type], world.tiles[unit.tile]
    power = kind.defence * POWER * kind.veteran_power[unit.veteran] // 100
    if kind.terrain_defends:
        power = power * (100 + rules.terrains[square.terrain].defence_percent) // 100
    power = max(power * kind.defence_factor[attacker_type] * (100 + walls) // 10_000, 0)
    natural, built = 100, 100
    extras = square.extras & kind.useful_extras
    while extras:
        extra = lowest_bit(extras)
        if rules.rivers >> extra & 1:
            natural += rules.extras[extra].defence_percent
        else:
            built += rules.extras[extra].defence_percent
        extras &= extras - 1
    power += power * (natural * built // 100 - 100) // 100
    return power * 3 // 2 if kind.fortifies and (unit.fortified or square.city != NONE) else power


@jit
def firepowers(rules: Rules, world: World, attacker: Unit, defender: Unit) -> tuple[int, int]:
    """The damage that the attacker and the defender deal in a round."""
    kind, other = rules.unit_types[attacker.type], rules.unit_types[defender.type]
    if not native(rules, world, attacker.type, defender.tile):
        return 1, 1
    dealt, returned = int(kind.firepower), int(other.firepower)
    in_city = world.tiles[defender.tile].city != NONE
    if kind.city_buster and in_city:
        dealt *= 2
    if kind.bad_at_walls and unit_bonus(
        rules, world, Effect.DEFEND_BONUS, defender.owner, defender.tile, attacker.type
    ):
        dealt = 1
    return (2 * dealt, 1) if other.bad_in_city and in_city else (dealt, returned)


@jit
def best_defender(rules: Rules, world: World, attacker: Unit, tile: int) -> tuple[int, int]:
    """The unit that would meet an attack on a tile that has units, and its power."""
    best = index = world.tiles[tile].first_unit
    walls = unit_bonus(rules, world, Effect.DEFEND_BONUS, world.units[index].owner, tile, attacker.type)
    best_power, best_rating = 0, -1
    while index != NONE:
        unit = world.units[index]
        if unit.ship == NONE or world.tiles[tile].city != NONE:
            power = defence_power(rules, world, unit, attacker.type, walls)
            rating = power * unit.hp * rules.unit_types[unit.type].firepower
            if rating > best_rating:
                best, best_power, best_rating = index, power, rating
        index = unit.next_unit
    return best, best_power


@jit
def may_attack(rules: Rules, world: World, unit: Unit, tile: int) -> bool:
    """Whether a unit next to a tile could attack its units or, if it is an empty city, walk in."""
    kind = rules.unit_types[unit.type]
    if not kind.military or not hostile(world, unit.owner, tile):
        return False
    if not kind.attacks_from_ship and not kind.sails and not native(rules, world, unit.type, unit.tile):
        return False
    on_native = native(rules, world, unit.type, tile)
    if world.tiles[tile].first_unit == NONE:
        return kind.conquers and on_native
    index = world.tiles[tile].first_unit if world.tiles[tile].city == NONE else NONE
    while index != NONE and kind.reaches[world.units[index].type]:
        index = world.units[index].next_unit
    return index == NONE and kind.fights and (on_native or kind.attacks_non_native)


@jit
def win_chance(rules: Rules, world: World, attacker: Unit, tile: int, moves: int) -> float:
    """The chance of winning an attack on a tile with `moves` left; 1 against an empty city."""
    if world.tiles[tile].first_unit == NONE:
        return 1.0
    index, defence = best_defender(rules, world, attacker, tile)
    defender = world.units[index]
    attack = attack_power(rules, world, attacker, tile, moves)
    if attack == 0:
        return 0.0
    hit = attack / (attack + defence)
    dealt, returned = firepowers(rules, world, attacker, defender)
    hits_needed = (defender.hp + dealt - 1) // dealt
    term = total = hit ** int(hits_needed)
    for misses in range(1, (attacker.hp + returned - 1) // returned):
        term *= (1 - hit) * (hits_needed + misses - 1) / misses
        total += term
    return total


@jit
def fight(rules: Rules, world: World, index: int, tile: int) -> None:
    """Attack a tile, to the death. Outside a city or a fortress, a whole stack dies with its defender."""
    attacker, square = world.units[index], world.tiles[tile]
    kind = rules.unit_types[attacker.type]
    defender_index, defence = best_defender(rules, world, attacker, tile)
    defender = world.units[defender_index]
    attack = attack_power(rules, world, attacker, tile, attacker.moves)
    dealt, returned = firepowers(rules, world, attacker, defender)
    moves_used = move_rate(rules, world, attacker) - attacker.moves
    while attacker.hp > 0 and defender.hp > 0:
        if attack > 0 and roll(world, attack + defence) >= defence:
            defender.hp -= dealt
        else:
            attacker.hp -= returned
    if attacker.hp <= 0:
        maybe_promote(rules, world, defender)
        world.players[defender.owner].units_killed += 1
        remove_unit(world, index)
        return
    maybe_promote(rules, world, attacker)
    attacker.moved, attacker.fortified = True, False
    left = move_rate(rules, world, attacker) - moves_used - rules.single_move
    attacker.moves = 0 if kind.one_attack else max(left, 0)
    while defender_index != NONE:
        remove_unit(world, defender_index)
        world.players[attacker.owner].units_killed += 1
        exposed = rules.kill_stack and square.city == NONE and not square.extras & rules.shelters
        defender_index = square.first_unit if exposed else NONE
    if kind.missile:
        remove_unit(world, index)
    bloody = square.city != NONE and rules.kill_citizen and kind.kills_citizens
    if bloody and city_bonus(rules, world, Effect.UNIT_NO_LOSE_POP, square.city) <= 0:
        resize(rules, world, square.city, -int(world.cities[square.city].citizens > 1))
