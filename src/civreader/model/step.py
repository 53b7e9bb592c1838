"""One step of the fast simulator: the seat's orders, the opponent's moves and the change of turn."""

from civreader.jit import jit
from civreader.model.citizens import arrange_all
from civreader.model.fuel import burn_fuel
from civreader.model.obeying import carry_out
from civreader.model.opponent.play import govern, move_civilians, move_soldiers
from civreader.model.opponent.state import Opponent
from civreader.model.rng import rng_for
from civreader.model.sandbox import Sandbox
from civreader.model.sight import look_around
from civreader.model.treaties import make_contact
from civreader.model.turn import begin_turn, end_turn, follow_orders, retire_losers
from civreader.world.orders import Action, Orders
from civreader.world.rules import Rules


@jit
def play_turn(rules: Rules, sandbox: Sandbox, orders: Orders, opponent: Opponent) -> None:
    """Step the sandbox's world from one wait for the seat's orders to the next."""
    world = sandbox.world
    follow_orders(rules, sandbox, orders)
    # The opponent's aircraft stay where they are, so theirs is not counted.
    burn_fuel(rules, world, world.status.seat)
    for player in range(world.status.player_count):
        if player != world.status.seat:
            move_civilians(rules, sandbox, player)
    arrange_all(rules, world)
    for player in range(world.status.player_count):
        if player != world.status.seat and world.players[player].city_count > 0:
            govern(rules, sandbox, opponent, player)
    end_turn(rules, world)
    begin_turn(rules, world)
    for index in range(world.status.unit_count):
        # The engine moves an explorer as soon as it has moves, before the seat's orders.
        if world.units[index].owner == world.status.seat and world.units[index].action == Action.EXPLORE:
            rng_for(world, world.units[index].id)
            carry_out(rules, sandbox, index)
    for player in range(world.status.player_count):
        if player != world.status.seat and world.players[player].unit_count > 0:
            move_soldiers(rules, sandbox, opponent, player)
    if world.status.fair:
        look_around(rules, world, world)
    retire_losers(world)
    make_contact(rules, world)
