import civreader
from civreader import Action
from civreader.engine.access import run_lua
from civreader.engine.tally import standings
from civreader.match import Match, play
from civreader.settings import GameSettings, SearchSettings


class Idle:
    def act(self, game):
        return civreader.Orders.new()


def test_a_result_has_our_rank_and_the_continents_that_we_settled():
    match = Match(
        agent="random", seed=1, game=GameSettings(scenario="standard", turns=5), search=SearchSettings()
    )
    game, _ = match.start()
    idle = play(match, game.clone(), Idle())
    assert (idle.score, idle.rank, idle.continents) == (0, 5, 0)

    run_lua(
        game,
        """local cities = 0
        for tile in whole_map_iterate() do
          if cities < 40 and tile.terrain:rule_name() == "Grassland" and tile:num_units() == 0 then
            local free = true
            for other in tile:square_iterate(3) do free = free and not other:city() end
            if free then find.player(0):create_city(tile, ""); cities = cities + 1 end
          end
        end""",
    )
    settled = play(match, game, Idle())
    world = game.world()
    cities = world.cities[: world.status.city_count]
    continents = {world.tiles[city.tile].continent for city in cities if city.owner == world.status.seat}
    assert (settled.rank, settled.continents) == (1, len(continents)) and 1 < len(continents) < 40


class Builder:
    """Founds one city, and buys a Barracks and then Warriors."""

    def act(self, game):
        rules, world, orders = game.rules(), game.world(), civreader.Orders.new()
        cities = [city for city in world.cities[: world.status.city_count] if city.owner == 0]
        if not cities:
            settler = next(unit for unit in world.units if unit.owner == 0)
            civreader.give(orders, Action.FOUND, settler.id, settler.tile)
            return orders
        barracks = rules.buildings[:]["name"].tolist().index(b"Barracks")
        warriors = rules.unit_types[:]["name"].tolist().index(b"Warriors")
        product = warriors if cities[0].buildings[barracks] else 200 + barracks
        civreader.give(orders, Action.BUILD, cities[0].id, product)
        civreader.give(orders, Action.BUY, cities[0].id)
        return orders


def test_a_result_has_the_standings_and_what_our_cities_finished():
    settings = GameSettings(turns=6, players=3, set=("gold=5000", "sciencebox=1"))
    match = Match(agent="builtin", seed=1, game=settings, search=SearchSettings())
    game, _ = match.start()
    result = play(match, game, Builder())
    world = game.world()
    assert len(result.standings) == 3
    # The free Palace is a building, and was not built.
    assert result.built == {"Warriors": world.players[0].units_built, "Barracks": 1}
    assert result.built["Warriors"] == 4
    [ours] = [row for row in result.standings if row.ours]
    assert (ours.name.encode(), ours.score) == (world.players[0].name, result.score)
    assert (ours.citizens, ours.cities, ours.buildings) == (1, 1, 2)
    assert ours.techs == len(result.researched) > 0
    assert max(row.score for row in result.standings if not row.ours) == result.opponent_score


def test_barbarians_have_no_standing():
    game = civreader.Game.new(set={"onsetbarbs": 1})
    game.step()
    run_lua(game, f"edit.unleash_barbarians(find.tile({game.world().units[0].tile}))")
    assert (game.world().status.player_count, len(standings(game))) == (3, 2)
