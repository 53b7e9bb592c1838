"""The entry points that compiled roll-outs call. The easy AI rolls dice from its first move."""

import os

from civreader.engine import Game
from civreader.engine.access import rollout_functions, run_lua
from civreader.world import Orders, World
from civreader.world.record import address


def roll_out(functions, seed: int, turns: int = 20) -> bytes:
    reset, step = functions
    world, orders = World.new(), Orders.new()
    assert reset(seed, address(world)) == 0
    for _ in range(turns):
        assert step(address(orders), address(world)) == 0
    return world.tobytes()


def test_a_roll_out_follows_its_seed_and_leaves_the_game_alone(advance):
    game = Game.new(seed=1, opponent="easy")
    advance(game, 5)
    expected = advance(game.clone(), 5)
    with rollout_functions(game) as functions:
        first, *others, again = (roll_out(functions, seed) for seed in (1, 2, 3, 1))
    assert first == again
    assert set(others) != {first}
    assert advance(game, 5) == expected


def test_a_roll_out_is_the_game_of_a_clone_with_that_seed():
    game = Game.new(seed=1, opponent="easy")
    clone = game.clone(seed=7)
    for _ in range(20):
        clone.step(Orders.new())
    with rollout_functions(game) as (reset, step):
        world, orders = World.new(), Orders.new()
        reset(7, address(world))
        for _ in range(19):
            step(address(orders), address(world))
        last = World.new()
        step(address(orders), address(last))
    assert last.tobytes() == clone.world().tobytes()


def test_roll_outs_work_in_a_fork():
    with rollout_functions(Game.new(seed=1, opponent="easy")) as functions:
        expected = roll_out(functions, 1)
        if (child := os.fork()) == 0:
            same = False
            try:
                same = [roll_out(functions, 1) for _ in range(2)] == [expected] * 2
            finally:
                os._exit(0 if same else 1)
        assert os.waitpid(child, 0)[1] == 0


def test_after_a_fatal_error_only_a_reset_works():
    game = Game.new(seed=1, opponent="easy")
    run_lua(game, 'function hog() local _ = ("x"):rep(2^30) end signal.connect("turn_begin", "hog")')
    world, orders = World.new(), Orders.new()
    with rollout_functions(game) as (reset, step):
        assert reset(1, address(world)) == 0
        assert [step(address(orders), address(world)) for _ in range(2)] == [1, 1]
        assert reset(1, address(world)) == 0


def test_games_can_be_used_between_roll_outs():
    game, other = Game.new(seed=1), Game.new(seed=2, ruleset="civ2")
    digests = game.digest(), other.digest()
    with rollout_functions(game) as functions:
        expected = roll_out(functions, 1, turns=3)
        for used, digest in zip((game, other), digests, strict=True):
            used.restore(used.snapshot())
            assert roll_out(functions, 1, turns=3) == expected
            assert used.digest() == digest
