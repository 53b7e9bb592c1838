"""What is advised. No test depends on which order the trained networks prefer."""

import itertools
import json
from dataclasses import replace

import pytest

from civreader import Game
from civreader.actions.caution import is_rash
from civreader.actions.clashes import clashes
from civreader.actions.decision import Actor, Candidate, Decision, Question, Subject
from civreader.actions.questions import ask
from civreader.advice.adviser import (
    ABANDONED,
    UNPLANNED,
    Advice,
    Adviser,
    Step,
    _for_city,
    _with_warnings,
    advise,
    told,
)
from civreader.advice.budget import rollouts_for
from civreader.advice.picture import picture
from civreader.advice.report import as_json, briefing_lines
from civreader.advice.weighing import going_on
from civreader.agents.sight import prepared_view
from civreader.engine.access import apply_orders, changing
from civreader.explain.reasons import Reason
from civreader.model.production import price
from civreader.rollout.joint_actions import orders_of
from civreader.settings import SearchSettings
from civreader.world import Action, Orders, give
from civreader.world.geometry import distance
from civreader.world.rules import FIRST_BUILDING

QUICK = SearchSettings(rollouts=16, depth=3)


@pytest.fixture
def realm(stage):
    """A turn into a game, with a city that holds a soldier, and some other units."""
    stage.home = stage.inland()
    for tile in (stage.home, *stage.around(stage.home)[:20]):
        stage.lua(f'find.tile({tile}):create_extra("River")')  # For trade, and so for bulbs.
    stage.city("us", stage.home)
    stage.far = max(
        filter(stage.land, range(stage.rules.map.tile_count)), key=lambda tile: apart(stage, tile)
    )
    stage.unit("them", "Workers", stage.far)
    stage.game.step()
    for kind in ("Phalanx", "Settlers", "Workers", "Caravan", "Fighter"):
        stage.unit("us", kind, stage.home)
    stage.lua("us:change_gold(500)")
    return stage


def apart(stage, tile):
    one, other = (stage.rules.map.places[at] for at in (stage.home, tile))
    across = abs(one.x - other.x)
    return max(min(across, stage.rules.map.width - across), abs(one.y - other.y))


def obeyed(game, orders):
    """The world after some orders, with the turn not ended."""
    with changing(game) as engine:
        apply_orders(engine, orders)
    return game.world()


def test_every_actor_gets_legal_orders_and_a_sentence(realm):
    game, before = realm.game, realm.game.digest()
    advice = advise(game, QUICK, seed=1).advice
    assert [one.kind for one in advice] == ["research", "government", "city", *["unit"] * 5]
    assert [one.actor for one in advice if one.note == UNPLANNED] == ["Caravan", "Fighter"]
    assert all(step.reason.sentence and 0 <= step.reason.value <= 1 for one in advice for step in one.steps)
    assert advice[3].steps[0].reason.sentence.section == "Units > Caravan"
    assert advice[3].where.startswith(f"in {advice[2].actor} (")
    assert game.digest() == before
    orders = orders_of([step.choice for one in advice for step in one.steps])
    game.step(orders)
    assert orders.count >= len(advice) and orders.refused == 0


def test_what_cannot_be_changed_is_still_told(realm):
    game = realm.game
    world, orders = game.world(), Orders.new()
    player, city = world.players[0], world.cities[0]
    assert player.bulbs > 0 and city.owner == 0
    give(orders, Action.BUY, city.id)
    obeyed(game, orders)
    research, _, town, *_ = advise(game, QUICK, seed=1).advice
    assert research.order == f"keep researching {realm.rules.techs[player.researching].name.decode()}"
    assert town.order.startswith(f"keep building {realm.rules.unit_types[city.product].name.decode()}; work")
    assert "has bought" in town.note


def test_the_cost_of_a_change_and_of_a_purchase_is_the_engines(realm):
    game, orders = realm.game, Orders.new()
    settlers = list(realm.rules.unit_types[:]["name"]).index(b"Settlers")
    give(orders, Action.BUILD, game.world().cities[0].id, settlers)
    game.step(orders)
    known = game.world("fair")
    city, reason = known.cities[0], Reason(actor="", id=0, order="", value=0, alternatives=[])
    barracks = FIRST_BUILDING + list(realm.rules.buildings[:]["name"]).index(b"Barracks")
    choices = [
        going_on(Question[action.name], 0, Actor.CITY, city.id, action, barracks, barracks)
        for action in (Action.BUILD, Action.BUY)
    ]
    plain = Advice(kind="", actor="", id=city.id, steps=[Step(choice, reason) for choice in choices])
    said = _for_city(realm.rules, known, plain)
    kept = obeyed(game, orders_of(choices[:1])).cities[0].shield_stock
    assert said.note == f"the change loses {city.shield_stock - kept} of its {city.shield_stock} shields"
    paid = known.players[0].gold - obeyed(game, orders_of(choices[1:])).players[0].gold
    assert said.steps[1].reason.order == f"buy it for {paid} gold"


def test_what_the_player_does_not_know_changes_neither_the_advice_nor_the_page(realm):
    def shown():
        briefing = advise(realm.game, QUICK, seed=1)
        advice, lines = briefing.advice, list(briefing_lines(realm.game.world("fair"), briefing))
        return json.dumps([[as_json(realm.rules, one) for one in advice], picture(realm.game, advice), lines])

    before, world = shown(), realm.game.world()
    assert not world.tiles[realm.far].known
    realm.lua(f'them:create_city(find.tile({realm.far}), "Hidden") them:change_gold(900)')
    realm.unit("them", "Armor", realm.far)
    assert realm.game.world().status.city_count == world.status.city_count + 1
    assert shown() == before
    assert world.players[1].name.decode() not in before
    assert len(json.loads(before)[1]["looks"]) == world.tiles[:]["known"].sum()


@pytest.mark.parametrize(
    ("name", "posts", "note"),
    [
        (b"Phalanx", [], ""),
        (b"Phalanx", [5], ""),
        (b"Phalanx", [6], ABANDONED),
        (b"Phalanx", [6, 5], ""),
        (b"Caravel", [6], ""),
    ],
)
def test_a_city_whose_soldiers_all_leave_says_so(name, posts, note):
    rules = Game.new().rules()
    soldier = list(rules.unit_types[:]["name"]).index(name)

    def at_five(kind, post):
        choice = going_on(Question.UNIT, 0, soldier, 1, Action.FORTIFY, post, Subject.NOTHING)
        return Advice(kind=kind, actor="", id=1, steps=[Step(choice, None)], tile=5)

    advice = [at_five("city", 0), *(at_five("unit", post) for post in posts)]
    assert next(_with_warnings(rules, advice)).note == note


@pytest.fixture
def urged(realm, tmp_path, monkeypatch):
    """Makes the orders proposed, early or late in the game, on one sentence that outweighs any instinct."""

    def urged(sentence, late):
        monkeypatch.setattr("civreader.directives.reading.CREDIT", 25.0)
        monkeypatch.setattr("civreader.advice.adviser.HORIZON", 0 if late else 120)
        (tmp_path / "manual.txt").write_text(sentence)
        agent = Adviser(seed=1, settings=replace(QUICK, sight="fair", manual=str(tmp_path / "manual.txt")))
        agent.act(realm.game)
        return told(realm.game, agent, {})

    return urged


@pytest.mark.parametrize(("late", "staying"), [(False, []), (True, ["Phalanx"])])
def test_late_in_a_game_a_citys_best_defender_stays(realm, urged, late, staying):
    realm.unit("us", "Warriors", realm.home)
    advice = urged("Never fortify.", late)
    assert [one.actor for one in advice if one.steps[0].choice.order.action == Action.FORTIFY] == staying


@pytest.mark.parametrize(("late", "turns", "kept"), [(False, 25, False), (True, 1, False), (True, 25, True)])
def test_late_in_a_game_a_wonders_shields_are_not_thrown_away(realm, urged, late, turns, kept):
    game, orders = realm.game, Orders.new()
    realm.lua('us:give_tech(find.tech_type("Masonry"), 0, false, "script")')
    pyramids = FIRST_BUILDING + list(realm.rules.buildings[:]["name"]).index(b"Pyramids")
    give(orders, Action.BUILD, game.world().cities[0].id, pyramids)
    for _ in range(turns):
        game.step(orders)
    town = urged("Always build Warriors.", late)[2]
    assert (town.steps[0].choice.order.target >= FIRST_BUILDING) == kept


@pytest.mark.parametrize(("enemy", "kept"), [("Explorer", True), ("Legion", False)])
def test_only_an_armed_enemy_is_worth_a_wonders_shields(realm, urged, enemy, kept):
    game, orders = realm.game, Orders.new()
    realm.lua('us:give_tech(find.tech_type("Masonry"), 0, false, "script")')
    pyramids = FIRST_BUILDING + list(realm.rules.buildings[:]["name"]).index(b"Pyramids")
    give(orders, Action.BUILD, game.world().cities[0].id, pyramids)
    for _ in range(25):
        game.step(orders)
    realm.clear()
    realm.unit("them", enemy, realm.around(realm.home)[0])
    town = urged("Always build Warriors.", late=True)[2]
    assert (town.steps[0].choice.order.target >= FIRST_BUILDING) == kept


@pytest.mark.parametrize(("late", "settlers"), [(False, True), (True, False)])
def test_late_in_a_game_a_city_of_one_is_not_turned_to_settlers(realm, urged, late, settlers):
    assert urged("Always build Settlers.", late)[2].order.startswith("build Settlers") == settlers


@pytest.mark.parametrize(("spare", "bought"), [(-1, False), (0, True)])
def test_late_in_a_game_a_purchase_leaves_half_the_gold(realm, urged, spare, bought):
    world = realm.game.world()
    cost = price(realm.rules, world, world.cities[0], world.cities[0].product)
    realm.lua(f"us:change_gold({2 * cost + spare - world.players[0].gold})")
    assert ("buy it" in urged("Always build Warriors. Always buy Warriors.", late=True)[2].order) == bought


@pytest.mark.parametrize(("attacker", "rash"), [("Warriors", True), ("Armor", False)])
def test_an_attack_is_rash_unless_its_odds_are_good(realm, attacker, rash):
    field, enemy = list(filter(realm.land, realm.around(realm.home)[:8]))[:2]
    unit = realm.unit("us", attacker, field)
    realm.unit("them", "Phalanx", enemy)
    world, decision = prepared_view(realm.game, "full", 0), Decision.new()
    ask(realm.rules, world, decision, Question.UNIT, list(world.units[:]["id"]).index(unit), -1)
    attacks = [
        order
        for order in decision.candidates[: decision.count]
        if order.action in (Action.ATTACK, Action.CHASE)
    ]
    assert attacks and all(is_rash(realm.rules, world, decision, order) == rash for order in attacks)


@pytest.mark.parametrize(
    ("question", "action", "present", "target", "rash"),
    [
        (Question.GOVERNMENT, Action.DECLARE_WAR, b"Barracks", b"Barracks", True),
        (Question.BUILD, Action.BUILD, b"Barracks", b"Palace", True),
        (Question.BUILD, Action.BUILD, b"Pyramids", b"Colossus", True),
        (Question.BUILD, Action.BUILD, b"Barracks", b"Temple", False),
        (Question.BUILD, Action.BUILD, b"Pyramids", b"Pyramids", False),
    ],
)
def test_war_a_new_palace_and_dropping_a_wonder_are_rash(realm, question, action, present, target, rash):
    world, decision, order = realm.game.world(), Decision.new(), Candidate.new()
    buildings, city = list(realm.rules.buildings[:]["name"]), world.cities[0]
    city.product = city.last_product = FIRST_BUILDING + buildings.index(present)
    city.shield_stock = city.last_stock = 30
    decision.question, order.action, order.target = question, action, FIRST_BUILDING + buildings.index(target)
    assert is_rash(realm.rules, world, decision, order) == rash


def test_an_aircraft_over_the_sea_is_sent_to_a_city(realm, urged):
    sea = next(tile for tile in range(realm.rules.map.tile_count) if not realm.land(tile))
    realm.unit("us", "Bomber", sea)
    (bomber,) = (one for one in urged("Always sentry.", late=True) if one.actor == "Bomber")
    assert bomber.steps[0].choice.order.target == realm.home


def test_a_sentence_is_followed_only_if_it_changed_the_order(realm, urged):
    reasons = [
        urged(f"Always build {name}.", late=False)[2].steps[0].reason for name in ("Warriors", "Settlers")
    ]
    assert sorted(reason.influence for reason in reasons) in (
        ["followed", "related"],
        ["followed", "followed"],
    )
    assert (
        urged("Warriors are cheap. Settlers are dear.", late=False)[2].steps[0].reason.influence == "related"
    )


def test_no_two_settlers_are_sent_to_one_site(stage):
    home = stage.inland()
    for _ in range(4):
        stage.unit("us", "Settlers", home)
    orders = [one.steps[0].choice.order for one in advise(stage.game, QUICK, seed=1).advice]
    sites = [order.target for order in orders if order.action == Action.FOUND]
    gaps = [distance(stage.rules.map, *pair) for pair in itertools.combinations(sites, 2)]
    assert sites and all(gap >= stage.rules.city_spacing for gap in gaps)


@pytest.mark.parametrize("kinds", [("Trireme", "Workers"), ("Workers", "Trireme")])
def test_a_ship_waits_for_a_unit_that_is_told_to_board_it(stage, kinds):
    tiles = range(stage.rules.map.tile_count)
    shore = next(tile for tile in filter(stage.land, tiles) if not stage.land(stage.around(tile)[0]))
    places = {"Workers": shore, "Trireme": stage.around(shore)[0]}
    ids = {kind: stage.unit("us", kind, places[kind]) for kind in kinds}
    world = stage.game.world()
    first, second = (list(world.units[:]["id"]).index(ids[kind]) for kind in kinds)
    for ship_order, clash in (((Action.SENTRY, places["Trireme"]), False), ((Action.EXPLORE, -1), True)):
        orders, later = {"Workers": (Action.BOARD, ids["Trireme"]), "Trireme": ship_order}, Candidate.new()
        world.units[first].action, world.units[first].target = orders[kinds[0]]
        later.action, later.target = orders[kinds[1]]
        assert clashes(stage.rules, world, second, later) == clash


def test_the_budget_shrinks_as_the_position_grows(realm):
    known, budgets = realm.game.world("fair"), []
    for units in (5, 300, 8_000):
        known.status.unit_count = units
        budgets.append(rollouts_for(realm.rules, known, 20))
    assert budgets[0] == 500 and budgets[0] > budgets[1] > budgets[2] >= 1
