"""Turns one turn of a real game into examples: the model's questions, with the built-in AI's answers."""

from civreader.jit import jit
from civreader.model.cities import find_city
from civreader.model.opponent.empire import (
    ask_focus,
    ask_government,
    ask_intent,
    ask_product,
    ask_tax,
    ask_tech,
    forget_product,
    set_focus,
)
from civreader.model.opponent.features import Errand
from civreader.model.opponent.play import has_errands
from civreader.model.opponent.soldiers import TILE_BITS, ask_errand, easy_prey
from civreader.model.opponent.state import Opponent
from civreader.model.opponent.survey import march, survey_enemies, take_census
from civreader.model.paths import forget_paths
from civreader.model.production import intent_of
from civreader.model.sandbox import Sandbox
from civreader.model.turn import begin_turn, copy_world
from civreader.model.units import create_unit, find_unit
from civreader.nn.examples import Examples, remember
from civreader.nn.mlp import Query
from civreader.world.record import NONE
from civreader.world.rules import Output, Rules
from civreader.world.state import Intent, Unit, World

ROAMING = 0.25
"""The chance that a roaming unit takes any one way, which is how well roaming explains a move."""
FORGETFUL = 7
"""One turn in this many is watched with no memory of the last."""


@jit
def keep(examples: Examples, query: Query) -> None:
    """Keep a question, unless it has one option only, or none that fits what was done."""
    for option in range(query.count if query.count > 1 else 0):
        if query.options[option].wanted:
            remember(examples, query, 0)
            return


@jit
def keep_answer(examples: Examples, query: Query, key: int, tolerance: int) -> None:
    for option in range(query.count):
        query.options[option].wanted = abs(query.logits.keys[option] - key) <= tolerance
    keep(examples, query)


@jit
def watch_empire(
    rules: Rules, sandbox: Sandbox, opponent: Opponent, after: World, examples: Examples, player: int
) -> None:
    world, later = sandbox.world, after.players[player]
    if opponent.large:
        take_census(rules, world, opponent.outlook, player)
    for tech in range(rules.tech_count):
        if later.techs[tech] and not world.players[player].techs[tech]:
            world.players[player].techs[tech], world.players[player].researching = True, NONE
    ask_tech(rules, sandbox, opponent, player)
    keep_answer(examples, opponent.query, later.researching, 0)
    ask_government(rules, sandbox, opponent, player)
    keep_answer(examples, opponent.query, later.next_government, 0)
    ask_tax(sandbox, opponent, player)
    keep_answer(examples, opponent.query, later.tax, max(later.max_rate - 50, 0) // 2)
    for city in range(world.status.city_count):
        row = find_city(after, world.cities[city].id)
        if world.cities[city].owner == player and row != NONE:
            finished = after.cities[row].last_built == world.status.turn
            product = after.cities[row].last_product if finished else after.cities[row].product
            forget_product(world.cities[city])
            ask_intent(rules, sandbox, opponent, city)
            keep_answer(examples, opponent.query, intent_of(rules, product), 0)
            world.cities[city].intent = intent_of(rules, product)
            busier = after.cities[row].last_surplus > max(world.cities[city].surplus[Output.SHIELD], 0)
            focus = Output.SHIELD if busier else Output.FOOD
            ask_focus(rules, sandbox, opponent, city)
            keep_answer(examples, opponent.query, focus, 0)
            set_focus(rules, sandbox, city, focus)
            ask_product(rules, sandbox, opponent, city)
            keep_answer(examples, opponent.query, product if finished else NONE, 0)


@jit
def lost_a_unit(world: World, after: World, tile: int) -> bool:
    index = world.tiles[tile].first_unit
    while index != NONE and find_unit(after, world.units[index].id) != NONE:
        index = world.units[index].next_unit
    return index != NONE


@jit
def fitness(rules: Rules, sandbox: Sandbox, after: World, unit: Unit, errand: int, goal: int) -> float:
    """How well an errand explains where a unit ended, and in what health."""
    row, steps = find_unit(after, unit.id), march(rules, sandbox, unit.tile, goal)
    attack = errand == Errand.ASSAULT or errand == Errand.HUNT
    if row == NONE:
        return int(attack and steps * rules.single_move <= max(unit.moves, rules.single_move))
    later = after.units[row]
    left = march(rules, sandbox, later.tile, goal)
    if later.hp < unit.hp or (later.tile == unit.tile and later.moves < unit.moves):
        return int(attack and lost_a_unit(sandbox.world, after, goal) and left <= 2 and steps <= 3)
    if later.tile == unit.tile:
        return int(errand == Errand.STAY)
    return ROAMING if errand == Errand.ROAM else int(left < steps)


@jit
def watch_soldiers(
    rules: Rules, sandbox: Sandbox, opponent: Opponent, after: World, examples: Examples, player: int
) -> None:
    world, query = sandbox.world, opponent.query
    for index in range(world.status.unit_count):
        unit = world.units[index]
        free = unit.owner == player and unit.ship == NONE and has_errands(rules.unit_types[unit.type])
        if free and easy_prey(rules, world, unit) == NONE:
            ask_errand(rules, sandbox, opponent, unit)
            for option in range(query.count):
                key = query.logits.keys[option]
                errand, goal = key >> TILE_BITS, key & (1 << TILE_BITS) - 1
                query.options[option].wanted = fitness(rules, sandbox, after, unit, errand, goal)
            keep(examples, query)


@jit
def add_recruits(rules: Rules, world: World, after: World) -> None:
    """Put the units built between two worlds into the first, where they were built."""
    newest = world.status.next_id
    for index in range(after.status.unit_count):
        unit = after.units[index]
        if unit.id >= newest and unit.home != NONE:
            home = find_city(world, after.cities[unit.home].id)
            if home != NONE and world.cities[home].owner == unit.owner:
                world.status.next_id = unit.id
                create_unit(rules, world, unit.owner, unit.type, world.cities[home].tile, home)


@jit
def recall_last_turn(world: World, last: World) -> None:
    """Where units came from. Some turns lack that and the cities' intents, as a roll-out's first may."""
    if world.status.turn % FORGETFUL == 0:
        for city in range(world.status.city_count):
            world.cities[city].intent = Intent.UNKNOWN
        return
    for index in range(world.status.unit_count):
        row = find_unit(last, world.units[index].id)
        if row != NONE:
            world.units[index].came_from = last.units[row].tile


@jit
def watch(rules: Rules, sandbox: Sandbox, opponent: Opponent, after: World, examples: Examples) -> None:
    """The sandbox holds the world once our orders were carried out, and `after` is our next turn's."""
    world = sandbox.world
    recall_last_turn(world, sandbox.start)
    copy_world(rules, sandbox.start, world)
    forget_paths(sandbox.paths)
    for moving in range(2):
        if moving:
            add_recruits(rules, world, after)
            begin_turn(rules, world)
        for player in range(world.status.player_count):
            if player != world.status.seat and world.players[player].alive:
                survey_enemies(rules, sandbox, opponent, player)
                if moving:
                    watch_soldiers(rules, sandbox, opponent, after, examples, player)
                elif world.players[player].city_count:
                    watch_empire(rules, sandbox, opponent, after, examples, player)
