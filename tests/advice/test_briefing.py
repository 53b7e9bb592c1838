"""The dangers that are told of, and which of the player's settings are changed."""

from dataclasses import replace

import pytest

from civreader.actions.decision import Actor, Question
from civreader.advice.adviser import Adviser, advise
from civreader.advice.briefing import dangers
from civreader.advice.weighing import going_on, weigh
from civreader.settings import SearchSettings
from civreader.world import Action, Orders, give
from civreader.world.rules import FIRST_BUILDING, Output

QUICK = SearchSettings(rollouts=16, depth=3)


@pytest.fixture
def town(stage):
    stage.home = stage.inland()
    stage.city("us", stage.home)
    stage.far = [tile for tile in range(stage.rules.map.tile_count) if stage.land(tile)][-1]
    stage.unit("them", "Workers", stage.far)
    stage.game.step()
    return stage


def product(stage, name):
    units, buildings = (list(rows[:]["name"]) for rows in (stage.rules.unit_types, stage.rules.buildings))
    return units.index(name) if name in units else FIRST_BUILDING + buildings.index(name)


def build(stage, name):
    orders = Orders.new()
    give(orders, Action.BUILD, stage.game.world().cities[0].id, product(stage, name))
    stage.game.step(orders)


@pytest.mark.parametrize(
    ("guard", "enemy", "danger"),
    [
        (None, "Warriors", "it is empty, and enemy Warriors could walk in"),
        ("Warriors", "Armor", "enemy Armor would beat its best defender 100% of the time"),
        ("Mech. Inf.", "Warriors", None),
        (None, "Explorer", None),
    ],
)
def test_a_city_that_can_fall_is_named(town, guard, enemy, danger):
    if guard:
        town.unit("us", guard, town.home)
    town.unit("them", enemy, next(filter(town.land, town.around(town.home))))
    name = town.game.world().cities[0].name.decode()
    assert advise(town.game, QUICK, seed=1).dangers == ([f"{name} can fall: {danger}."] if danger else [])


def test_famine_disorder_and_an_empty_treasury_are_foretold(town):
    agent = Adviser(seed=1, settings=replace(QUICK, sight="fair"))
    agent.act(town.game)
    known, guess = town.game.world("fair"), agent.search.pool.simulator.view()
    city, known.players[0].gold = known.cities[0], 7
    city.food_stock, city.disorder, city.surplus[Output.FOOD], city.surplus[Output.GOLD] = 3, 1, -2, -3
    assert [told.removeprefix(city.name.decode()) for told in dangers(town.rules, known, guess)] == [
        " is in disorder, and makes nothing.",
        " starves in 2 turns, at -2 food a turn.",
        "The treasury is empty in 3 turns, and buildings will be sold.",
    ]


@pytest.mark.parametrize(
    ("present", "proposed", "changed"), [(b"Barracks", b"Warriors", True), (b"Warriors", b"Barracks", False)]
)
def test_a_change_is_advised_only_if_roll_outs_gain_by_it(town, present, proposed, changed):
    """A lone, empty city does better with a soldier than with Barracks."""
    build(town, present)
    agent = Adviser(seed=1, settings=SearchSettings(rollouts=50, depth=12, sight="fair"))
    agent.act(town.game)
    choices, target = agent.choices[:1].copy(), product(town, proposed)
    city = town.game.world().cities[0]
    choices[0] = going_on(Question.BUILD, 0, Actor.CITY, city.id, Action.BUILD, target, target)
    advised, gains = weigh(town.game, agent.search, choices, seed=1)
    assert advised[0].order.target == product(town, proposed if changed else present)
    assert list(gains) == [0] * changed


def test_with_no_roll_outs_to_spare_nothing_that_is_set_is_changed(town):
    build(town, b"Barracks")
    briefing = advise(town.game, replace(QUICK, rollouts=1), seed=1)
    assert briefing.advice[2].order.startswith("keep building Barracks")
    assert briefing.under_way.endswith("Cities build Barracks.") and not any(
        one.gain for one in briefing.advice
    )
