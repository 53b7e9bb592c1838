"""What one of the built-in AI's soldiers does with its turn, as a query to its network."""

from civreader.jit import jit
from civreader.model.combat import may_attack, win_chance
from civreader.model.opponent.features import (
    ASPECTS,
    ERRAND_ROWS,
    Aspect,
    Cue,
    Errand,
    ask_about_empire,
    note_post,
)
from civreader.model.opponent.state import FAR, REGIONS, Opponent, Target
from civreader.model.opponent.survey import march, stake
from civreader.model.ratings import attack_rating, defence_rating, power_beside, power_on
from civreader.model.sandbox import Sandbox
from civreader.model.units import hostile, in_own_city
from civreader.nn.mlp import add_option, note
from civreader.nn.scaling import squash
from civreader.world.geometry import distance
from civreader.world.record import NONE
from civreader.world.rules import Rules
from civreader.world.state import Unit, World

TILE_BITS = 16
"""An option's key is its `Errand`, shifted by this, plus its tile."""
HUNTING_STEPS = 8
NO_RANK = 1 << 40


@jit
def note_guard_duty(rules: Rules, sandbox: Sandbox, opponent: Opponent, unit: Unit) -> None:
    """How much a city needs this soldier, once those that defend better are counted."""
    world, query = sandbox.world, opponent.query
    post, own = opponent.outlook.posts[world.tiles[unit.tile].city], defence_rating(rules, world, unit)
    better, held, index = 0, 0.0, world.tiles[unit.tile].first_unit
    while index != NONE:
        other = world.units[index]
        rating = defence_rating(rules, world, other) if rules.unit_types[other.type].military else 0.0
        if rating > own or (rating == own and other.id < unit.id):
            better, held = better + 1, held + rating**2
        index = other.next_unit
    note(query, Cue.IN_CITY, 1)
    note_post(query, post)
    note(query, Cue.BEST_GUARD + min(better, 1), better < 2)
    note(query, Cue.NEEDED, squash(post.danger, 0.25 + held))
    note(query, Cue.CITIZENS, squash(world.cities[world.tiles[unit.tile].city].citizens - 1, 2))


@jit
def add_errand(rules: Rules, sandbox: Sandbox, opponent: Opponent, unit: Unit, errand: int, tile: int) -> int:
    """Returns the first of the errand's rows."""
    query, rows = opponent.query, ERRAND_ROWS + errand * ASPECTS
    steps, before = march(rules, sandbox, unit.tile, tile), march(rules, sandbox, unit.came_from, tile)
    add_option(query, errand << TILE_BITS | tile, rows)
    note(query, rows + Aspect.STEPS, squash(steps * rules.single_move, 4 * max(unit.moves, 1)))
    note(query, rows + Aspect.ADJACENT, distance(rules.map, unit.tile, tile) == 1)
    note(query, rows + Aspect.IN_REACH, 0 < steps * rules.single_move <= unit.moves)
    note(query, rows + Aspect.ONWARD, before > steps)
    note(query, rows + Aspect.BACK, before < steps)
    return rows


@jit
def add_attack(
    rules: Rules, sandbox: Sandbox, opponent: Opponent, unit: Unit, target: Target, nearest: bool
) -> None:
    world, query, kind = sandbox.world, opponent.query, rules.unit_types[unit.type]
    errand = Errand.HUNT if world.tiles[target.tile].city == NONE else Errand.ASSAULT
    rows, steps = (
        add_errand(rules, sandbox, opponent, unit, errand, target.tile),
        distance(rules.map, unit.tile, target.tile),
    )
    note(query, rows + Aspect.NEAREST, nearest)
    note(query, rows + Aspect.EMPTY, target.units == 0)
    note(query, rows + Aspect.UNITS, squash(target.units, 2))
    note(query, rows + Aspect.VALUE, squash(target.cost, kind.cost))
    note(query, rows + Aspect.RATIO, squash(attack_rating(rules, unit), 0.01 + target.defence))
    if steps * rules.single_move <= max(unit.moves, rules.single_move):
        odds = win_chance(rules, world, unit, target.tile, unit.moves)
        note(query, rows + Aspect.ODDS, 2 * odds)
        note(query, rows + Aspect.PROFITABLE, odds * target.cost > (1 - odds) * kind.cost)
    if steps <= 3:
        support = power_beside(rules, world, unit.owner, target.tile)
        note(query, rows + Aspect.SUPPORT, squash(support, 0.01 + 2 * target.defence))


@jit
def add_attacks(
    rules: Rules, sandbox: Sandbox, opponent: Opponent, unit: Unit, index: int, reach: int
) -> None:
    """Of a list of targets, the two nearest, and the one that is weakest for its distance."""
    world, targets = sandbox.world, opponent.outlook.targets
    nearest, second, weakest = NO_RANK, NO_RANK, NO_RANK
    while index != NONE:
        target = targets[index]
        steps = distance(rules.map, unit.tile, target.tile)
        if steps <= reach and target.continent == world.tiles[unit.tile].continent:
            rank = steps << 16 | index
            nearest, second = min(nearest, rank), min(second, max(nearest, rank))
            weakest = min(weakest, int((1 + target.defence) * (3 + steps)) << 16 | index)
        index = target.next_target
    for place, rank in enumerate((nearest, second, weakest)):
        index = rank & 0xFFFF
        repeated = place == 2 and (
            index == nearest & 0xFFFF or (second != NO_RANK and index == second & 0xFFFF)
        )
        if rank != NO_RANK and not repeated and may_attack(rules, world, unit, targets[index].tile):
            add_attack(rules, sandbox, opponent, unit, targets[index], place == 0)


@jit
def add_posts(rules: Rules, sandbox: Sandbox, opponent: Opponent, unit: Unit) -> None:
    """The nearest other city of its own, and the one in most need for its distance."""
    world, query = sandbox.world, opponent.query
    nearest, nearest_steps, neediest, most_need = NONE, FAR, NONE, 0.0
    for city in range(world.status.city_count):
        town = world.cities[city]
        if town.owner != unit.owner or town.tile == unit.tile:
            continue
        if world.tiles[town.tile].continent == world.tiles[unit.tile].continent:
            post, steps = opponent.outlook.posts[city], distance(rules.map, unit.tile, town.tile)
            need = post.danger / (1 + post.defence**2) / steps
            if steps < nearest_steps:
                nearest, nearest_steps = city, steps
            if need > most_need:
                neediest, most_need = city, need
    for city in (nearest, NONE if neediest == nearest else neediest):
        if city != NONE:
            post, rows = (
                opponent.outlook.posts[city],
                add_errand(rules, sandbox, opponent, unit, Errand.GUARD, world.cities[city].tile),
            )
            note(query, rows + Aspect.NEAREST, city == nearest)
            note(query, rows + Aspect.EMPTY, post.defence == 0)
            note(query, rows + Aspect.VALUE, squash(post.danger, 4))
            note(query, rows + Aspect.RATIO, squash(post.danger, 0.25 + post.defence**2))


@jit
def ask_errand(rules: Rules, sandbox: Sandbox, opponent: Opponent, unit: Unit) -> None:
    world, query, outlook = sandbox.world, opponent.query, opponent.outlook
    kind = rules.unit_types[unit.type]
    ask_about_empire(query, world, outlook, unit.owner)
    note(query, Cue.ATTACK, squash(kind.attack, 2))
    note(query, Cue.DEFEND, squash(kind.defence, 2))
    note(query, Cue.PACE, kind.moves > rules.single_move)
    note(query, Cue.HEALTH, 2 - 2 * unit.hp / kind.hp)
    note(query, Cue.MOVED, unit.moved)
    note(
        query,
        Cue.COMPANY,
        squash(power_on(rules, world, unit.owner, unit.tile) - attack_rating(rules, unit), 3),
    )
    if in_own_city(world, unit):
        note_guard_duty(rules, sandbox, opponent, unit)
    add_errand(rules, sandbox, opponent, unit, Errand.STAY, unit.tile)
    add_errand(rules, sandbox, opponent, unit, Errand.ROAM, unit.tile)
    add_posts(rules, sandbox, opponent, unit)
    if kind.fights:
        region = outlook.regions[world.tiles[unit.tile].continent % REGIONS]
        add_attacks(rules, sandbox, opponent, unit, region.cities.first, FAR)
        add_attacks(rules, sandbox, opponent, unit, region.stacks.first, HUNTING_STEPS)


@jit
def holds_city_alone(rules: Rules, sandbox: Sandbox, opponent: Opponent, unit: Unit) -> bool:
    """The built-in AI never moves a city's only defender, unless to strike at a neighbour."""
    if not in_own_city(sandbox.world, unit):
        return False
    post = opponent.outlook.posts[sandbox.world.tiles[unit.tile].city]
    return post.threat_steps > 1 and 0 < post.defence < 1.01 * defence_rating(rules, sandbox.world, unit)


@jit
def easy_prey(rules: Rules, world: World, unit: Unit) -> int:
    """The neighbour that the built-in AI strikes without fail, or `NONE`.

    That is an empty city, or for a soldier in the field, the attack with the most shields to be expected.
    """
    best, best_gain, cost = NONE, 0.0, rules.unit_types[unit.type].cost
    for tile in rules.map.places[unit.tile].neighbours:
        if tile == NONE or not hostile(world, unit.owner, tile) or not may_attack(rules, world, unit, tile):
            continue
        if world.tiles[tile].first_unit == NONE:
            return tile
        if not in_own_city(world, unit):
            gain = (
                win_chance(rules, world, unit, tile, unit.moves) * (stake(rules, world, tile) + cost) - cost
            )
            if gain > best_gain:
                best, best_gain = tile, gain
    return best
