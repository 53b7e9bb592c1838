"""The fast simulator's turn when no player is the built-in AI: `model/turn.py` without its opponent."""

from civreader.model.citizens import arrange_all
from civreader.model.dice import dice_for
from civreader.model.economy import city_turn
from civreader.model.government import update_government
from civreader.model.obeying import carry_out, obey
from civreader.model.research import choose_research, finish_research, random_tech
from civreader.model.sandbox import Sandbox
from civreader.model.turn import retire_losers
from civreader.model.units import heal, move_rate
from civreader.model.work import job_of, work
from civreader.world.jit import jit
from civreader.world.orders import Action, Orders
from civreader.world.record import NONE
from civreader.world.rules import Rules
from civreader.world.state import World


@jit
def move(rules: Rules, sandbox: Sandbox, orders: Orders) -> None:
    """The orders of the world's seat take effect, and its units move."""
    world = sandbox.world
    for index in range(orders.count):
        obey(rules, world, orders.given[index])
    for index in range(world.status.unit_count):
        if world.units[index].owner == world.status.seat and world.units[index].action != Action.IDLE:
            dice_for(world, world.units[index].id)
            carry_out(rules, sandbox, index)


@jit
def end_turn(rules: Rules, world: World) -> None:
    for player in range(world.status.player_count):
        dice_for(world, -1 - player)
        if world.players[player].alive and world.players[player].researching == NONE:
            choose_research(rules, world, player, random_tech(rules, world, player, NONE))
        world.players[player].free_switch = False
    arrange_all(rules, world)
    for city in range(world.status.city_count):
        if world.cities[city].owner != NONE:
            dice_for(world, (1 << 20) + world.cities[city].tile)
            city_turn(rules, world, city)
    for player in range(world.status.player_count):
        if world.players[player].alive:
            world.players[player].bulbs -= world.players[player].tech_upkeep
            finish_research(rules, world, player)


@jit
def change_turn(rules: Rules, world: World) -> None:
    """From the last seat's move to the next turn's first."""
    end_turn(rules, world)
    world.status.turn += 1
    for index in range(world.status.unit_count):
        unit = world.units[index]
        if unit.owner != NONE:
            heal(rules, world, unit)
            if job_of(unit) != NONE:
                work(rules, world, unit)
            elif unit.action == Action.FORTIFY and unit.tile == unit.target and unit.moves > 0:
                unit.fortified = rules.unit_types[unit.type].fortifies
            unit.moves = move_rate(rules, world, unit)
    for player in range(world.status.player_count):
        update_government(rules, world, player)
    retire_losers(world)
