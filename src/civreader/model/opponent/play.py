"""The opponent's turn. Its cities and soldiers follow the fitted network; its other units, simple rules."""

from civreader.jit import jit
from civreader.model.obeying import carry_out, direct
from civreader.model.opponent.empire import answer, run_city, run_empire
from civreader.model.opponent.features import Errand
from civreader.model.opponent.soldiers import TILE_BITS, ask_errand, easy_prey, holds_city_alone
from civreader.model.opponent.state import Opponent
from civreader.model.opponent.survey import survey_enemies, take_census
from civreader.model.rng import rng_for
from civreader.model.sandbox import Sandbox
from civreader.model.tiles import best_site
from civreader.world.orders import Action
from civreader.world.record import NONE
from civreader.world.rules import Rules, UnitType
from civreader.world.state import Unit, World


@jit
def is_civilian(kind: UnitType) -> bool:
    return kind.works or kind.founds


@jit
def has_errands(kind: UnitType) -> bool:
    return (kind.fights or kind.explores) and not (kind.sails or kind.flies or is_civilian(kind))


@jit
def direct_soldier(rules: Rules, sandbox: Sandbox, opponent: Opponent, unit: Unit) -> None:
    if holds_city_alone(rules, sandbox, opponent, unit):
        direct(unit, Action.FORTIFY, unit.tile)
        return
    ask_errand(rules, sandbox, opponent, unit)
    key = answer(sandbox, opponent)
    errand, tile = key >> TILE_BITS, key & (1 << TILE_BITS) - 1
    if errand == Errand.ASSAULT or errand == Errand.HUNT:
        direct(unit, Action.ATTACK, tile)
    else:
        direct(unit, Action.EXPLORE if errand == Errand.ROAM else Action.FORTIFY, tile)


@jit
def strike(rules: Rules, sandbox: Sandbox, index: int) -> None:
    """Attack easy prey, for as long as there is some."""
    unit = sandbox.world.units[index]
    while unit.owner != NONE and unit.moves > 0:
        moves, prey = unit.moves, easy_prey(rules, sandbox.world, unit)
        if prey != NONE:
            direct(unit, Action.ATTACK, prey)
            carry_out(rules, sandbox, index)
        if unit.moves >= moves:
            return


@jit
def run_civilian(rules: Rules, world: World, unit: Unit) -> None:
    kind = rules.unit_types[unit.type]
    site = best_site(rules, world, unit.owner, unit.tile, 3) if kind.founds else NONE
    if site != NONE:
        direct(unit, Action.FOUND, site)
    elif kind.works:
        direct(unit, Action.AUTO_SETTLE, NONE)


@jit
def move_civilians(rules: Rules, sandbox: Sandbox, player: int) -> None:
    """A player's settlers and workers move at the end of a turn."""
    world = sandbox.world
    for index in range(world.status.unit_count):
        unit = world.units[index]
        if unit.owner == player and unit.ship == NONE and is_civilian(rules.unit_types[unit.type]):
            rng_for(world, unit.id)
            if unit.action == Action.IDLE:
                run_civilian(rules, world, unit)
            unit.moved = False
            carry_out(rules, sandbox, index)


@jit
def move_soldiers(rules: Rules, sandbox: Sandbox, opponent: Opponent, player: int) -> None:
    """The rest of its units move at the start of one."""
    world = sandbox.world
    survey_enemies(rules, sandbox, opponent, player)
    for index in range(world.status.unit_count):
        unit = world.units[index]
        kind = rules.unit_types[unit.type]
        if unit.owner != player or is_civilian(kind):
            continue
        rng_for(world, unit.id)
        start, cities = unit.tile, world.players[player].city_count
        if unit.ship == NONE and not kind.flies:
            strike(rules, sandbox, index)
            if has_errands(kind) and unit.owner != NONE and unit.moves > 0:
                if world.players[player].city_count != cities:
                    # The post of the city that it has just taken holds what an earlier roll-out left there.
                    survey_enemies(rules, sandbox, opponent, player)
                direct_soldier(rules, sandbox, opponent, unit)
                unit.moved = False
                carry_out(rules, sandbox, index)
                strike(rules, sandbox, index)
        unit.came_from = start
        if world.players[player].city_count != cities:
            survey_enemies(rules, sandbox, opponent, player)


@jit
def govern(rules: Rules, sandbox: Sandbox, opponent: Opponent, player: int) -> None:
    """A player's choices for its empire and its cities, at the end of a turn."""
    world = sandbox.world
    survey_enemies(rules, sandbox, opponent, player)
    if opponent.large:
        take_census(rules, world, opponent.outlook, player)
    rng_for(world, -1 - player)
    run_empire(rules, sandbox, opponent, player)
    for city in range(world.status.city_count):
        if world.cities[city].owner == player:
            rng_for(world, (2 << 20) + world.cities[city].tile)
            run_city(rules, sandbox, opponent, city)
