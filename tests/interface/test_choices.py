import pytest

import civreader
from civreader import Action, Game, InputError, Orders
from civreader.world.orders import AT_A_TILE


def rows(orders):
    return [tuple(order) for order in orders.given[: orders.count].tolist()]


def test_the_engine_takes_every_choice_and_words_tell_them_apart(midgame):
    choices = midgame.choices()
    assert len({choice.id for choice in choices}) == len({(c.actor, c.text) for c in choices}) == len(choices)
    assert {choice.question for choice in choices} >= {"government", "rates", "build", "buy", "focus", "unit"}
    for choice in choices:
        orders = midgame.orders([choice.id])
        midgame.clone().step(orders)
        assert orders.count > 0 and orders.refused == 0, choice


@pytest.mark.parametrize(("name", "sight"), [("best", "fair"), ("scripted", "full"), ("random", "fair")])
def test_an_agents_turn_can_be_said_by_ids(midgame, name, sight):
    player, width = civreader.agent(name, rollouts=8, depth=2, sight=sight), midgame.rules().map.width
    for _ in range(6):
        wanted, choices = player.act(midgame), midgame.choices(sight)
        said = {choice.id: rows(midgame.orders([choice.id], sight)) for choice in choices}
        ids = [id for id, orders in said.items() if set(orders) <= set(rows(wanted))]
        for action, actor, tile, _ in set(rows(wanted)) - set(rows(midgame.orders(ids, sight))):
            ids.append(f"{actor}:{Action(action).name.lower()}:{tile % width},{tile // width}")
        assert sorted(rows(midgame.orders(ids, sight))) == sorted(rows(wanted))
        midgame.step(wanted)


@pytest.mark.parametrize(
    "instructions", [[], ["Make peace with everyone", "Set luxury to 10%", "Build 2 Diplomats"]]
)
def test_all_that_bests_policy_orders_in_a_game_is_listed(instructions):
    game = Game.new(seed=1, set={"sciencebox": 15, "gold": 200})
    player, used = civreader.agent("best", rollouts=1, instructions=instructions), set()
    for _ in range(24):
        wanted = player.act(game)
        listed = {order for choice in game.choices() for order in choice._orders}
        missing = {order[:3] for order in rows(wanted)} - {order[:3] for order in listed}
        assert not missing if not instructions else all(order[0] in AT_A_TILE for order in missing)
        used |= {order[0] for order in rows(wanted)}
        game.step(wanted)
    assert Action.CEASEFIRE in used if instructions else Action.GO in used


def test_selling_refitting_visiting_and_treating_are_listed_and_done(stage):
    home = stage.inland()
    far = next(tile for tile in range(home + 200, 9999) if stage.land(tile))
    stage.city("us", home)
    stage.city("them", far)
    stage.game.step()  # A city cannot buy on the turn that it is founded.
    stage.lua("""us:change_gold(500) us:give_tech(find.tech_type("Feudalism"), 0, false, "script")""")
    old, spare, settlers = (stage.unit("us", kind, home) for kind in ("Warriors", "Horsemen", "Settlers"))
    envoy = stage.unit("us", "Diplomat", next(tile for tile in stage.around(far) if stage.land(tile)))
    game = stage.game
    (city,) = game.observe()["cities"]

    def step(*beginnings):
        ids = [next((c.id for c in game.choices() if c.id.startswith(each)), each) for each in beginnings]
        game.step(orders := game.orders(ids))
        assert orders.refused == 0
        return game.observe()

    seen = step(
        *(f"{old}:upgrade:Pikemen", f"{old}:fortify", f"{spare}:disband", f"{settlers}:join"),
        *(f"{envoy}:embassy", f"{city['id']}:buy:Barracks", "rates:50,10"),
    )
    assert [unit["type"] for unit in seen["units"]] == ["Pikemen"] and seen["cities"][0]["size"] == 2
    assert seen["rivals"][0]["embassy"] and seen["player"]["rates"]["luxury"] == 10
    assert seen["rivals"][0]["offer"] == "ceasefire" and "offers ceasefire" in game.describe()
    seen = step(f"{city['id']}:sell:Barracks", "ceasefire:1")
    (rival,) = seen["rivals"]
    assert "Barracks" not in seen["cities"][0]["buildings"]
    assert (rival["stance"], rival["treaty"], rival["offer"]) == ("truce", "ceasefire", None)
    assert f"ceasefire until turn {rival['treaty_ends']}, then war" in game.describe()
    assert {c.id for c in game.choices() if c.question == "diplomacy"} == {"peace:1", "declare_war:1"}
    assert step("declare_war:1")["rivals"][0]["stance"] == "war"


@pytest.mark.parametrize("also", [[], ["build"]])
def test_a_city_changes_its_product_and_buys_it_at_once(stage, also):
    stage.city("us", stage.inland())
    stage.city("them", next(t for t in range(stage.inland() + 200, 9999) if stage.land(t)))
    stage.lua("us:change_gold(500)")
    game = stage.game
    game.step(game.orders([choice.id for choice in game.choices() if choice.id.endswith("build:Settlers")]))
    (city,), gold = game.observe()["cities"], game.observe()["player"]["gold"]
    assert city["product"] != "Warriors"
    (choice,) = (choice for choice in game.choices() if choice.id == f"{city['id']}:buy:Warriors")
    game.step(game.orders([choice.id, *(f"{city['id']}:{verb}:Warriors" for verb in also)]))
    after = game.observe()
    assert "Warriors" in [unit["type"] for unit in after["units"]]
    assert choice.text == f"buy Warriors for {gold + city['surplus']['gold'] - after['player']['gold']} gold"


def test_a_unit_goes_to_a_tile_that_is_not_listed():
    game = Game.new(seed=1)
    unit, width = game.observe()["units"][0], game.rules().map.width
    assert rows(game.orders([f"{unit['id']}:go:3,2"])) == [(Action.GO, unit["id"], 2 * width + 3, 1)]
    assert rows(game.orders([f"{unit['id']}:chase:77"])) == [(Action.CHASE, unit["id"], 77, 1)]


def test_bad_ids_are_named_with_what_would_be_right(midgame):
    seen = midgame.observe()
    city, unit = seen["cities"][0]["id"], seen["units"][0]["id"]
    for ids, message in [
        ([f"{city}:build:Warior"], f"nearest are {city}:build:Warriors"),
        ([f"{city}:go:1,1"], "no choice"),
        (["99999:go:1,1"], "no choice"),
        ([f"{unit}:go:999,1"], "off the map"),
        ([f"{unit}:go:1,1", f"{unit}:go:2,2"], "cannot both"),
        ([f"{city}:build:Warriors", f"{city}:build:Settlers"], "cannot both"),
        ("continue", "a list"),
        ([3], "a string"),
    ]:
        with pytest.raises(InputError, match=message):
            midgame.orders(ids)
    buy = next(choice for choice in midgame.choices() if ":buy:" in choice.id)
    with pytest.raises(InputError, match="cannot both"):
        midgame.orders([f"{buy.id.split(':')[0]}:build:Barracks", buy.id])


def test_a_finished_game_has_no_choices(stage):
    stage.game.step(Orders.new())
    assert stage.game.over and stage.game.choices() == []
