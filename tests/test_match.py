import civreader
from civreader.engine.access import run_lua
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
