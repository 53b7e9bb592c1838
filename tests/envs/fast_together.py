"""Checks the parallel environment on the fast simulator. A test runs this uncompiled."""

from test_parallel import founding

from civreader.envs import parallel_env
from civreader.envs.board import Plane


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


if __name__ == "__main__":
    env = parallel_env(simulator="fast")
    check_that_only_the_second_player_founds_a_city_and_sees_it(env, env.reset(seed=1)[0])
