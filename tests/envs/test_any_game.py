import json
import runpy
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import civreader.envs  # noqa: F401
from civreader import Action, Game, InputError
from civreader.cli import main
from civreader.engine.access import run_lua
from civreader.envs.board import Plane

NAME = "civreader/Game-v0"
both = pytest.mark.parametrize("simulator", ["exact", "fast"])


def saved(tmp_path, code):
    game = Game.new(seed=3)
    run_lua(game, f"local us, them = find.player(0), find.player(1) {code}")
    game.save(tmp_path / "game.sav")
    return tmp_path / "game.sav", game


def test_it_passes_gymnasiums_check_and_shows_a_duel_as_duel_v0_does():
    env = gymnasium.make(NAME, simulator="fast", seed=4).unwrapped
    (ours, info), (duel, _) = env.reset(), gymnasium.make("civreader/Duel-v0", simulator="fast").reset(seed=4)
    assert (env.action_masks() == ours["action_mask"].ravel()).all() and "Settlers" in env.describe(
        ours, 3, 1
    )
    assert data_equivalence(ours | {"choice_labels": ours["choice_labels"].view(np.uint8)}, duel)
    assert info["seed"] == 4 != env.reset()[1]["seed"]
    check_env(env, skip_render_check=True)


@pytest.mark.parametrize(
    "options",
    [
        {"scenario": "standard", "ruleset": "civ2civ3", "players": 3, "map_size": 1, "set": {"gold": 77}},
        {"scenario": "variant", "set": {"gold": 77}},
    ],
)
def test_it_takes_the_options_of_a_new_game(options):
    env = gymnasium.make(NAME, simulator="fast", **options)
    observation, _ = env.reset(seed=5)
    shape = Game.new(seed=5, **options).rules().map
    assert observation["map"].shape[1:] == (shape.height, shape.width) and observation["empire"][1] == 77
    for _ in range(5):
        observation, *_ = env.step(env.action_space.sample(observation["action_mask"]))
        assert observation in env.observation_space


@both
def test_a_save_is_played_from_the_seat_named(simulator, tmp_path):
    save, game = saved(tmp_path, "them:change_gold(900)")
    rival = game.world().players[1]
    env = gymnasium.make(NAME, load=save, player=rival.name.decode(), simulator=simulator)
    env.reset(seed=1)
    observation, *_ = env.step(np.zeros(96, int))
    assert observation["empire"][1] >= 900
    assert observation["map"][Plane.OUR_UNITS].sum() == observation["empire"][-1] > 0


@pytest.mark.parametrize("options", [{"load": 3}, {"load": "none.sav"}, {"seed": -1}, {"scenario": "x"}])
def test_bad_options(options):
    with pytest.raises(InputError):
        gymnasium.make(NAME, **options)


@pytest.mark.parametrize("masked", [False, True])
def test_stable_baselines_learns_on_it_as_it_is(masked):
    from sb3_contrib import MaskablePPO
    from stable_baselines3 import PPO

    env = gymnasium.make(NAME, simulator="fast", turns=6)
    small = {"n_steps": 8, "batch_size": 8, "n_epochs": 1, "policy_kwargs": {"net_arch": [4]}}
    model = (MaskablePPO if masked else PPO)("MultiInputPolicy", env, seed=0, device="cpu", **small)
    before = model.policy.action_net.weight.detach().clone()
    model.learn(8)
    assert not model.policy.action_net.weight.equal(before)
    buffer = model.rollout_buffer
    masks, actions = buffer.observations["action_mask"].reshape(8, 96, 32), buffer.actions.reshape(8, 96, 1)
    assert np.take_along_axis(masks, actions.astype(int), 2).all() == masked


@pytest.mark.parametrize("options", [{}, {"simulator": "fast", "vectorization_mode": "sync"}])
def test_masked_sampling_in_gymnasiums_vectors(options):
    envs = gymnasium.make_vec(NAME, 2, **options)
    observations, _ = envs.reset(seed=1)
    actions = envs.action_space.sample(observations["action_mask"])
    assert actions.any() and np.take_along_axis(observations["action_mask"], actions[..., None], 2).all()
    assert envs.step(actions)[0] in envs.observation_space


@pytest.mark.parametrize("scenario", ["duel", "variant"])
def test_the_native_vector_plays_as_single_environments_do(scenario):
    options = {"simulator": "fast", "turns": 60, "scenario": scenario}
    native = gymnasium.make_vec(NAME, 3, maps=3, threads=2, **options)
    plain = gymnasium.make_vec(NAME, 3, "sync", **options)
    ours, theirs = native.reset(seed=7), plain.reset(seed=7)
    native.action_space.seed(0)
    while True:
        assert data_equivalence(ours[:-1], theirs[:-1])
        assert {key: list(value) for key, value in ours[-1].items()} == {
            k: list(v) for k, v in theirs[-1].items()
        }
        if len(ours) == 5 and (ours[2] | ours[3]).any():
            break
        actions = native.action_space.sample(ours[0]["action_mask"])
        ours, theirs = native.step(actions), plain.step(actions)
    assert ours[0]["empire"][0, 0] > 30


def test_native_episodes_restart_on_the_maps_drawn_whatever_the_threads():
    runs = []
    for threads in (1, 3):
        envs = gymnasium.make_vec(NAME, 40, simulator="fast", maps=2, threads=threads)
        first, _ = envs.reset(seed=1, options={"turns": 2})
        runs.append([envs.step(np.ones((40, 96), int)) for _ in range(5)])
        envs.close()
    assert data_equivalence(*([step[:4] for step in run] for run in runs))
    assert [step[3].all() for step in runs[0]] == [False, True, False, False, True]
    again, *_, infos = runs[0][2]
    assert set(infos["seed"]) == {1, 2}
    assert data_equivalence(again, {key: array[infos["seed"] - 1] for key, array in first.items()})


@pytest.mark.parametrize(("loser", "reward", "outcome"), [("them", 1, "win"), ("us", -1, "loss")])
def test_a_native_episode_ends_in_a_conquest(tmp_path, loser, reward, outcome):
    kill = f"""local all = {{}} for unit in {loser}:units_iterate() do all[#all + 1] = unit end
        for _, unit in ipairs(all) do unit:kill("editor", nil) end"""
    envs = gymnasium.make_vec(NAME, 2, simulator="fast", maps=1, load=saved(tmp_path, kill)[0])
    with pytest.raises(InputError, match="call reset"):
        envs.step(np.zeros((2, 96), int))
    envs.reset(seed=0)
    with pytest.raises(InputError, match="each of 2"):
        envs.step(np.zeros(96, int))
    _, rewards, terminated, truncated, infos = envs.step(np.zeros((2, 96), int))
    assert (rewards == reward).all() and terminated.all() and not truncated.any()
    assert (infos["outcome"] == outcome).all()


def test_demonstrations_open_in_minari_and_replay_in_the_environment(tmp_path, capsys):
    import minari

    command = [
        "demonstrations",
        "--agent",
        "scripted",
        "--games",
        "2",
        "--turns",
        "20",
        "--out",
        str(tmp_path),
    ]
    assert main([*command, "--first-seed", "4", "--json"]) == 0
    games = json.loads(capsys.readouterr().out)
    assert [game["seed"] for game in games] == [4, 5]
    assert all(game["dropped"] < game["exact"] / 10 for game in games) and games[0]["moved"] > 0
    dataset = minari.MinariDataset(tmp_path / "data")
    assert (dataset.total_episodes, dataset.total_steps) == (2, 40)
    env, episode = dataset.recover_environment(), dataset[0]
    observation, _ = env.reset(seed=4)
    for step, action in enumerate(episode.actions):
        assert data_equivalence(
            observation, {key: array[step] for key, array in episode.observations.items()}
        )
        observation, *_ = env.step(action)
    assert observation["empire"][-2] >= 2 and episode.truncations[-1]
    for again in (command, ["demonstrations", "--agent", "builtin", "--out", str(tmp_path / "other")]):
        assert main(again) == 2
    assert minari.MinariDataset(tmp_path / "data").total_episodes == 2


def test_what_best_orders_beyond_the_menu_is_counted_and_stood_in_for(tmp_path, capsys):
    import minari

    told = ["--instruct", "Build Workers", "--instruct", "Set luxury to 10%", "--set", "sciencebox=10"]
    flags = ["--rollouts", "1", "--games", "1", "--turns", "30", "--out", str(tmp_path), "--json"]
    assert main(["demonstrations", *told, *flags]) == 0
    (game,) = json.loads(capsys.readouterr().out)
    assert game["exact"] > game["moved"] > game["dropped"]
    episode = minari.MinariDataset(tmp_path / "data")[0]
    played = np.take_along_axis(episode.observations["choices"][:-1, ..., 0], episode.actions[..., None], 2)
    assert Action.AUTO_SETTLE in played and Action.RATES in played


def test_the_example_learns_from_demonstrations_and_plays(tmp_path, capsys):
    import minari

    assert (
        main(
            ["demonstrations", "--agent", "scripted", "--games", "1", "--turns", "30", "--out", str(tmp_path)]
        )
        == 0
    )
    example = runpy.run_path(str(Path(__file__).parents[2] / "examples/imitate.py"))
    policy, episode = example["main"](tmp_path, 1), minari.MinariDataset(tmp_path / "data")[0]
    assert "of 1 (95%" in capsys.readouterr().out
    rows, *inputs = example["features"]({key: array[20] for key, array in episode.observations.items()})
    chances = policy(*inputs).log_softmax(1).detach().numpy()[np.arange(len(rows)), episode.actions[20][rows]]
    assert chances.mean() > -np.log(inputs[-1].sum(axis=1)).mean() + 0.2
