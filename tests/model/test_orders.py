"""Selling, refits, visits to cities, treaties, fuel, plague and tech upkeep, in the engine and the model."""

import numpy as np
import pytest
from model_kit import both, imagine, unit

from civreader import Action, Game, Orders, give
from civreader.engine.access import apply_orders, changing, run_lua
from civreader.measure.games import prepared
from civreader.model.economy import plague_risk
from civreader.model.opponent.features import new_opponent
from civreader.model.refits import may_upgrade, upgrade_price
from civreader.model.research import tech_upkeep
from civreader.model.rng import seed_rng
from civreader.model.step import play_turn
from civreader.model.trade import route_limit, route_value
from civreader.model.treaties import may_treat
from civreader.model.turn import copy_world, follow_orders
from civreader.model.units import find_unit
from civreader.world.geometry import distance
from civreader.world.record import NONE
from civreader.world.rules import FIRST_BUILDING

civ2civ3 = pytest.mark.parametrize("stage_ruleset", ["civ2civ3"])
either_ruleset = pytest.mark.parametrize("stage_ruleset", ["classic", "civ2civ3"])


@pytest.fixture
def stage_engine(engine):
    return engine


@pytest.fixture
def home(stage):
    """The tile of our city. Theirs is as far away as can be."""
    tile, tiles = stage.inland(), stage.game.world().tiles[: stage.rules.map.tile_count]
    land = np.flatnonzero(tiles["continent"] > 0).tolist()
    stage.city("us", tile)
    stage.city("them", max(land, key=lambda other: distance(stage.rules.map, tile, other)))
    return tile


def listed(given):
    orders = Orders.new()
    for order in given:
        give(orders, *order)
    return orders


def obeyed(game, *given, refused=0):
    """Both worlds once these orders have been carried out, before the turn ends."""
    sandbox, orders = imagine(game), listed(given)
    follow_orders(game.rules(), sandbox, orders)
    with changing(game) as engine:
        apply_orders(engine, orders)
    assert orders.refused == refused
    return prepared(game), sandbox.world


def number(table, name):
    return table[:]["name"].tolist().index(name.encode())


def building(stage, name):
    return FIRST_BUILDING + number(stage.rules.buildings, name)


def city_at(world, tile):
    return world.cities[world.tiles[tile].city]


def teach(stage, *techs, player="us"):
    for tech in techs:
        stage.lua(f'{player}:give_tech(find.tech_type("{tech}"), 0, false, "test")')


def supported(stage, kind, tile, home):
    stage.lua(f'us:create_unit(find.tile({tile}), find.unit_type("{kind}"), 1, find.tile({home}):city(), -1)')
    world = stage.game.world()
    return int(world.units[world.status.unit_count - 1].id)


def grow(stage, tile, citizens):
    """Settlers join a city until it has so many citizens."""
    while city_at(stage.game.world(), tile).citizens < citizens:
        kind = "Migrants" if stage.game.ruleset == "civ2civ3" else "Settlers"
        obeyed(stage.game, (Action.JOIN, stage.unit("us", kind, tile), tile))


def test_a_unit_disbanded_in_a_city_leaves_shields_that_a_change_of_product_keeps(stage, home):
    city = city_at(stage.game.world(), home).id
    inside, outside = stage.unit("us", "Legion", home), stage.unit("us", "Legion", stage.around(home)[0])
    given = (
        (Action.BUILD, city, number(stage.rules.unit_types, "Settlers")),
        (Action.DISBAND, inside),
        (Action.DISBAND, outside),
        (Action.BUILD, city, building(stage, "Barracks")),
    )
    for world in obeyed(stage.game, *given):
        assert (world.players[0].unit_count, city_at(world, home).shield_stock) == (0, 20)


@either_ruleset
def test_an_upgrade_needs_a_city_and_gold(stage, home):
    teach(stage, "Feudalism")
    stage.lua("us:change_gold(100)")
    inside, outside = (
        supported(stage, "Phalanx", home, home),
        stage.unit("us", "Phalanx", stage.around(home)[0]),
    )
    before = prepared(stage.game)
    price = upgrade_price(stage.rules, before, unit(before, inside))
    assert price > 0 and may_upgrade(stage.rules, before, find_unit(before, inside))
    real, model = obeyed(stage.game, (Action.UPGRADE, outside), (Action.UPGRADE, inside), refused=1)
    for world in (real, model):
        assert world.players[0].gold == before.players[0].gold - price
        assert unit(world, inside).type == number(stage.rules.unit_types, "Pikemen")
        assert unit(world, outside).type == number(stage.rules.unit_types, "Phalanx")
    assert unit(real, inside).veteran == unit(model, inside).veteran
    stage.lua("us:change_gold(-us:gold())")
    poor = stage.unit("us", "Phalanx", home)
    for world in obeyed(stage.game, (Action.UPGRADE, poor), refused=1):
        assert unit(world, poor).type == number(stage.rules.unit_types, "Phalanx")


def test_a_unit_takes_a_new_home_and_keeps_its_order(stage, home):
    other = next(filter(stage.land, stage.around(home)[12:]))
    stage.city("us", other)
    moved, free = supported(stage, "Warriors", other, home), stage.unit("us", "Warriors", other)
    given = (Action.FORTIFY, moved, other), (Action.REHOME, moved), (Action.REHOME, free)
    for world in obeyed(stage.game, *given, refused=1):
        assert (unit(world, moved).home, unit(world, free).home) == (world.tiles[other].city, NONE)
        assert unit(world, moved).action == Action.FORTIFY


def test_a_city_sells_one_building_a_turn_and_never_its_palace(stage, home):
    city, barracks = city_at(stage.game.world(), home).id, building(stage, "Barracks")
    teach(stage, "Pottery")
    for product in (barracks, building(stage, "Granary")):
        stage.lua("us:change_gold(500)")
        both(stage.game, [], [(Action.BUILD, city, product), (Action.BUY, city)])
    gold = stage.game.world().players[0].gold
    given = [(Action.SELL, city, building(stage, name)) for name in ("Palace", "Barracks", "Granary")]
    for world in obeyed(stage.game, (Action.SELL, city, 1), *given, refused=3):
        assert world.players[0].gold == gold + stage.rules.buildings[barracks - FIRST_BUILDING].cost
        assert city_at(world, home).sold and city_at(world, home).buildings[:].sum() == 2
    assert not any(city_at(world, home).sold for world in both(stage.game, []))


@either_ruleset
def test_settlers_walk_to_a_city_and_join_it(stage, home):
    settlers, kind = (
        stage.unit("us", "Settlers", stage.around(home)[9]),
        number(stage.rules.unit_types, "Settlers"),
    )
    warriors = stage.unit("us", "Warriors", home)
    for world in obeyed(stage.game, (Action.JOIN, settlers, home), (Action.JOIN, warriors, home), refused=1):
        assert unit(world, settlers).action == Action.JOIN
    for world in both(stage.game, [], []):
        assert city_at(world, home).citizens == 1 + stage.rules.unit_types[kind].citizens
        assert find_unit(world, settlers) == NONE


def test_a_city_at_its_limit_cannot_be_joined(stage, home):
    grow(stage, home, 8)
    for world in obeyed(stage.game, (Action.JOIN, stage.unit("us", "Settlers", home), home), refused=1):
        assert (city_at(world, home).citizens, world.players[0].unit_count) == (8, 1)


@either_ruleset
def test_a_caravan_helps_only_with_a_wonder(stage, home):
    teach(stage, "Bronze Working")
    city, caravan = city_at(stage.game.world(), home).id, stage.unit("us", "Caravan", stage.around(home)[0])
    helping = Action.HELP_WONDER, caravan, home
    for world in obeyed(stage.game, helping, refused=1):
        assert city_at(world, home).shield_stock == 0
    for world in obeyed(stage.game, (Action.BUILD, city, building(stage, "Colossus")), helping):
        assert (city_at(world, home).shield_stock, world.players[0].unit_count) == (50, 0)


def test_a_trade_route_pays_once_and_then_every_turn(stage, home):
    for tile in stage.around(home)[:20]:
        stage.lua(f'find.tile({tile}):create_extra("River")')
    grow(stage, home, 3)
    both(stage.game, [])
    far = int(stage.game.world().cities[1].tile)
    beside = next(filter(stage.land, stage.around(far)))
    first, second = (supported(stage, "Caravan", beside, home) for _ in range(2))
    before = prepared(stage.game)
    value = route_value(stage.rules, before, 0, 1)
    assert value > 0 and route_limit(stage.rules, before, 0) == 2
    real, model = obeyed(stage.game, (Action.TRADE_ROUTE, first, far))
    assert real.players[0].gold == model.players[0].gold > before.players[0].gold
    for world in (real, model):
        assert world.cities[:2][["route_count", "route_trade"]].tolist() == [(1, value)] * 2
        assert (world.cities[0].partners[0], find_unit(world, first)) == (world.cities[1].id, NONE)
    for world in obeyed(stage.game, (Action.TRADE_ROUTE, second, far), refused=1):
        assert world.cities[0].route_count == 1


@pytest.mark.parametrize(("kind", "survivors"), [("Diplomat", 0), ("Spy", 1)])
def test_an_embassy_shows_a_rival(stage, home, kind, survivors):
    far = int(stage.game.world().cities[1].tile)
    teach(stage, "Pottery", player="them")
    envoy = stage.unit("us", kind, next(filter(stage.land, stage.around(far))))
    assert stage.game.world("fair").players[1].tech_count == 0
    for world in obeyed(stage.game, (Action.EMBASSY, envoy, far)):
        assert (world.players[0].embassies, world.players[0].unit_count) == (0b10, survivors)
    assert stage.game.world("fair").players[1].tech_count > 0


def envoy_beside_them(stage):
    far = int(stage.game.world().cities[1].tile)
    return stage.unit("us", "Diplomat", next(filter(stage.land, stage.around(far)))), far


def test_strangers_cannot_treat(stage, home):
    for world in obeyed(
        stage.game, (Action.CEASEFIRE, 0, 1), (Action.PEACE, 0, 1), (Action.PEACE, 0, 99), refused=3
    ):
        us = world.players[0]
        assert (us.enemies, us.met, us.in_contact) == (0b10, 0, 0)
        assert not may_treat(stage.rules, world, 1, Action.CEASEFIRE)


def test_a_move_that_makes_contact_can_be_followed_by_a_ceasefire_that_runs_out(stage, home):
    theirs = stage.around(home)[9]
    beside = next(tile for tile in stage.around(home) if distance(stage.rules.map, tile, theirs) == 1)
    stage.unit("them", "Workers", theirs)
    scout = stage.unit("us", "Explorer", home)
    given = (Action.PEACE, 0, 1), (Action.CEASEFIRE, 0, 1), (Action.GO, scout, beside)
    real, model = obeyed(stage.game, *given)
    ends = real.players[0].ceasefire_ends[1]
    for world in (real, model):
        assert (world.players[0].enemies, world.players[0].met, world.players[1].ceasefire_ends[0]) == (
            0,
            0b10,
            ends,
        )
    assert not any(
        world.players[0].enemies for world in both(stage.game, *[[]] * (ends - stage.game.turn - 1))
    )
    assert all(world.players[0].enemies for world in both(stage.game, []))


def test_an_offer_stands_out_of_contact_and_is_not_lost_by_asking_for_more(engine):
    game = Game.new(seed=3, engine=engine, set={"contactturns": 2})
    theirs = next(unit for unit in game.world().units[:20] if unit["owner"] == 1)["tile"]
    beside = next(
        tile for tile in game.rules().map.places[theirs].near[1:9] if game.world().tiles[tile].continent > 0
    )
    scout = f'find.player(0):create_unit(find.tile({beside}), find.unit_type("Explorer"), 0, nil, -1)'
    run_lua(game, f'{scout}:kill("editor", nil)')
    assert all(world.players[0].in_contact for world in both(game, *[[(Action.PEACE, 0, 1)]] * 2))
    assert not any(world.players[0].in_contact for world in both(game, []))
    for sight in ("full", "fair"):
        assert (game.world(sight).players[0].enemies, game.world(sight).players[0].offers) == (0b10, 0b10)
    for world in obeyed(game, (Action.CEASEFIRE, 0, 1)):
        assert (world.players[0].enemies, world.players[0].offers) == (0, 0)


def test_asking_every_turn_leads_to_peace_which_costs_the_soldiers_on_their_land(stage, home):
    envoy, far = envoy_beside_them(stage)
    # It fears an army too much to want our land.
    for _ in range(12):
        stage.unit("us", "Armor", home)
    asking = [(Action.CEASEFIRE, 0, 1), (Action.PEACE, 0, 1)]
    both(stage.game, [(Action.EMBASSY, envoy, far), *asking])
    real, model = both(stage.game, *[asking] * 14)
    ends = real.players[0].armistice_ends[1]
    assert ends == model.players[0].armistice_ends[1] > 0
    both(stage.game, *[asking] * (ends - stage.game.turn - 1))
    tiles = prepared(stage.game).tiles
    theirs = next(
        tile
        for tile in stage.around(far)
        if tiles[tile].owner == 1 and tiles[tile].first_unit == NONE and stage.land(tile)
    )
    soldier, worker = stage.unit("us", "Warriors", theirs), stage.unit("us", "Workers", theirs)
    for world in both(stage.game, asking):
        assert world.players[0].at_peace == 0b10
        assert find_unit(world, soldier) == NONE != find_unit(world, worker)


def test_fair_sight_shows_nothing_of_the_dealings_of_others(engine):
    game = Game.new(
        "standard", seed=1, players=4, map_size=1, engine=engine, set={"generator": "RANDOM", "landmass": 80}
    )
    while not game.world().players[1].met & ~1:
        game.step()
    assert not game.world("fair").players[1].met & ~1
    assert not game.world("fair").players[1].met_on[1:].any()


def test_aircraft_refuel_come_back_by_themselves_or_are_lost(stage, home):
    sea = np.flatnonzero(stage.game.world().tiles[: stage.rules.map.tile_count]["continent"] < 0).tolist()
    carrier, open_sea = (
        sea[0],
        next(
            tile
            for tile in sea
            if min(distance(stage.rules.map, tile, other) for other in (home, sea[0])) > 11
        ),
    )
    stage.unit("us", "Carrier", carrier)
    safe = [stage.unit("us", "Fighter", tile) for tile in (home, stage.around(home)[9], carrier)]
    fighter, bomber = stage.unit("us", "Fighter", open_sea), stage.unit("us", "Bomber", open_sea)
    for world in both(stage.game, []):
        assert [(unit(world, id).tile, unit(world, id).fuel) for id in safe] == [
            (home, 1),
            (home, 1),
            (carrier, 1),
        ]
        assert (find_unit(world, fighter), unit(world, bomber).fuel) == (NONE, 1)
    assert all(find_unit(world, bomber) == NONE for world in both(stage.game, []))


def test_a_missile_is_used_up(stage, home):
    tile = stage.around(home)[0]
    stage.unit("them", "Workers", tile)
    for world in obeyed(stage.game, (Action.ATTACK, stage.unit("us", "Cruise Missile", home), tile)):
        assert (world.players[0].unit_count, world.players[1].unit_count) == (0, 0)


@civ2civ3
def test_plague_strikes_by_the_rulesets_formula(stage, home):
    assert plague_risk(stage.rules, prepared(stage.game), 0) == 0
    grow(stage, home, 8)
    sandbox, opponent, turn = imagine(stage.game), new_opponent(stage.rules), stage.game.turn
    # (1 - exp(-(8 - 5) / 10)) * 10 percent, rounded down.
    assert plague_risk(stage.rules, sandbox.start, 0) == 0.025
    teach(stage, "Medicine")
    assert plague_risk(stage.rules, prepared(stage.game), 0) == 0.017
    struck = 0
    for seed in range(2_000):
        copy_world(stage.rules, sandbox.world, sandbox.start)
        seed_rng(sandbox.world, seed)
        play_turn(stage.rules, sandbox, Orders.new(), opponent)
        struck += sandbox.world.cities[0].last_plague == turn
    assert struck == pytest.approx(50, abs=20)


@civ2civ3
def test_tech_upkeep_follows_techs_and_cities(stage, home):
    upkeeps = []
    for tile in (NONE, next(filter(stage.land, stage.around(home)[30:]))):
        if tile == NONE:
            teach(stage, *(name.decode() for name in stage.rules.techs[1:40]["name"]))
        else:
            stage.city("us", tile)
        world = prepared(stage.game)
        upkeeps.append(tech_upkeep(stage.rules, world, 0))
        assert upkeeps[-1] == world.players[0].tech_upkeep
    assert 0 < upkeeps[0] < upkeeps[1]


@civ2civ3
def test_a_tech_that_an_embassy_shows_comes_sooner(stage, home):
    envoy, far = envoy_beside_them(stage)
    teach(stage, "Masonry", player="them")
    masonry = number(stage.rules.techs, "Masonry")

    def turns(game, *given):
        worlds = both(game, [(Action.RESEARCH, 0, masonry), *given])
        while not worlds[0].players[0].techs[masonry]:
            worlds = both(game, [])
        assert worlds[1].players[0].techs[masonry]
        assert worlds[0].players[0].bulbs == worlds[1].players[0].bulbs
        return game.turn

    assert turns(stage.game.clone(), (Action.EMBASSY, envoy, far)) < turns(stage.game)


@civ2civ3
def test_a_city_does_not_grow_on_the_turn_of_a_plague(stage, home, tmp_path):
    both(stage.game, [])
    save, turn = tmp_path / "plague.sav", stage.game.turn
    stage.game.save(save)
    lines = save.read_text().splitlines()
    head = next(row for row, line in enumerate(lines) if line.startswith("c={"))
    columns, cells = lines[head][3:].split(","), lines[head + 1].split(",")
    for name, value in (("turn_plague", turn), ("food_stock", 19)):
        cells[columns.index(f'"{name}"')] = str(value)
    lines[head + 1] = ",".join(cells)
    save.write_text("\n".join(lines))
    for turns, citizens in ((1, 1), (2, 2)):
        assert [world.cities[0].citizens for world in both(Game.load(save), *[[]] * turns)] == [citizens] * 2


@civ2civ3
def test_units_cost_gold_from_the_turn_that_they_are_built_and_go_when_it_runs_out(stage, home):
    teach(stage, "Monarchy")
    both(stage.game, [(Action.REVOLUTION, 0, number(stage.rules.governments, "Monarchy"))], *[[]] * 5)
    for _ in range(8):
        supported(stage, "Warriors", home, home)
    city, warriors = stage.game.world().cities[0].id, number(stage.rules.unit_types, "Warriors")
    stage.lua("us:change_gold(100)")
    before = stage.game.world().players[0]
    real, model = both(stage.game, [(Action.BUILD, city, warriors), (Action.BUY, city)])
    assert real.players[0].units_built == before.units_built + 1
    assert real.players[0].gold == model.players[0].gold
    stage.lua("us:change_gold(-us:gold())")
    count = prepared(stage.game).players[0].unit_count
    _, model = both(stage.game, [(Action.BUILD, city, building(stage, "Barracks"))])
    assert prepared(stage.game).players[0].unit_count == model.players[0].unit_count < count


@civ2civ3
def test_a_tech_is_lost_when_science_does_not_pay_the_upkeep(stage, home):
    teach(stage, *(name.decode() for name in stage.rules.techs[1:80]["name"]))
    before = stage.game.world().players[0]
    assert before.tech_upkeep > before.bulbs + 10
    for world in both(stage.game, []):
        # The refund pays for another, so the count stays.
        assert (before.techs[:] > world.players[0].techs[:]).sum() == 1 and world.players[0].bulbs > 0
