import json
import re
from collections import Counter

import gymnasium
import numpy as np
import pytest

import civreader
import civreader.envs
from civreader import Action, Game, InputError, Orders, give
from civreader.actions.decision import Decision, Question
from civreader.actions.questions import ask
from civreader.agents.sight import prepared_view
from civreader.cli import main
from civreader.engine import data_folder
from civreader.engine.access import run_lua, true_rules
from civreader.guide import default_manual
from civreader.manual import words
from civreader.variants.deal import FIRST_HELD_OUT, UNITS, Role, deal, swapped
from civreader.variants.folder import write_files
from civreader.variants.manual import grammar, manual_text
from civreader.variants.ruleset import ruleset_files
from civreader.world.record import NONE


def strengths(rules):
    return {row.name.decode(): (row.attack, row.defence) for row in rules.unit_types[: rules.unit_type_count]}


def test_the_command_writes_the_game_that_the_scenario_plays(tmp_path, capfd):
    command = ["variant", "--seed", "7", "--out", str(tmp_path / "seven"), "--json"]
    assert main(command) == 0 == main(command)
    truth, game = json.loads((tmp_path / "seven/truth.json").read_text()), Game.new("variant", seed=7)
    real, shown = strengths(true_rules(game)), strengths(game.rules())
    secret = [truth["attacker"], truth["defender"], *truth["duds"]]
    assert len(set(secret)) == UNITS and len({shown[name] for name in secret}) == 1
    assert max(secret, key=lambda name: real[name][0]) == truth["attacker"]
    assert max(secret, key=lambda name: real[name][1]) == truth["defender"]
    assert {real[name] for name in truth["duds"]} == {(1, 1)}
    assert strengths(Game.new(seed=7, ruleset=str(tmp_path / "seven")).rules()) == shown
    assert [one.text for one in default_manual(game.ruleset)] == (
        tmp_path / "seven/manual.txt"
    ).read_text().splitlines()
    capfd.readouterr()
    assert main(["variant", "--seed", "8", "--out", str(tmp_path / "seven")]) == 2
    assert "already holds another" in capfd.readouterr().err


def test_an_attacker_may_have_any_place():
    places = Counter([unit.role for unit in deal(seed).units].index(Role.ATTACKER) for seed in range(1200))
    assert len(places) == UNITS and min(places.values()) > 70


def test_held_out_seeds_share_no_name_and_no_pattern_with_the_others():
    names = [
        {
            name
            for seed in range(first, first + 300)
            for unit in deal(seed).units
            for name in (unit.name, unit.tech)
        }
        for first in (0, FIRST_HELD_OUT)
    ]
    assert not names[0] & names[1]
    for symbol, alternatives in grammar(held_out=True).items():
        shared = set(alternatives) & set(grammar(held_out=False)[symbol])
        assert alternatives and (
            not shared
            or not any(map(words, (re.sub(r"\{.*?\}", "", one) for one in shared)))
            or symbol in ("join", "x_claim")
        )


@pytest.mark.parametrize("seed", [3, FIRST_HELD_OUT + 3])
def test_the_controls_have_the_same_names_and_not_the_truth(seed):
    variant = deal(seed)
    true, other, mixed, none = (
        manual_text(variant, kind) for kind in ("true", "swapped", "shuffled", "none")
    )
    assert none == "" and mixed != true and sorted(words(mixed)) == sorted(words(true)) and "{" not in true
    assert all(unit.name in text or unit.tech in text for unit in variant.units for text in (true, other))
    assert swapped(variant).truth()["attacker"] in variant.truth()["duds"]


@pytest.fixture(scope="module")
def twins(tmp_path_factory):
    """Two games that differ only in their roles, 25 turns in, each with every secret tech."""
    games = []
    for variant in (deal(5), swapped(deal(5))):
        folder = tmp_path_factory.mktemp("twin") / "variant"
        write_files(ruleset_files(variant, data_folder()), folder)
        game, script = Game.new("variant", seed=5, ruleset=str(folder)), civreader.agent("scripted")
        for _ in range(25):
            game.step(script.act(game))
        for unit in variant.units:
            run_lua(game, f'find.player(0):give_tech(find.tech_type("{unit.tech}"), 0, false, "script")')
        games.append(game)
    return games


def test_variants_that_differ_only_in_roles_look_the_same(twins):
    def offers(game):
        world, decision = prepared_view(game, "full", 0), Decision.new()
        ask(
            game.rules(), world, decision, Question.BUILD, int(np.argmax(world.cities[:]["owner"] == 0)), NONE
        )
        return decision.candidates[: decision.count].tolist()

    first, second = twins
    assert true_rules(first).tobytes() != true_rules(second).tobytes()
    assert first.rules().tobytes() == second.rules().tobytes()
    assert first.world().tobytes() == second.world().tobytes()
    assert offers(first) == offers(second) and len(offers(first)) > UNITS
    for name in ("linear", "best-unread"):
        agents = [civreader.agent(name, rollouts=32, depth=3) for _ in twins]
        for agent, game in zip(agents, twins, strict=True):
            agent.act(game)
        assert agents[0].choices.tobytes() == agents[1].choices.tobytes()


def test_until_a_fight_shows_otherwise_in_the_engine_and_in_roll_outs(twins):
    name, killed, imagined = deal(5).truth()["attacker"], [], []
    for game in (twin.clone() for twin in twins):
        world = game.world()
        city = next(city for city in world.cities[: world.status.city_count] if city.owner == 1)
        tile = next(
            tile
            for tile in game.rules().map.places[city.tile].neighbours
            if world.tiles[tile].continent > 0 and tile not in world.units[:99]["tile"]
        )
        run_lua(
            game, f'find.player(1):create_unit(find.tile({city.tile}), find.unit_type("Phalanx"), 0, nil, -1)'
        )
        for _ in range(4):
            run_lua(
                game, f'find.player(0):create_unit(find.tile({tile}), find.unit_type("{name}"), 0, nil, -1)'
            )
        agent, orders, world = civreader.agent("linear", rollouts=200, depth=2), Orders.new(), game.world()
        imagined.append(
            Action.ATTACK in agent.act(game).given[:99]["action"]
            and agent.search.pool.batches[0].traces[:]["value"].max()
        )
        for unit in world.units[: world.status.unit_count]:
            if unit.tile == tile:
                give(orders, Action.ATTACK, unit.id, city.tile)
        game.step(orders)
        killed.append(game.world().players[0].units_killed)
    assert killed[0] > killed[1] == 0 and imagined[0] > imagined[1]


def test_each_side_researches_only_its_own_techs(twins):
    game = twins[0]
    secret = np.isin(game.rules().techs[:]["name"], [unit.tech.encode() for unit in deal(5).units])
    ours, theirs = (player.techs[:].astype(bool) for player in game.world().players[:2])
    assert not theirs[secret].any() and ours[~secret].sum() == 2


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"scenario": "variant", "ruleset": "civ2"}, "rules of its own"),
        ({"scenario": "variant", "engine": "3.2"}, "engine 3.0 only"),
        ({"variant_manual": "none"}, "needs a new game of the scenario variant"),
        ({"scenario": "variant", "variant_manual": "false"}, "unknown variant-manual"),
    ],
)
def test_options_that_cannot_go_together_are_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        Game.new(**options)


def test_a_variant_is_played_recorded_and_verified_with_no_cache(tmp_path, capfd, monkeypatch):
    options = ["--scenario", "variant", "--variant-manual", "swapped", "--turns", "3", "--rollouts", "8"]
    assert main(["play", *options, "--seed", "4", "--out", str(tmp_path / "game")]) == 0
    monkeypatch.setattr("civreader.variants.folder.cached_variant", None)
    capfd.readouterr()
    assert main(["replay", str(tmp_path / "game/record.jsonl"), "--verify", "--json"]) == 0
    assert json.loads(capfd.readouterr().out)["verified"]


def test_the_arena_compares_manuals_on_the_same_seeds(tmp_path, capfd):
    options = ["--scenario", "variant", "--variant-manual", "true,none", "--turns", "2", "--jobs", "1"]
    assert main(["arena", "--agents", "scripted", "--games", "1", *options, "--out", str(tmp_path)]) == 0
    lines = [json.loads(line) for line in (tmp_path / "games.jsonl").read_text().splitlines()]
    assert [line["settings"]["variant_manual"] for line in lines] == ["true", "none"]
    assert lines[0]["digest"] == lines[1]["digest"]


@pytest.mark.parametrize("simulator", ["exact", "fast"])
def test_an_environment_has_each_episodes_own_names_and_manual(simulator):
    env = gymnasium.make("civreader/Duel-v0", scenario="variant", simulator=simulator).unwrapped
    for seed in (1, 2):
        env.reset(seed=seed)
        observation, *_ = env.step(np.zeros(env.action_space.shape, int))
        assert observation in env.observation_space
        assert deal(seed).truth()["attacker"] in env.labels.subjects.values()
        assert list(env.sentences) == manual_text(deal(seed), "true").splitlines()
