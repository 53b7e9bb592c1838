"""Under fair sight, nothing that a player cannot know reaches its orders or its units' paths."""

import re

import numpy as np
import pytest

import civreader
from civreader import Action, Game, InputError, Orders, give
from civreader.agents.sight import prepared_view
from civreader.engine.access import run_lua
from civreader.world.geometry import distance
from civreader.world.orders import KNOWN_LAND


@pytest.fixture(scope="module")
def twins(tmp_path_factory):
    """A game some turns in, and the same with other land, units, techs and gold where we cannot see."""
    game, agent = Game.new(seed=3), civreader.agent("best", rollouts=1)
    for _ in range(5):
        game.step(agent.act(game))
    folder, shape, tiles = tmp_path_factory.mktemp("twins"), game.rules().map, game.world().tiles
    game.save(folder / "first.sav")

    def redraw(line):
        row = tiles[int(line[1]) * shape.width :][: shape.width]
        letters = (
            "m" if tile.continent > 0 and not tile.known else old
            for old, tile in zip(line[2], row, strict=True)
        )
        return f't{line[1]}="{"".join(letters)}"'

    (folder / "second.sav").write_text(
        re.sub(r'(?m)^t(\d{4})="(.*)"', redraw, (folder / "first.sav").read_text())
    )
    first, second = Game.load(folder / "first.sav"), Game.load(folder / "second.sav")
    run_lua(
        second,
        """local them = find.player(1)
        them:change_gold(900)
        them:give_tech(find.tech_type("Gunpowder"), 0, false, "stolen")
        for city in them:cities_iterate() do
            them:create_unit(city.tile, find.unit_type("Musketeers"), 0, nil, -1)
        end""",
    )
    return first, second


def orders(name, game, **options):
    """With the values that a search gave them, which would show a leak too small to change an order."""
    agent = civreader.agent(name, rollouts=48, seed=1, **options)
    given = agent.act(game)
    values = [float(choice.score) for choice in getattr(agent, "choices", [])]
    return given.given[: given.count].tolist() + values


def test_the_twins_differ_only_under_fog(twins):
    for sight, same in (("full", False), ("fair", True)):
        first, second = (game.world(sight) for game in twins)
        for rows in ("players", "units", "tiles"):
            assert (first[rows].tobytes() == second[rows].tobytes()) == same


@pytest.mark.parametrize("name", ["best", "text", "uct", "scripted", "random"])
def test_games_that_differ_only_under_fog_get_the_same_orders(twins, name):
    options = {} if name == "best" else {"sight": "fair"}
    first, second = (game.clone() for game in twins)
    assert orders(name, first, **options) == orders(name, second, **options) != []


def test_with_full_sight_they_do_not(twins):
    assert orders("text", twins[0]) != orders("text", twins[1])


def test_a_unit_kept_to_known_land_walks_alike_whatever_the_fog_hides(twins):
    world, rules = twins[0].world(), twins[0].rules()
    goal = next(int(city.tile) for city in world.cities[:9] if city.owner == 1)
    walkers = [unit for unit in world.units[: world.status.unit_count] if unit.owner == 0 and unit.moves <= 3]
    places = []
    for game in (twin.clone() for twin in twins):
        given = Orders.new()
        for unit in walkers:
            give(given, Action.GO, unit.id, goal, KNOWN_LAND)
        game.step(given)
        after = game.world()
        tiles = {unit.id: int(unit.tile) for unit in after.units[: after.status.unit_count]}
        places.append([tiles[unit.id] for unit in walkers if rules.unit_types[unit.type].works])
    assert places[0] == places[1] != [unit.tile for unit in walkers if rules.unit_types[unit.type].works]


def test_a_chase_ends_when_its_prey_is_out_of_sight(stage):
    tile = stage.inland()
    far = next(other for other in stage.around(tile) if distance(stage.rules.map, tile, other) == 2)
    hunter, prey = stage.unit("us", "Warriors", tile), stage.unit("them", "Workers", far)
    for detail, refused in ((0, 0), (KNOWN_LAND, 1)):
        given = Orders.new()
        give(given, Action.CHASE, hunter, prey, detail)
        stage.game.clone().step(given)
        assert given.refused == refused


def test_guesses_agree_with_what_is_known_and_differ_elsewhere(twins):
    game = twins[0]
    count, known = game.rules().map.tile_count, game.world("fair")
    seen, mapped = known.tiles[:count]["last_seen"] == game.turn, known.tiles[:count]["known"]
    guesses = [prepared_view(game, "fair", seed) for seed in range(6)]
    for guess in guesses:
        assert (guess.tiles[:count]["terrain"] == known.tiles[:count]["terrain"])[mapped].all()
        theirs = list(guess.units[known.status.unit_count : guess.status.unit_count])
        assert theirs and all(unit.owner == 1 and not seen[unit.tile] for unit in theirs)
        assert guess.players[1].city_count > 0
    assert len({guess.tiles[:count]["terrain"].tobytes() for guess in guesses}) == len(guesses)
    assert all(0.02 < np.mean(guess.tiles[:count]["continent"] > 0) < 0.7 for guess in guesses)


def test_the_exact_simulator_cannot_be_fair():
    with pytest.raises(InputError, match="needs sight full"):
        civreader.agent("best", simulator="exact")
    assert civreader.agent("best", simulator="exact", sight="full", rollouts=8, depth=2).act(Game.new()).count
