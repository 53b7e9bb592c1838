"""Under fair sight, nothing that a player cannot know reaches its orders or its units' paths."""

import re

import numpy as np
import pytest

import civreader
from civreader import Action, Game, InputError, Orders, give
from civreader.agents.fairness import Blindfold
from civreader.agents.sight import prepared_view
from civreader.engine.access import run_lua
from civreader.match import Match, play
from civreader.settings import GameSettings, SearchSettings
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


class Prier:
    """Notes all that it can get from a game, by looking and by looking ahead."""

    def act(self, game):
        mark, walker, self.seen = game.snapshot(), civreader.agent("scripted", sight="fair"), []
        self.world, self.ahead = game.world("full"), game.clone()
        for copy in (self.ahead, game.clone(seed=2), game):
            for _ in range(6):
                self.seen.append((copy.turn, copy.scores, copy.digest()))
                copy.step(walker.act(copy))
        game.restore(mark)
        return walker.act(game)


def test_a_users_agent_gets_nothing_from_under_the_fog(twins):
    priers = [Prier(), Prier()]
    for prier, game in zip(priers, (twins[0], twins[1].clone(seed=9)), strict=True):
        Blindfold(prier, seed=1).act(game)
    first, second = priers
    assert first.seen == second.seen
    assert first.world.status.unit_count == twins[0].world("fair").status.unit_count
    assert first.world.status.unit_count < twins[0].world().status.unit_count
    assert first.seen[:6] == first.seen[12:] and first.seen[5] != first.seen[11]

    ahead = first.ahead.world()
    units, cities = ahead.units[: ahead.status.unit_count], ahead.cities[: ahead.status.city_count]
    assert first.ahead.turn == twins[0].turn + 6 and len(units) and len(cities)
    assert all(unit.owner == ahead.status.seat or ahead.tiles[unit.tile].seen for unit in units)
    assert [ahead.tiles[city.tile].city for city in cities] == list(range(len(cities)))
    assert ahead.tiles[:]["known"].sum() > first.world.tiles[:]["known"].sum()


@pytest.mark.parametrize(
    ("deed", "label"),
    [
        (lambda game, path: game.world(), "fair"),
        (lambda game, path: game.save(path), "full"),
        (lambda game, path: Game.new().restore(game.snapshot()), "full"),
    ],
)
def test_a_game_is_labelled_by_what_was_enforced(tmp_path, deed, label):
    class Mine:
        def act(self, game):
            deed(game, tmp_path / "my.sav")
            orders, unit = Orders.new(), game.world().units[0]
            give(orders, Action.GO, unit.id, unit.tile)
            return orders

    match = Match(agent="my:Mine", seed=1, game=GameSettings(turns=1), search=SearchSettings(sight="fair"))
    given = []
    assert play(match, Game.new(seed=1), Mine(), after_turn=given.append).settings["sight"] == label
    assert given[0].given[0].detail == KNOWN_LAND
