"""Plays the same orders in the engine and in the fast simulator."""

from civreader import Orders, give
from civreader.measure.games import prepared
from civreader.model.opponent.features import new_opponent
from civreader.model.rng import seed_rng
from civreader.model.sandbox import Sandbox
from civreader.model.step import play_turn
from civreader.model.turn import copy_world


def imagine(game, seed=0):
    sandbox, rules = Sandbox.new(), game.rules()
    for world in (sandbox.start, sandbox.world):
        copy_world(rules, world, prepared(game))
    seed_rng(sandbox.world, seed)
    return sandbox


def both(game, *turns):
    """The worlds of the engine and of the model after the same orders, a list for each turn."""
    sandbox, opponent = imagine(game), new_opponent(game.rules())
    for given in turns:
        orders = Orders.new()
        for order in given:
            give(orders, *order)
        play_turn(game.rules(), sandbox, orders, opponent)
        game.step(orders)
    return game.world(), sandbox.world


def unit(world, id):
    return next(row for row in world.units[: world.status.unit_count] if row.id == id)
