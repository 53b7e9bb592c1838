import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from pettingzoo.test import parallel_api_test, parallel_seed_test

from civreader import Action, InputError
from civreader.engine.access import run_lua
from civreader.envs import parallel_env
from civreader.envs.board import Plane


def founding(observation):
    """Every settler that can founds a city where it stands."""
    here = (observation["choices"][..., 2:] == observation["actors"][:, None, 2:4]).all(axis=-1)
    return (here & (observation["choices"][..., 0] == Action.FOUND)).argmax(axis=1)


@pytest.mark.filterwarnings("error", "ignore:reset does not use the option 'options'")
def test_pettingzoos_checkers_pass():
    parallel_api_test(parallel_env(3, turns=8))
    parallel_seed_test(lambda: parallel_env(turns=8))


def test_each_player_gives_its_own_orders_and_no_ai_plays_for_it():
    env = parallel_env(3, render_mode="rgb_array")
    observations, _ = env.reset(seed=1)
    assert len({observation["map"].tobytes() for observation in observations.values()}) == 3
    actions = {agent: founding(observations[agent]) * (agent == "player_1") for agent in env.agents}
    twin, step = env.clone(), env.step(actions)
    assert data_equivalence(step, twin.step(actions), exact=True)
    assert [each["map"][Plane.OUR_CITY].sum() for each in step[0].values()] == [0, 1, 0]
    before, after = (each["player_2"]["map"][Plane.OUR_UNITS] for each in (observations, step[0]))
    assert (before == after).all()
    assert env.render().shape == (12 * before.shape[0], 3 * 12 * before.shape[1], 3)


def test_players_leave_as_they_are_conquered_and_the_last_wins():
    env = parallel_env(3)
    env.reset(seed=1)
    results = []
    for victim in (0, 2):
        run_lua(
            env._simulation.game,
            f"""local all = {{}}
            for unit in find.player({victim}):units_iterate() do all[#all + 1] = unit end
            for _, unit in ipairs(all) do unit:kill("editor", nil) end""",
        )
        _, rewards, terminated, *_ = env.step(dict.fromkeys(env.agents, np.zeros(96, int)))
        results.append((rewards, list(terminated.values()), env.agents))
    assert results == [
        ({"player_0": -1, "player_1": 0, "player_2": 0}, [True, False, False], ["player_1", "player_2"]),
        ({"player_1": 1, "player_2": -1}, [True, True], []),
    ]


def test_bad_input_is_refused():
    for options in ({"players": 1}, {"players": 9}, {"opponent": "hard"}, {"render_mode": "human"}):
        with pytest.raises(InputError):
            parallel_env(**options)
    env = parallel_env()
    observations, _ = env.reset(seed=0)
    with pytest.raises(InputError, match="no action for player_1"):
        env.step({"player_0": founding(observations["player_0"])})


def test_several_players_on_the_fast_simulator():
    """Uncompiled, since compiling the model once more would take longer than all the other tests here."""
    script = Path(__file__).with_name("fast_together.py")
    done = subprocess.run(
        [sys.executable, script], env=os.environ | {"NUMBA_DISABLE_JIT": "1"}, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
