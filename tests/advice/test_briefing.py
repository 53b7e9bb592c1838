"""The dangers that are told of, and which of the player's settings are changed."""

import re
from dataclasses import replace

import numpy as np
import pytest

from civreader import Game
from civreader.actions.decision import Question
from civreader.advice.adviser import Adviser, advise
from civreader.advice.briefing import dangers
from civreader.advice.commitments import Commitments
from civreader.advice.drafting import Basis, Drafter, going_on
from civreader.advice.report import briefing_lines
from civreader.advice.weighing import Gain, bundles, unheard, weigh
from civreader.agents.sight import prepared_view
from civreader.directives.directive import Deed, Directive
from civreader.engine.access import save_text
from civreader.planning.plans import Proposal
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
    known, guess = town.game.world("fair"), prepared_view(town.game, "fair", 0)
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
    planner = Adviser(SearchSettings(rollouts=1, depth=12), 1).strategist(town.game, 1, unheard)
    planner.settings = replace(planner.settings, rollouts=200)
    drafter, target = Drafter(planner, Commitments.of(town.game)), product(town, proposed)
    kept, order = drafter.draft({}), going_on(Action.BUILD, target, target)
    change = drafter.item(Question.BUILD, 0, order, Basis.CHANGED)
    gains = weigh(town.game, planner, kept, [change], (), 1, unheard)
    assert [bundle[0].choice.order.target for bundle, _ in gains] == [target] * changed


def test_a_change_that_changes_nothing_gains_exactly_nothing_after_a_review(town, monkeypatch):
    monkeypatch.setattr(Gain, "is_sure", True)
    monkeypatch.setattr("civreader.advice.weighing.TRIFLE", -1)
    planner = Adviser(SearchSettings(depth=12), 1).strategist(town.game, 1, unheard)
    planner.settings = replace(planner.settings, rollouts=16)
    with planner.pool.at(town.game):
        planner.race(
            [(), (), (), (Proposal((Directive(Deed.BUILD, "Barracks"),)),)], 4, np.random.default_rng(0)
        )
    kept = Drafter(planner, Commitments.of(town.game)).draft({})
    ((_, gain),) = weigh(town.game, planner, kept, [kept[0]._replace(basis=Basis.CHANGED)], (), 1, unheard)
    assert gain == (0, 0)


def test_like_changes_are_weighed_together_but_for_a_city_with_a_work_list(town):
    drafter = Drafter(Adviser(QUICK, 1).strategist(town.game, 1, unheard), Commitments.of(town.game))
    changes = []
    for city, action, name in [
        (1, "BUILD", 5),
        (2, "BUILD", 5),
        (2, "BUY", 5),
        (3, "BUILD", 5),
        (4, "BUILD", 6),
    ]:
        item = drafter.item(Question[action], city, going_on(Action[action], name, name), Basis.CHANGED)
        item.choice.id = city
        changes.append(item)
    finely, coarsely = (
        [[item.choice.id for item in one] for one in bundles(changes, {3}, most)] for most in (3, 2)
    )
    assert (finely, coarsely) == ([[1, 2, 2], [3], [4]], [[1, 2, 2, 4], [3]])


def edited(save, table, **cells):
    """A save, with some cells set in the first row of one of the first player's tables."""
    found = re.search(rf"\[player0\].*?\n{table}=\{{(.*?)\n(.*?)\n", save, re.S)
    row = dict(zip(found[1].replace('"', "").split(","), found[2].split(","), strict=True)) | cells
    head = ",".join(f'"{name}"' for name in row)
    return f"{save[: found.start(1)]}{head}\n{','.join(map(str, row.values()))}{save[found.end(2) :]}"


def test_a_route_a_work_list_and_a_goal_are_told_of_and_left_alone(town, tmp_path):
    build(town, b"Barracks")
    town.unit("us", "Workers", town.home)
    start, end = (
        town.rules.map.places[tile] for tile in (town.home, town.rules.map.places[town.home].neighbours[4])
    )
    route = {"orders_list": '"m"', "dir_list": '"6"', "activity_list": '"?"', "action_list": '"?"'}
    save = edited(
        save_text(town.game).decode(), "u", go="TRUE", goto_x=end.x, goto_y=end.y, orders_length=1, **route
    )
    save = edited(save, "c", wl_length=1, wl_kind0='"UnitType"', wl_value0='"Settlers"')
    (tmp_path / "a.sav").write_text(re.sub(r'(\nr=\{.*\n0,)"[^"]*"', r'\1"Monarchy"', save))
    research, _, city, unit = advise(Game.load(tmp_path / "a.sav"), replace(QUICK, rollouts=1), seed=1).advice
    assert research.note.endswith("your goal is Monarchy") and not research.news
    assert (city.order, city.note) == ("keep building Barracks", "its work list has 1 more item")
    assert unit.where.endswith(f"({start.x}, {start.y})") and not unit.news
    assert re.fullmatch(rf"keep to its route to \w+ \({end.x}, {end.y}\)", unit.order)


def test_the_briefing_opens_with_the_plan_and_progress_is_told(town):
    settings, heard = SearchSettings(rollouts=60, depth=3, instructions=("never build warriors",)), []
    briefing = advise(town.game, settings, seed=1, progress=lambda *step: heard.append(step))
    plan = list(briefing_lines(town.game.world("fair"), briefing))[2][0]
    assert plan.startswith("Plan: Do not build Warriors (your instruction).")
    assert 0 < sum(share for stage, share in heard if stage == "Comparing plans") <= 1


def test_with_no_roll_outs_to_spare_nothing_that_is_set_is_changed(town):
    build(town, b"Barracks")
    briefing = advise(town.game, replace(QUICK, rollouts=1), seed=1)
    assert briefing.advice[2].order.startswith("keep building Barracks")
    assert briefing.under_way.endswith("Build Barracks.") and not any(one.gain for one in briefing.advice)
