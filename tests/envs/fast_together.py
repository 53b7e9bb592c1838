"""Checks the parallel environment on the fast simulator. A test runs this uncompiled."""

import copy

from test_parallel import founding

from civreader.envs import parallel_env, together
from civreader.envs.board import Plane
from civreader.model.turn import copy_world, play_turn, prepare
from civreader.world.record import NONE


def check_that_only_the_second_player_founds_a_city_and_sees_it(env, observations):
    actions = {agent: founding(observations[agent]) * (agent == "player_1") for agent in env.agents}
    observations, *_ = env.step(actions)
    first, second = (observation["map"] for observation in observations.values())
    assert (first[Plane.OUR_CITY].sum(), first[Plane.THEIR_CITY].sum(), second[Plane.OUR_CITY].sum()) == (
        0,
        0,
        1,
    )
    assert not ((first[Plane.TERRAIN] >= 0) & (second[Plane.TERRAIN] >= 0)).any()
    return observations


def check_that_a_lone_players_turns_are_the_models(env, observations):
    rules, world = env._simulation.rules, env._simulation.sandbox.world
    units = world.units[: world.status.unit_count]
    units["owner"][units["owner"] == 0], world.players[0].alive = NONE, False
    prepare(rules, world)
    ours, models = (copy.deepcopy(env._simulation).sandbox for _ in range(2))
    for sandbox in (ours, models):
        copy_world(rules, sandbox.start, world)
    space = env.action_space("player_1")
    space.seed(0)
    orders = env._orders(1, space.sample(observations["player_1"]["action_mask"]))
    for _ in range(20):
        together.move(rules, ours, orders)
        together.change_turn(rules, ours.world)
        play_turn(rules, models, orders)
        orders.count = 0
    assert ours.world.cities[0].citizens > 1
    for rows in ("players", "cities", "units", "tiles"):
        for field in world[rows].dtype.names:
            assert (ours.world[rows][field] == models.world[rows][field]).all(), (rows, field)


if __name__ == "__main__":
    env = parallel_env(simulator="fast")
    observations = check_that_only_the_second_player_founds_a_city_and_sees_it(env, env.reset(seed=1)[0])
    check_that_a_lone_players_turns_are_the_models(env, observations)
