import json
import re

import pytest

from civreader import Game, InputError, Orders
from civreader.agents.fairness import Blindfold
from civreader.engine.access import run_lua


def all_that_shows(game):
    return game.observe(), game.describe(), game.choices()


def test_an_observation_is_plain_data_that_agrees_with_freeciv(midgame):
    seen = midgame.observe()
    assert json.loads(json.dumps(seen)) == seen
    checks = [f"us:gold() == {seen['player']['gold']}", f"us:num_units() == {len(seen['units'])}"]
    checks += [f"us:num_cities() == {len(seen['cities'])}"]
    checks += [f'us:knows_tech(find.tech_type("{tech}"))' for tech in seen["player"]["techs"]]
    for unit in seen["units"]:
        found = f"find.unit(us, {unit['id']})"
        checks += [f'{found}.utype:rule_name() == "{unit["type"]}"', f"{found}.tile.nat_x == {unit['x']}"]
    for city in seen["cities"]:
        found = f"find.city(us, {city['id']})"
        checks += [f"{found}.size == {city['size']}", f"{found}.tile.nat_y == {city['y']}"]
    for tile in seen["map"]["tiles"][::5]:
        found = f"find.tile({tile['x']}, {tile['y']})"
        checks += [f'{found}.terrain:rule_name() == "{tile["terrain"]}"']
        checks += [f'{found}:has_extra("{extra}")' for extra in tile["extras"]]
    run_lua(midgame, f"local us = find.player(0) if {' and '.join(checks)} then us:change_gold(1) end")
    assert midgame.observe()["player"]["gold"] == seen["player"]["gold"] + 1


def test_nothing_shows_of_what_is_hidden():
    game = Game.new(seed=2)
    before, world = all_that_shows(game), game.world()
    tile = next(unit.tile for unit in world.units[: world.status.unit_count] if unit.owner == 1)
    run_lua(
        game,
        f"""local them = find.player(1) them:create_city(find.tile({tile}), "Hidden") them:change_gold(99)
        them:create_unit(find.tile({tile}), find.unit_type("Armor"), 0, nil, -1)
        them:give_tech(find.tech_type("Alphabet"), 0, false, "script")""",
    )
    assert game.world().status.city_count == 1
    assert all_that_shows(game) == before


def test_a_fair_game_shows_the_same_and_no_more_however_it_is_asked(midgame):
    class Player:
        def act(self, game):
            assert all_that_shows(game) == all_that_shows(midgame)
            assert game.choices("full") == game.choices()
            ahead = game.clone()
            for _ in range(3):
                ahead.step(ahead.orders([ahead.choices()[-1].id]))
            assert ahead.describe().startswith(f"Turn {game.turn + 3}.")
            return Orders.new()

    blindfold = Blindfold(Player(), 0)
    blindfold.act(midgame)
    assert not blindfold.slipped


def test_a_description_keeps_to_its_size_and_says_what_it_leaves_out(midgame):
    seen, whole = midgame.observe(), midgame.describe(100_000)
    assert all(f"{unit['type']} {unit['id']} ({unit['x']}, {unit['y']})" in whole for unit in seen["units"])
    first, city = int(re.search(r"x from (\d+)", whole)[1]), seen["cities"][0]
    assert re.search(rf"^ *{city['y']} (\S+)$", whole, re.MULTILINE)[1][city["x"] - first] == "#"
    for size in [1, 50, *range(300, len(whole), 97)]:
        text = midgame.describe(max_chars=size)
        assert 0 < len(text) <= size
        if size >= 300:
            listed = sum(f"{unit['type']} {unit['id']} " in text for unit in seen["units"])
            assert listed == len(seen["units"]) or f"units ({listed} of {len(seen['units'])} shown)" in text
    with pytest.raises(InputError, match="max_chars"):
        midgame.describe(0)


def test_a_large_game_on_other_rules(engine):
    game = Game.new("standard", seed=1, ruleset="civ2civ3", engine=engine)
    game.step(game.orders([next(choice.id for choice in game.choices() if ":found:" in choice.id)]))
    assert json.dumps(game.observe()) and len(game.observe()["rivals"]) > 1 and "Map" in game.describe()
