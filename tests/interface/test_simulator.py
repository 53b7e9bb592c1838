import copy
import pickle
from pathlib import Path

import pytest

import civreader
from civreader import Action, Game, InputError, Orders, Simulator
from civreader.agents.fairness import Blindfold
from civreader.engine.access import run_lua

sights = pytest.mark.parametrize("sight", ["full", "fair"])


def founding(game):
    sites = {choice.actor: choice.id for choice in game.choices() if ":found:" in choice.id}
    return game.orders(sites.values())


def settle(rules, world, row, order):
    return 30.0 if order.action == Action.FOUND else 0.0


def never_settle(rules, world, row, order):
    return -30.0 if order.action == Action.FOUND else 0.0


def cities(rules, world):
    return world.players[world.status.seat].city_count


@sights
def test_it_starts_at_the_game_and_steps_as_freeciv_does(sight):
    game = Game.new(seed=1)
    simulator, digest = Simulator(game, seed=1, sight=sight), game.digest()
    assert simulator.observe() == game.observe() and simulator.choices() == game.choices()
    real = game.clone()
    for each in (real, simulator):
        each.step(founding(each))
        for _ in range(5):
            each.step(Orders.new())
    places = [[(city["x"], city["y"]) for city in each.observe()["cities"]] for each in (real, simulator)]
    assert places[0] == places[1] != [] and simulator.turn == real.turn and game.digest() == digest


def test_cities_out_of_sight_are_remembered(stage):
    here = stage.inland()
    stage.city("us", next(tile for tile in range(here + 200, 9999) if stage.land(tile)))
    stage.city("them", here)
    scout = stage.unit("us", "Warriors", stage.around(here)[0])
    stage.lua(f'find.unit(us, {scout}):kill("editor", nil)')
    simulator = Simulator(stage.game)
    simulator.step()
    assert simulator.observe()["foreign_cities"] == stage.game.observe()["foreign_cities"] != []


def test_copies_are_independent_and_agents_can_play_in_one(midgame):
    first, player = Simulator(midgame, seed=1), civreader.agent("scripted")
    mark, others = first.snapshot(), [first.copy(), copy.deepcopy(first), first.copy(seed=2)]
    for each in (first, *others):
        assert each.turn == 30
        for _ in range(15):
            each.step(player.act(each))
    assert [first.observe() == other.observe() for other in others] == [True, True, False]
    first.restore(mark)
    assert first.observe() == midgame.observe()
    assert civreader.agent("best", rollouts=8, depth=2).act(others[0]).count > 0


def test_a_simulated_game_ends(stage):
    stage.city("us", stage.inland())
    simulator = Simulator(stage.game)
    simulator.step()
    assert (simulator.over, simulator.outcome, simulator.choices()) == (True, "win", [])


def test_roll_outs_follow_your_policy_and_evaluator():
    game = Game.new(seed=1)
    simulator = Simulator(game)
    assert (simulator.rollouts(9, depth=8, policy=settle, evaluator=cities) >= 2).all()
    assert simulator.simulated_turns == 72
    plans = [Orders.new(), founding(game)]
    values = simulator.rollouts(3, plans, depth=3, policy=never_settle, evaluator=cities)
    assert values.shape == (2, 3) and (values[0] == 0).all() and (values[1] > 0).all()


@sights
def test_roll_outs_share_their_dice_whatever_the_threads(midgame, sight):
    one, two = (Simulator(midgame, seed=1, sight=sight, threads=threads) for threads in (1, 2))
    values = one.rollouts(11, Orders.new(), depth=5)
    assert len(set(values)) > 5
    assert (two.rollouts(11, [Orders.new()] * 2, depth=5) == values).all()
    assert (one.copy(seed=2).rollouts(11, Orders.new(), depth=5) != values).any()


def test_our_policy_beats_chance_by_our_other_evaluator():
    simulator = Simulator(Game.new(seed=1))
    best, random = (
        simulator.rollouts(16, depth=30, policy=name, evaluator="reward") for name in ("best", "random")
    )
    assert best.mean() > random.mean() + 1


def test_on_a_fair_game_it_knows_nothing_hidden(midgame):
    results = []

    class Player:
        def act(self, game):
            results.append(Simulator(game, seed=1, sight="full").rollouts(4, depth=5))
            return Orders.new()

    richer, blindfold = midgame.clone(), Blindfold(Player(), 0)
    run_lua(richer, "find.player(1):change_gold(5000)")
    for game in (midgame, richer):
        blindfold.act(game)
    assert (results[0] == results[1]).all() and not blindfold.slipped
    assert (Simulator(midgame).rollouts(4, depth=5) != Simulator(richer).rollouts(4, depth=5)).any()


def test_a_variant_is_simulated_by_its_true_rules_and_shown_by_the_others():
    def attack(rules, world):
        total = 0
        for row in range(rules.unit_type_count):
            total += rules.unit_types[row].attack
        return total

    game = Game.new("variant", seed=1)
    simulator = Simulator(game)
    shown, true = (
        rules.unit_types[:]["attack"].sum() for rules in (game.rules(), simulator._state.future.rules)
    )
    assert simulator.rollouts(1, depth=1, evaluator=attack)[0] == shown != true


def test_bad_calls_are_refused(midgame):
    simulator = Simulator(midgame)
    for call, message in [
        (lambda: Simulator("duel"), "from a Game"),
        (lambda: Simulator(midgame, sight="some"), "sight"),
        (lambda: simulator.rollouts(0), "count"),
        (lambda: simulator.rollouts(1, ["continue"]), "Orders.new"),
        (lambda: simulator.rollouts(1, policy="text"), "best, random"),
        (lambda: simulator.rollouts(1, policy=cities), r"policy\(rules, world, row, order\)"),
        (lambda: simulator.rollouts(1, evaluator=lambda rules, world: world.gold), "gold"),
        (lambda: simulator.restore(midgame.snapshot()), "its own"),
        (simulator.digest, "no digest"),
    ]:
        with pytest.raises(InputError, match=message):
            call()
    with pytest.raises(TypeError, match="pickled"):
        pickle.dumps(simulator.snapshot())


def test_the_example_search_settles(monkeypatch):
    root = Path(__file__).parents[2]
    monkeypatch.chdir(root)
    game, player = Game.new(seed=1), civreader.agent("examples.search:HillClimber", seed=1)
    for _ in range(5):
        game.step(player.act(game))
    assert len(game.observe()["cities"]) >= 2
    assert len((root / "examples/search.py").read_text(encoding="utf-8").splitlines()) <= 50
