"""A model of the built-in AI. Its cities and soldiers follow fitted habits; its other units, simple rules."""

from civreader.model.combat import may_attack, win_chance
from civreader.model.dice import dice_for
from civreader.model.habits import Errand
from civreader.model.obeying import carry_out, direct
from civreader.model.outlook import survey_enemies
from civreader.model.rival_empire import answer, run_city, run_empire
from civreader.model.rival_soldiers import TILE_BITS, ask_errand, holds_city_alone
from civreader.model.sandbox import Sandbox
from civreader.model.tiles import best_site
from civreader.world.jit import jit
from civreader.world.orders import Action
from civreader.world.record import NONE
from civreader.world.rules import Rules, UnitType
from civreader.world.state import Unit, World


@jit
def has_errands(kind: UnitType) -> bool:
    return (kind.fights or kind.explores) and not (kind.sails or kind.flies or kind.works)


@jit
def run_soldier(rules: Rules, sandbox: Sandbox, unit: Unit) -> None:
    if holds_city_alone(rules, sandbox, unit):
        direct(unit, Action.FORTIFY, unit.tile)
        return
    ask_errand(rules, sandbox, unit)
    key = answer(sandbox)
    errand, tile = key >> TILE_BITS, key & (1 << TILE_BITS) - 1
    if errand == Errand.ASSAULT or errand == Errand.HUNT:
        direct(unit, Action.ATTACK, tile)
    else:
        direct(unit, Action.EXPLORE if errand == Errand.ROAM else Action.FORTIFY, tile)


@jit
def run_warship(rules: Rules, world: World, unit: Unit) -> None:
    for tile in rules.map.places[unit.tile].neighbours:
        if (
            tile != NONE
            and may_attack(rules, world, unit, tile)
            and win_chance(rules, world, unit, tile, unit.moves) > 0.5
        ):
            direct(unit, Action.ATTACK, tile)


@jit
def run_civilian(rules: Rules, world: World, unit: Unit) -> None:
    kind = rules.unit_types[unit.type]
    site = best_site(rules, world, unit.owner, unit.tile, 3) if kind.founds else NONE
    if site != NONE:
        direct(unit, Action.FOUND, site)
    elif kind.works:
        direct(unit, Action.AUTO_SETTLE, NONE)


@jit
def move_units(rules: Rules, sandbox: Sandbox, player: int) -> None:
    """A player's moves, at the start of a turn."""
    world = sandbox.world
    survey_enemies(rules, world, sandbox.outlook, player)
    for index in range(world.status.unit_count):
        unit = world.units[index]
        if unit.owner != player:
            continue
        kind = rules.unit_types[unit.type]
        dice_for(world, unit.id)
        if unit.ship != NONE or kind.flies:
            unit.action = Action.IDLE
        elif has_errands(kind):
            run_soldier(rules, sandbox, unit)
        elif kind.fights and kind.sails:
            run_warship(rules, world, unit)
        elif unit.action == Action.IDLE:
            run_civilian(rules, world, unit)
        unit.moved = False
        cities = world.players[player].city_count
        if unit.action != Action.IDLE:
            carry_out(rules, sandbox, index)
        if world.players[player].city_count != cities:
            survey_enemies(rules, world, sandbox.outlook, player)


@jit
def govern(rules: Rules, sandbox: Sandbox, player: int) -> None:
    """A player's choices for its empire and its cities, at the end of a turn."""
    world = sandbox.world
    survey_enemies(rules, world, sandbox.outlook, player)
    dice_for(world, -1 - player)
    run_empire(rules, sandbox, player)
    for city in range(world.status.city_count):
        if world.cities[city].owner == player:
            dice_for(world, (2 << 20) + world.cities[city].tile)
            run_city(rules, sandbox, city)
