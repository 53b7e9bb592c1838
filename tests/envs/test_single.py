import copy
import gc
import os
import weakref

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import civreader.envs  # noqa: F401
from civreader import Action, Game, InputError
from civreader.actions.decision import Question
from civreader.engine.access import changing, run_lua
from civreader.envs.board import Plane
from civreader.envs.menu import COLUMNS, ROWS
from civreader.envs.picture import TILE

NAME = "civreader/Duel-v0"
NOTHING = np.zeros(ROWS, int)
both = pytest.mark.parametrize("simulator", ["exact", "fast"])


def make(**options):
    return gymnasium.make(NAME, **options).unwrapped


def play(env, observation, turns, seed=0):
    """Each step's results under seeded random play."""
    env.action_space.seed(seed)
    steps = []
    for _ in range(turns):
        steps.append(env.step(env.action_space.sample(observation["action_mask"])))
        observation = steps[-1][0]
    return steps


def staged(env, monkeypatch, code):
    """Resets to a game that a script has changed."""
    game = Game.new(seed=3)
    run_lua(game, f"local us, them = find.player(0), find.player(1) {code}")
    monkeypatch.setattr(env, "_new_game", lambda seed: game)
    return env.reset(seed=3)[0]


@both
@pytest.mark.filterwarnings("error")
def test_gymnasiums_checker_passes(simulator):
    check_env(make(simulator=simulator, render_mode="rgb_array"))


@both
def test_a_seed_reproduces_a_game_and_the_games_after_it(simulator):
    env = make(simulator=simulator)
    runs = [(play(env, env.reset(seed=seed)[0], 8), env.reset()) for seed in (5, 5, 2**40)]
    assert data_equivalence(runs[0], runs[1], exact=True)
    assert not data_equivalence(runs[0][0], runs[2][0])
    assert runs[0][1][1]["seed"] != 5


def test_an_episode_is_the_real_game_and_the_engine_accepts_every_unmasked_choice():
    env, game = make(), Game.new(seed=4)
    observation, _ = env.reset(seed=4)
    env.action_space.seed(0)
    for _ in range(25):
        for row, column in zip(*observation["action_mask"][:, 1:].nonzero(), strict=True):
            if game.turn % 8 == 0:
                orders = env._orders(0, (np.arange(ROWS) == row) * (column + 1))
                with changing(game.clone()) as engine:
                    engine.call("cr_apply_orders", np.frombuffer(orders, np.uint8).ctypes.data)
                assert (orders.count, orders.refused) == (1, 0), env.describe(observation, row, column + 1)
        action = env.action_space.sample(observation["action_mask"])
        game.step(env._orders(0, action))
        observation, *_, info = env.step(action)
    assert env._simulation.game.digest() == game.digest()
    assert (info["score"], info["opponent_score"]) == game.scores


@both
def test_a_choice_does_what_it_says_and_a_masked_one_does_nothing(simulator):
    env = make(simulator=simulator)
    start, _ = env.reset(seed=1)
    here = (start["choices"][..., 2:] == start["actors"][:, None, 2:4]).all(axis=-1)
    (row, column), *_ = np.argwhere(here & (start["choices"][..., 0] == Action.FOUND))
    assert env.describe(start, row, column).startswith("Settlers")
    assert "build city" in env.describe(start, row, column)
    masked, idle = env.clone().step(NOTHING + COLUMNS - 1), env.clone().step(NOTHING)
    assert data_equivalence(masked, idle, exact=True)
    assert not idle[0]["map"][Plane.OUR_CITY].any()
    after, *_, info = env.step((np.arange(ROWS) == row) * column)
    x, y = start["actors"][row, 2:4]
    assert after["map"][Plane.OUR_CITY, y, x] == 1
    assert info["score"] == idle[4]["score"] + 1


@both
def test_clones_and_observations_are_independent(simulator):
    env = make(simulator=simulator)
    start = play(env, env.reset(seed=2)[0], 3)[-1][0]
    kept, twin, copied = copy.deepcopy(start), env.clone(), copy.deepcopy(env)
    steps = play(env, start, 20)
    assert data_equivalence(start, kept, exact=True)
    assert all(step[0] in env.observation_space for step in steps)
    assert data_equivalence(steps, play(twin, start, 20), exact=True)
    assert data_equivalence(steps[:2], play(copied, start, 2), exact=True)


@both
def test_a_clone_with_a_seed_has_new_dice(simulator):
    env = make(simulator=simulator)
    start, _ = env.reset(seed=2)
    first, again, other = (play(env.clone(seed), start, 40) for seed in (0, 0, 1))
    assert data_equivalence(first, again, exact=True)
    assert not data_equivalence(first, other)


@both
def test_what_lies_in_the_fog_does_not_change_an_observation(simulator, monkeypatch):
    env = make(simulator=simulator)
    plain = staged(env, monkeypatch, "")
    built_up = """local tile = them:units_iterate()().tile
        them:create_city(tile, "") them:create_unit(tile, find.unit_type("Legion"), 0, nil, -1)"""
    assert data_equivalence(plain, staged(env, monkeypatch, built_up), exact=True)
    known = Game.new(seed=3).world().tiles[: plain["map"][0].size]["known"]
    assert ((plain["map"][Plane.TERRAIN].ravel() >= 0) == known).all()
    assert 0 < known.sum() < 60


def test_fog_on_the_fast_simulator_is_the_engines(monkeypatch):
    neighbours = """local home = us:units_iterate()().tile
        us:create_city(home, "") local placed = 0
        for tile in home:square_iterate(3) do
            if tile.terrain:class_name() == "Land" and home:sq_distance(tile) > 3 then
                them:create_unit(tile, find.unit_type("Warriors"), 0, nil, -1)
            end
        end"""
    exact, fast = (staged(make(simulator=name), monkeypatch, neighbours) for name in ("exact", "fast"))
    assert exact["map"][Plane.THEIR_UNITS].any()
    for plane in (Plane.SEEN, Plane.TERRAIN, Plane.THEIR_UNITS, Plane.OUR_UNITS, Plane.OUR_CITY):
        assert (exact["map"][plane] == fast["map"][plane]).all(), plane


@both
def test_land_that_is_left_behind_is_remembered_and_its_units_are_not(simulator):
    env = make(simulator=simulator)
    maps = np.array([step[0]["map"] for step in play(env, env.reset(seed=1)[0], 30)])
    known, seen = maps[:, Plane.TERRAIN] >= 0, maps[:, Plane.SEEN] == 1
    assert (known[1:] >= known[:-1]).all()
    assert (known[-1] > seen[-1]).any()
    assert not maps[:, Plane.THEIR_UNITS][~seen].any()


@both
@pytest.mark.parametrize(("victim", "reward", "outcome"), [("them", 1, "win"), ("us", -1, "loss")])
def test_conquest_terminates(simulator, monkeypatch, victim, reward, outcome):
    env = make(simulator=simulator, turns=1)
    staged(
        env,
        monkeypatch,
        f"""local all = {{}}
        for unit in {victim}:units_iterate() do all[#all + 1] = unit end
        for _, unit in ipairs(all) do unit:kill("editor", nil) end""",
    )
    observation, *rest, info = env.step(NOTHING)
    assert (*rest, info["outcome"]) == (reward, True, False, outcome)
    assert observation in env.observation_space


def test_the_turn_limit_truncates():
    env = make(turns=3)
    steps = play(env, env.reset(seed=1)[0], 3)
    assert [step[1:4] for step in steps] == [(0, False, False), (0, False, False), (0, False, True)]
    with pytest.raises(InputError, match="call reset"):
        env.step(NOTHING)


def test_actors_beyond_the_rows_take_turns(monkeypatch):
    env = make()
    crowd = """local tile = us:units_iterate()().tile
        for _ = 1, 120 do us:create_unit(tile, find.unit_type("Warriors"), 0, nil, -1) end"""
    observation, asked = staged(env, monkeypatch, crowd), set()
    for _ in range(2):
        assert (observation["actors"][:, 0] >= 0).all()
        asked |= set(env._offers[0].orders[observation["actors"][:, 0] == Question.UNIT, 1, 1])
        observation = env.step(NOTHING)[0]
    assert len(asked) == 125


def test_the_picture_shows_what_is_known():
    env = make(render_mode="rgb_array")
    planes = env.reset(seed=1)[0]["map"]
    centres = env.render()[TILE // 2 :: TILE, TILE // 2 :: TILE]
    assert (centres.any(axis=-1) == (planes[Plane.TERRAIN] >= 0)).all()
    assert (centres[planes[Plane.OUR_UNITS] > 0] == (40, 110, 255)).all()


def test_the_manual_is_freecivs_or_the_one_given(tmp_path):
    assert any("Settlers" in sentence for sentence in make().sentences)
    (tmp_path / "manual.txt").write_text("Build cities on rivers.\nAttack with Legions.\n")
    assert make(manual=tmp_path / "manual.txt").sentences == (
        "Build cities on rivers.",
        "Attack with Legions.",
    )


@pytest.mark.filterwarnings("ignore:.*fork")
def test_sync_and_async_vectors_play_the_same_games_across_a_reset():
    runs = []
    for mode in ("sync", "async"):
        envs = gymnasium.make_vec(NAME, 2, mode, turns=2)
        envs.action_space.seed(0)
        runs.append([envs.reset(seed=7), *(envs.step(envs.action_space.sample() % 3) for _ in range(4))])
        envs.close()
    assert data_equivalence(*runs, exact=True)
    assert [list(step[0]["empire"][:, 0]) for step in runs[0]] == [[turn] * 2 for turn in (1, 2, 3, 1, 2)]


@both
def test_a_reset_frees_the_game_before(simulator):
    env = make(simulator=simulator)
    env.reset(seed=0)
    before, files = weakref.ref(env._simulation), len(os.listdir("/proc/self/fd"))  # noqa: PTH208
    gc.disable()
    try:
        env.reset()
        assert before() is None
    finally:
        gc.enable()
    assert len(os.listdir("/proc/self/fd")) <= files  # noqa: PTH208


@pytest.mark.parametrize(
    "options",
    [
        {"simulator": "quick"},
        {"turns": -1},
        {"ruleset": "civ9"},
        {"manual": "/no/such/manual"},
        {"manual": 5},
    ],
)
def test_bad_options_are_refused(options):
    with pytest.raises(InputError):
        make(**options)


def test_bad_actions_are_refused():
    env = make()
    with pytest.raises(InputError, match="call reset"):
        env.step(NOTHING)
    env.reset(seed=0)
    for action in (0, None, NOTHING[1:], NOTHING - 1, NOTHING + COLUMNS, NOTHING + 0.5, [[0], [0, 1]]):
        with pytest.raises(InputError, match="an action is 96 whole numbers"):
            env.step(action)


def test_reset_takes_options_and_warns_of_unknown_ones():
    env = make(turns=5)
    with pytest.warns(UserWarning, match="'turn'.*turns, opponent"):
        observation, _ = env.reset(seed=1, options={"turns": 2, "turn": 3})
    assert [truncated for _, _, _, truncated, _ in play(env, observation, 2)] == [False, True]
    with pytest.raises(InputError, match="unknown opponent"):
        env.reset(options={"opponent": "nonesuch"})
