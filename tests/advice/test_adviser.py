"""What is advised. No test depends on which order the policy prefers."""

import itertools
import json
from dataclasses import replace

import pytest

from civreader import Game
from civreader.actions.decision import Actor, Question
from civreader.advice.adviser import (
    ABANDONED,
    UNPLANNED,
    Advice,
    Adviser,
    Step,
    _for_city,
    _with_warnings,
    advise,
)
from civreader.advice.budget import rollouts_for
from civreader.advice.caution import Caution, income_at
from civreader.advice.commitments import Commitments
from civreader.advice.drafting import Basis, Drafter, going_on
from civreader.advice.picture import picture
from civreader.advice.report import as_json, briefing_lines
from civreader.advice.weighing import unheard
from civreader.agents.sight import prepared_view
from civreader.directives.language import Lexicon, instructions
from civreader.engine.access import apply_orders, changing
from civreader.explain.reasons import Reason
from civreader.model.production import price
from civreader.planning.plans import Proposal
from civreader.rollout.joint_actions import orders_of
from civreader.rollout.records import Choice
from civreader.settings import SearchSettings
from civreader.world import Action, Orders, give
from civreader.world.geometry import distance
from civreader.world.rules import FIRST_BUILDING, Output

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
    for kind in ("Phalanx", "Settlers", "Workers", "Diplomat", "Fighter"):
        stage.unit("us", kind, stage.home)
    stage.lua("us:change_gold(500)")
    return stage


def apart(stage, tile):
    one, other = (stage.rules.map.places[at] for at in (stage.home, tile))
    across = abs(one.x - other.x)
    return max(min(across, stage.rules.map.width - across), abs(one.y - other.y))


def choice_of(question, actor, id, order):
    choice = Choice.new()
    choice.question, choice.actor, choice.id, choice.order = question, actor, id, order
    return choice


def obeyed(game, orders):
    """The world after some orders, with the turn not ended."""
    with changing(game) as engine:
        apply_orders(engine, orders)
    return game.world()


def test_every_actor_gets_legal_orders_and_a_sentence(realm):
    game, before = realm.game, realm.game.digest()
    advice = advise(game, QUICK, seed=1).advice
    assert [one.kind for one in advice] == ["research", "government", "city", *["unit"] * 5]
    assert [one.actor for one in advice if one.note == UNPLANNED] == ["Diplomat"]
    assert all(step.reason.sentence and 0 <= step.reason.value <= 1 for one in advice for step in one.steps)
    assert advice[3].steps[0].reason.sentence.section == "Units > Diplomat"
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
    assert town.order == f"keep building {realm.rules.unit_types[city.product].name.decode()}"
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
        choice_of(Question[action.name], Actor.CITY, city.id, going_on(action, barracks, barracks))
        for action in (Action.BUILD, Action.BUY)
    ]
    plain = Advice(
        kind="", actor="", id=city.id, steps=[Step(choice, reason, Basis.CHANGED) for choice in choices]
    )
    said = _for_city(realm.rules, known, plain)
    kept = obeyed(game, orders_of(choices[:1])).cities[0].shield_stock
    assert said.note == f"the change loses {city.shield_stock - kept} of its {city.shield_stock} shields"
    paid = known.players[0].gold - obeyed(game, orders_of(choices[1:])).players[0].gold
    assert said.steps[1].reason.order == f"buy it for {paid} gold"


def test_what_the_player_does_not_know_changes_neither_the_advice_nor_the_page(realm):
    def shown():
        briefing = advise(realm.game, QUICK, seed=1)
        advice, lines = briefing.advice, list(briefing_lines(realm.game.world("fair"), briefing))
        return json.dumps(
            [[as_json(realm.rules, one) for one in advice], picture(realm.game, briefing), lines]
        )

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
        choice = choice_of(Question.UNIT, soldier, 1, going_on(Action.FORTIFY, post))
        return Advice(kind=kind, actor="", id=1, steps=[Step(choice, None, Basis.INSTRUCTED)], tile=5)

    advice = [at_five("city", 0), *(at_five("unit", post) for post in posts)]
    assert next(_with_warnings(rules, advice)).note == note


@pytest.fixture
def urged(realm):
    """Makes the orders proposed under a sentence that is part of the plan, or else an instruction."""

    def urged(sentence, instructed):
        game, settings = realm.game, replace(QUICK, rollouts=1, instructions=(sentence,) * instructed)
        planner = Adviser(settings, 1).strategist(game, 1, unheard)
        if not instructed:
            found = instructions(Lexicon.of(realm.rules, game.world("fair")), [sentence])
            planner.state = replace(planner.state, advice=tuple(Proposal((one,)) for one, _ in found))
            planner.adopt(0, planner.state.advice)
        return [item.choice for item in Drafter(planner, Commitments.of(game)).draft(None)]

    return urged


def product_of(choices):
    return next(choice.order.target for choice in choices if choice.question == Question.BUILD)


def begin_pyramids(realm, turns):
    game, orders = realm.game, Orders.new()
    realm.lua('us:give_tech(find.tech_type("Masonry"), 0, false, "script")')
    pyramids = FIRST_BUILDING + list(realm.rules.buildings[:]["name"]).index(b"Pyramids")
    give(orders, Action.BUILD, game.world().cities[0].id, pyramids)
    for _ in range(turns):
        game.step(orders)


@pytest.mark.parametrize(("instructed", "staying"), [(True, []), (False, [b"Phalanx"])])
def test_a_citys_best_defender_stays(realm, urged, instructed, staying):
    realm.unit("us", "Warriors", realm.home)
    choices = urged("Explore.", instructed)
    fortified = [choice.actor for choice in choices if choice.order.action == Action.FORTIFY]
    assert [realm.rules.unit_types[kind].name for kind in fortified] == staying


def test_one_soldier_at_a_time_explores(realm, urged):
    ids = [realm.unit("us", "Warriors", realm.home) for _ in range(3)]
    choices = urged("Explore.", False)
    assert sum(choice.id in ids and choice.order.action == Action.EXPLORE for choice in choices) == 1


@pytest.mark.parametrize(
    ("instructed", "turns", "kept"), [(True, 25, False), (False, 1, False), (False, 25, True)]
)
def test_a_wonders_shields_are_not_thrown_away(realm, urged, instructed, turns, kept):
    begin_pyramids(realm, turns)
    assert (product_of(urged("Always build Warriors.", instructed)) >= FIRST_BUILDING) == kept


@pytest.mark.parametrize(("enemy", "kept"), [("Explorer", True), ("Legion", False)])
def test_only_an_armed_enemy_is_worth_a_wonders_shields(realm, urged, enemy, kept):
    begin_pyramids(realm, 25)
    realm.clear()
    realm.unit("them", enemy, realm.around(realm.home)[0])
    assert (product_of(urged("Always build Warriors.", instructed=False)) >= FIRST_BUILDING) == kept


@pytest.mark.parametrize("instructed", [True, False])
def test_a_city_of_one_is_not_turned_to_settlers(realm, urged, instructed):
    begin_pyramids(realm, 1)
    product = product_of(urged("Always build Settlers.", instructed))
    assert (product < FIRST_BUILDING and realm.rules.unit_types[product].founds) == instructed


@pytest.mark.parametrize(("spare", "bought"), [(-1, False), (0, True)])
def test_a_purchase_leaves_half_the_gold(realm, urged, spare, bought):
    world, barracks = realm.game.world(), list(realm.rules.buildings[:]["name"]).index(b"Barracks")
    cost = price(realm.rules, world, world.cities[0], FIRST_BUILDING + barracks)
    realm.lua(f"us:change_gold({2 * cost + spare - world.players[0].gold})")
    choices = urged("Always build Barracks. Always buy Barracks.", instructed=False)
    assert any(choice.order.action == Action.BUY for choice in choices) == bought


@pytest.mark.parametrize(("more", "rash"), [(0, False), (1, True)])
def test_no_city_turns_to_settlers_while_there_are_two(realm, more, rash):
    for _ in range(more):
        realm.unit("us", "Settlers", realm.home)
    world, settlers = realm.game.world(), list(realm.rules.unit_types[:]["name"]).index(b"Settlers")
    world.cities[0].citizens = 4
    assert Caution(realm.rules, world, 0).forbids(0, going_on(Action.BUILD, settlers)) == rash


@pytest.mark.parametrize(("gold", "rash"), [(0, True), (500, False)])
def test_taxes_are_lowered_only_if_the_treasury_lasts(realm, gold, rash):
    world = prepared_view(realm.game, "full", 0)
    city, player = world.cities[0], world.players[0]
    player.gold, player.tax, city.surplus[Output.TRADE], city.surplus[Output.GOLD] = gold, 40, 20, 1
    assert income_at(world, 0) == 1 - 8
    assert Caution(realm.rules, world, gold).forbids(-1, going_on(Action.RATES, 0)) == rash


@pytest.mark.parametrize(("attacker", "rash"), [("Warriors", True), ("Armor", False)])
def test_an_attack_is_rash_unless_its_odds_are_good(realm, attacker, rash):
    field, enemy = list(filter(realm.land, realm.around(realm.home)[:8]))[:2]
    unit, prey = realm.unit("us", attacker, field), realm.unit("them", "Phalanx", enemy)
    world = prepared_view(realm.game, "full", 0)
    caution, row = Caution(realm.rules, world, 0), list(world.units[:]["id"]).index(unit)
    attacks = going_on(Action.ATTACK, enemy), going_on(Action.CHASE, prey)
    assert [caution.forbids(row, order) for order in attacks] == [rash, rash]


@pytest.mark.parametrize(
    ("action", "present", "target", "rash"),
    [
        (Action.DECLARE_WAR, b"Barracks", b"Barracks", True),
        (Action.DISBAND, b"Barracks", b"Barracks", True),
        (Action.BUILD, b"Barracks", b"Palace", True),
        (Action.BUILD, b"Pyramids", b"Colossus", True),
        (Action.BUILD, b"Barracks", b"Temple", False),
        (Action.BUILD, b"Pyramids", b"Pyramids", False),
    ],
)
def test_war_disbanding_a_new_palace_and_dropping_a_wonder_are_rash(realm, action, present, target, rash):
    world = realm.game.world()
    buildings, city = list(realm.rules.buildings[:]["name"]), world.cities[0]
    city.product = city.last_product = FIRST_BUILDING + buildings.index(present)
    city.shield_stock = city.last_stock = 30
    order = going_on(action, FIRST_BUILDING + buildings.index(target))
    assert Caution(realm.rules, world, 0).forbids(0, order) == rash


def test_an_aircraft_over_the_sea_is_sent_to_a_city_before_all_else(realm):
    sea = next(tile for tile in range(realm.rules.map.tile_count) if not realm.land(tile))
    realm.unit("us", "Bomber", sea)
    (bomber,) = (one for one in advise(realm.game, QUICK, seed=1).advice if one.actor == "Bomber")
    assert (bomber.steps[0].choice.order.target, bomber.priority) == (realm.home, 1)


def test_an_instruction_needs_no_gain_and_is_followed_only_if_it_changed_the_order(realm):
    def town(*instructions):
        return advise(realm.game, replace(QUICK, rollouts=1, instructions=instructions), seed=1).advice[2]

    begin_pyramids(realm, 25)
    instructed, kept = town("Build Barracks."), town("Do not build Barracks.")
    reason = instructed.steps[0].reason
    assert (instructed.order, instructed.priority, instructed.gain) == ("build Barracks", 1, None)
    assert (reason.influence, reason.sentence.text) == ("followed", "Build Barracks.")
    assert (kept.order, kept.steps[0].reason.influence) == ("keep building Pyramids", "related")
    assert town("Build Pyramids.").steps[0].reason.influence == "related"
    assert town("Do not build wonders.").steps[0].basis == Basis.INSTRUCTED


def test_a_small_game_is_advised_for_growth(realm):
    assert Adviser(QUICK, 1).strategist(realm.game, 1, unheard).size == "large"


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
    world = prepared_view(stage.game, "full", 0)
    first, second = (list(world.units[:]["id"]).index(ids[kind]) for kind in kinds)
    for ship_order, clash in (((Action.SENTRY, places["Trireme"]), False), ((Action.EXPLORE, -1), True)):
        orders = {"Workers": (Action.BOARD, ids["Trireme"]), "Trireme": ship_order}
        world.units[first].action, world.units[first].target = orders[kinds[0]]
        assert Caution(stage.rules, world, 0).forbids(second, going_on(*orders[kinds[1]])) == clash


def test_the_budget_shrinks_as_the_position_grows(realm):
    known, budgets = realm.game.world("fair"), []
    for units in (5, 300, 8_000):
        known.status.unit_count = units
        budgets.append(rollouts_for(known, 20))
    assert budgets[0] >= 500 and budgets[0] > budgets[1] > budgets[2] >= 1
