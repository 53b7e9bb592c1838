"""`best` as a whole, in the real engine."""

import pytest

import civreader
from civreader import Action, Game
from civreader.engine import tally
from civreader.engine.access import run_lua, status_of, true_rules
from civreader.match import Match
from civreader.policy.weights import shipped
from civreader.settings import GameSettings, SearchSettings

ISLANDS = {"mapsize": "XYSIZE", "xsize": 32, "ysize": 40, "landmass": 24, "startpos": "SINGLE"}


def played(game, turns, name="best-unread", **options):
    agent = civreader.agent(name, **{"rollouts": 1} | options)
    tally.count_production(game)
    while not game.over and game.turn <= turns:
        game.step(agent.act(game))
    return agent


@pytest.mark.parametrize("ruleset", ["classic", "civ2civ3"])
def test_best_conquers_the_built_in_ai_through_fog_on_its_policy_alone(ruleset):
    games = [Game.new(seed=seed, ruleset=ruleset) for seed in range(6)]
    for game in games:
        played(game, 100)
    assert sum(game.outcome == "win" for game in games) >= 3


def test_best_leads_an_ordinary_game_with_a_sound_empire():
    game = Game.new("standard", seed=2, ruleset="civ2civ3", opponent="hard")
    agent, gold, at_peace = civreader.agent("best-unread", rollouts=1), [], 0
    while game.turn <= 150:
        game.step(agent.act(game))
        us = game.world().players[0]
        gold.append(int(us.gold))
        at_peace |= int(us.at_peace)
        if game.turn == 101:
            assert at_peace, "it has made peace with some rival"
            assert game.rules().governments[us.government].name not in (b"Despotism", b"Anarchy")
            assert tally.standings(game)[0].ours
    first = tally.standings(game)[0]
    assert first.ours and first.buildings >= first.cities
    assert min(gold) > 0


@pytest.mark.parametrize(
    ("scenario", "level", "wary"),
    [("standard", "cheating", True), ("standard", "hard", False), ("duel", "cheating", False)],
)
def test_best_is_wary_in_a_large_game_against_an_ai_that_cheats(scenario, level, wary):
    planner = civreader.agent("best-unread").search_for(Game.new(scenario, seed=0, opponent=level))
    aggression = planner.policy.portfolio.strategies[0].weights.aggression
    assert (aggression < 0.9 * shipped(planner.size)["aggression"]) == wary


def test_best_ships_settlers_from_a_small_island_to_another():
    game = Game.new("standard", seed=0, players=3, set=ISLANDS)
    played(game, 100)
    assert status_of(game).continents > 1


@pytest.mark.parametrize(("cost", "is_built"), [(5, True), (900, False)])
def test_a_unit_is_judged_by_its_numbers(edited_ruleset, cost, is_built):
    def priced(text):
        before, name, rest = text.partition("[unit_catapult]")
        return before + name + rest.replace("build_cost    = 40", f"build_cost    = {cost}", 1)

    game = Game.new(seed=1, ruleset=edited_ruleset(units=priced))
    run_lua(game, 'find.player(0):give_tech(find.tech_type("Mathematics"), 0, false, "stolen")')
    played(game, 20)
    assert ("Catapult" in tally.built(game)) == is_built


def test_a_renamed_ruleset_is_played_the_same(edited_ruleset):
    def renamed(text):
        return text.replace("Horsemen", "Qarl").replace("Warriors", "Zug").replace("Archers", "Vem")

    orders = []
    for ruleset in (None, edited_ruleset(units=renamed)):
        game, agent = Game.new(seed=1, ruleset=ruleset), civreader.agent("best-unread", rollouts=12, depth=5)
        orders.append([])
        for _ in range(25):
            given = agent.act(game)
            orders[-1].append(given.given[: given.count].tolist())
            game.step(given)
    assert orders[0] == orders[1]


def test_asked_again_about_a_turn_it_gives_the_same_orders():
    game, agent = Game.new(seed=1), civreader.agent("best-unread", rollouts=40, depth=8)
    start, lines = game.snapshot(), []
    for _ in range(2):
        game.restore(start)
        lines.append([])
        for _ in range(8):
            orders = agent.act(game)
            lines[-1].append((orders.given[: orders.count].tolist(), agent.search.state.advice))
            game.step(orders)
    assert lines[0] == lines[1]


def test_an_order_is_said_to_follow_a_sentence_only_if_that_changed_it():
    text = "Never build Warriors."
    game, told = Game.new(seed=1), civreader.agent("best", rollouts=1, instructions=text)
    untold, followed = civreader.agent("best", rollouts=1), 0
    for _ in range(12):
        orders = told.act(game)
        untold.act(game)
        otherwise = {(reason.id, reason.order) for reason in untold.reasons()}
        for reason in told.reasons():
            assert reason.value + sum(value for _, value in reason.alternatives) == pytest.approx(1, abs=0.01)
            assert (reason.influence is None) == (reason.sentence is None)
            if reason.influence == "followed":
                followed += 1
                assert reason.sentence.text == text and reason.directive == "Do not build Warriors."
                assert (reason.id, reason.order) not in otherwise
        game.step(orders)
    assert followed


def test_roll_outs_adopt_a_variants_true_attacker_and_credit_its_sentence():
    game, agent, credited = Game.new("variant", seed=1), civreader.agent("best", rollouts=100), []
    rules = true_rules(game)
    attacker = max(
        rules.unit_types[: rules.unit_type_count], key=lambda kind: kind.attack * (kind.defence == 2)
    )
    while game.turn <= 40 and not credited:
        orders = agent.act(game)
        credited = [
            reason for reason in agent.reasons() if attacker.title.decode() in (reason.directive or "")
        ]
        game.step(orders)
    assert credited and credited[0].influence == "followed" and credited[0].gain > 0


def test_a_bomber_strikes_and_comes_home_and_a_fighter_is_not_lost(stage):
    centre = stage.inland()
    stage.city("us", centre)
    stage.unit("us", "Riflemen", centre)
    far = next(tile for tile in stage.around(centre)[21:] if stage.land(tile))
    stage.city("them", far)
    aircraft = {stage.unit("us", kind, centre) for kind in ("Bomber", "Fighter")}
    prey = stage.unit("them", "Workers", stage.around(centre)[0])
    agent, actions = civreader.agent("best-unread", rollouts=1), set()
    run_lua(stage.game, "find.player(0):change_gold(500)")
    for _ in range(6):
        orders = agent.act(stage.game)
        actions |= {int(order.action) for order in orders.given[: orders.count] if order.actor in aircraft}
        stage.game.step(orders)
    world = stage.game.world()
    alive = set(world.units[: world.status.unit_count]["id"].tolist())
    assert aircraft <= alive and prey not in alive and Action.ATTACK in actions


@pytest.mark.parametrize(("name", "sight"), [("best", "fair"), ("best-unread", "fair"), ("text", "full")])
def test_a_result_states_the_sight_that_was_used(name, sight):
    match = Match(agent=name, seed=0, game=GameSettings(), search=SearchSettings())
    assert match.settings()["sight"] == match.start()[1].settings.sight == sight
