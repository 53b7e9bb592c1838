"""The fast simulator, with the real engine as the oracle."""

import re

import numpy as np
import pytest
from model_kit import both, imagine, unit

import civreader
from civreader import Action, Game, Orders, give
from civreader.actions.questions import ask, question_at, question_count
from civreader.agents.random import Random
from civreader.engine.game import start_game
from civreader.measure.fidelity import fidelity
from civreader.measure.games import prepared
from civreader.model.gaps import mention_once, warn_of_gaps
from civreader.model.opponent.features import new_opponent
from civreader.model.rng import seed_rng
from civreader.model.step import play_turn
from civreader.model.turn import copy_world
from civreader.settings import GameSettings
from civreader.world.record import NONE


@pytest.fixture
def stage_engine(engine):
    return engine


def check_agreement(settings, least):
    rules = fidelity(settings, [5, 6], plans=0, samples=1)["rules"]
    assert rules["city turns"]["cases"] > 80
    assert rules["city turns"]["agree"] >= least
    for rule in ("legal steps", "move costs", "ordered moves"):
        assert rules[rule]["agree"] >= 0.99, rule


@pytest.mark.parametrize("ruleset", ["classic", "civ2", "civ2civ3"])
def test_city_turns_and_moves_match(ruleset, engine):
    check_agreement(GameSettings(ruleset=ruleset, turns=50, engine=engine), 0.95)


def test_a_changed_ruleset_just_works(edited_ruleset):
    def bump(key, amount):
        return lambda text: re.sub(
            rf"(?m)^({key}\s*=\s*)([1-9]\d*)", lambda m: f"{m[1]}{int(m[2]) + amount}", text
        )

    ruleset = edited_ruleset(
        units=bump("(?:build_cost|attack|defense)", 3), terrain=bump("(?:food|shield|trade)", 1)
    )
    assert Game.new(ruleset=ruleset).rules().unit_types[0].cost == Game.new().rules().unit_types[0].cost + 3
    check_agreement(GameSettings(ruleset=ruleset, turns=50), 0.95)


def test_a_ruleset_that_leans_on_a_gap_gets_a_warning(edited_ruleset):
    effect = '\n[effect_short_fights]\ntype = "Combat_Rounds"\nvalue = 5\n'
    game = Game.new(ruleset=edited_ruleset(effects=lambda text: text + effect))
    with pytest.warns(UserWarning, match="Combat_Rounds"):
        civreader.agent("linear", rollouts=1, depth=1).act(game)


def test_any_effect_that_the_model_does_not_declare_is_a_gap(edited_ruleset):
    effects = {"Unit_Slots": 3, "City_Image": 1, "Make_Happy": 1, "Traderoute_Pct": 0}
    added = "".join(
        f'\n[effect_x{name}]\ntype = "{name}"\nvalue = {value}\n' for name, value in effects.items()
    )
    rules = Game.new(ruleset=edited_ruleset(effects=lambda text: text + added)).rules()
    assert rules.unmodelled == b"Unit_Slots\n"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("ruleset", ["classic", "civ2civ3"])
def test_what_the_usual_rulesets_lean_on_takes_one_line(ruleset, engine, caplog):
    mention_once.cache_clear()
    for _ in range(2):
        warn_of_gaps(Game.new(ruleset=ruleset, engine=engine).rules())
    (line,) = caplog.messages
    assert "pollution" in line and len(line) < 200


def test_a_road_is_finished_on_the_same_turn(stage):
    tile = stage.inland()
    stage.city("them", next(filter(stage.land, reversed(stage.around(tile)))))
    worker = stage.unit("us", "Workers", tile)
    stage.lua(f'find.tile({tile}):remove_extra("River")')
    road = int(stage.rules.job_extras[2])
    history = []
    for turns in range(1, 8):
        real, model = both(stage.game.clone(), [(Action.ROAD, worker, tile)], *[[]] * (turns - 1))
        history.append(bool(real.tiles[tile].extras & road))
        assert bool(model.tiles[tile].extras & road) == history[-1]
    assert not history[0] and history[-1]


@pytest.mark.parametrize(
    ("before", "job", "turns", "after"),
    [("Forest", Action.IRRIGATE, 5, b"Plains"), ("Grassland", Action.MINE, 10, b"Forest")],
)
def test_a_job_changes_the_terrain_on_the_same_turn(stage, before, job, turns, after):
    names, world = stage.rules.terrains[:]["name"], stage.game.world()
    tile = int(
        np.flatnonzero(names[world.tiles[: stage.rules.map.tile_count]["terrain"]] == before.encode())[0]
    )
    stage.unit("them", "Transport", int(np.flatnonzero(world.tiles["continent"] < 0)[0]))
    worker = stage.unit("us", "Workers", tile)
    for world in both(stage.game.clone(), [(job, worker, tile)], *[[]] * (turns - 2)):
        assert (names[world.tiles[tile].terrain], unit(world, worker).action) == (before.encode(), job)
    for world in both(stage.game, [(job, worker, tile)], *[[]] * (turns - 1)):
        assert names[world.tiles[tile].terrain] == after


@pytest.mark.parametrize("automatic", [Action.EXPLORE, Action.AUTO_SETTLE])
def test_a_new_order_takes_a_unit_back_from_the_server(stage, automatic):
    tile = stage.inland()
    stage.city("us", tile)
    stage.unit("them", "Transport", int(np.flatnonzero(stage.game.world().tiles["continent"] < 0)[0]))
    worker = stage.unit("us", "Workers", tile)
    real, _ = both(stage.game, [(automatic, worker)])
    assert unit(real, worker).action == automatic
    real, _ = both(stage.game, [(Action.GO, worker, tile)], [], [], [], [])
    assert (unit(real, worker).action, unit(real, worker).tile) == (Action.IDLE, tile)


def test_an_empty_city_of_size_one_is_destroyed_and_that_is_a_conquest(stage):
    tile = stage.inland()
    stage.city("them", tile)
    warrior = stage.unit("us", "Warriors", stage.around(tile)[0])
    for world in both(stage.game, [(Action.ATTACK, warrior, tile)]):
        assert (world.tiles[tile].city, unit(world, warrior).tile, world.players[1].alive) == (
            -1,
            tile,
            False,
        )
    assert stage.game.outcome == "win"


def test_at_peace_a_city_can_be_attacked_only_after_declaring_war(stage, tmp_path):
    tile = stage.inland()
    stage.city("them", tile)
    warrior = stage.unit("us", "Warriors", stage.around(tile)[0])
    save = tmp_path / "peace.sav"
    stage.game.save(save)
    save.write_text(re.sub(r'(?m)^"War","\w+"', '"Peace","Peace"', save.read_text()))
    attack = (Action.ATTACK, warrior, tile)
    for world in both(Game.load(save), [attack]):
        assert world.players[0].at_peace == 0b10 and world.tiles[tile].city >= 0
    for world in both(Game.load(save), [(Action.DECLARE_WAR, 0, 1), attack]):
        assert world.tiles[tile].city == -1


def test_a_ship_carries_a_unit(stage):
    world, places = stage.game.world(), stage.rules.map.places

    def at_sea(tile):
        return [
            int(other) for other in places[tile].neighbours if other >= 0 and world.tiles[other].continent < 0
        ]

    shore = next(
        tile for tile in range(stage.rules.map.tile_count) if world.tiles[tile].continent > 0 and at_sea(tile)
    )
    berth = at_sea(shore)[0]
    stage.city("them", stage.inland())
    ship, warrior = stage.unit("us", "Caravel", berth), stage.unit("us", "Warriors", shore)
    out = at_sea(berth)[0]
    orders = [(Action.BOARD, warrior, ship)], [(Action.GO, ship, out)]
    for after in both(stage.game.clone(), *orders):
        assert unit(after, warrior).tile == out
        assert after.units[unit(after, warrior).ship].id == ship
    for after in both(stage.game, *orders, [(Action.GO, ship, berth), (Action.GO, warrior, shore)]):
        assert (unit(after, warrior).tile, unit(after, warrior).ship) == (shore, -1)


def test_fights_end_as_often_in_a_win_as_the_engines(stage):
    tile = stage.inland()
    stage.unit("them", "Phalanx", tile)
    legion = stage.unit("us", "Legion", stage.around(tile)[0])
    stage.unit("us", "Workers", stage.around(tile)[-1])
    orders, sandbox, opponent = Orders.new(), imagine(stage.game), new_opponent(stage.rules)
    give(orders, Action.ATTACK, legion, tile)
    real, model = [], []
    for seed in range(150):
        game = stage.game.clone(seed)
        game.step(orders)
        real.append(game.outcome == "win")
        copy_world(stage.rules, sandbox.world, sandbox.start)
        seed_rng(sandbox.world, seed)
        play_turn(stage.rules, sandbox, orders, opponent)
        model.append(not sandbox.world.players[1].alive)
    assert any(real) and abs(np.mean(real) - np.mean(model)) < 0.15


def test_a_hut_is_used_up_and_pays_about_the_same(stage):
    tile = stage.inland()
    stage.city("them", stage.around(tile)[-1])
    stage.lua(f'find.tile({tile}):create_extra("Hut")')
    warrior = stage.unit("us", "Warriors", stage.around(tile)[0])
    orders, sandbox, opponent = Orders.new(), imagine(stage.game), new_opponent(stage.rules)
    give(orders, Action.GO, warrior, tile)
    gains = []
    for seed in range(120):
        game = stage.game.clone(seed)
        game.step(orders)
        copy_world(stage.rules, sandbox.world, sandbox.start)
        seed_rng(sandbox.world, seed)
        play_turn(stage.rules, sandbox, orders, opponent)
        worlds = game.world(), sandbox.world
        assert not any(world.tiles[tile].extras & stage.rules.huts for world in worlds)
        gains.append([world.players[0].gold - sandbox.start.players[0].gold for world in worlds])
    assert np.mean(gains, axis=0) == pytest.approx([275 / 12] * 2, abs=9)


SETUPS = [
    ("duel", "classic", {}),
    ("duel", "civ2", {}),
    ("standard", "civ2civ3", {"aifill": 3, "mapsize": "FULLSIZE", "size": 1}),
]


@pytest.mark.parametrize(("scenario", "ruleset", "server"), SETUPS)
def test_the_engine_accepts_every_candidate(scenario, ruleset, server, engine):
    from civreader.actions.decision import Decision

    game = start_game(GameSettings(scenario=scenario, ruleset=ruleset, engine=engine), seed=2, server=server)
    rules, decision, agent, tried = game.rules(), Decision.new(), Random(seed=2), set()
    for turn in range(45):
        world, offers = prepared(game), []
        for number in range(question_count(world) if turn % 11 == 0 else 0):
            question, row = question_at(world, number)
            if question != NONE:
                ask(rules, world, decision, question, row, NONE)
                offers += [(int(decision.id), one.copy()) for one in decision.candidates[: decision.count]]
        for id, offer in offers:
            orders = Orders.new()
            give(orders, offer.action, id, offer.target, offer.detail)
            game.clone().step(orders)
            assert orders.refused == 0, (turn, Action(offer.action).name, id, offer.target)
            tried.add(Action(offer.action))
        game.step(agent.act(game))
    assert {Action.FOUND, Action.BUILD, Action.ROAD, Action.RESEARCH, Action.RATES, Action.FOCUS} <= tried
