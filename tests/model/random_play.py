"""random_play.py GAMES TURNS: imagine games with random candidates and nonsense, and check each world."""

import sys
from collections import Counter

import numpy as np

import civreader
from civreader import give
from civreader.engine.game import start_game
from civreader.rollout.joint_actions import deal
from civreader.settings import GameSettings


def check(rules, world):
    status = world.status
    units, cities = world.units[: status.unit_count], world.cities[: status.city_count]
    tiles = world.tiles[: rules.map.tile_count]
    assert (np.diff(units["id"]) > 0).all() and (np.diff(cities["id"]) > 0).all()
    listed = {}
    for tile in np.flatnonzero(tiles["first_unit"] >= 0):
        index = tiles[tile].first_unit
        while index >= 0:
            assert index not in listed
            listed[int(index)], index = tile, units[index].next_unit
    living = np.flatnonzero(units["owner"] >= 0)
    assert listed == {index: units[index].tile for index in living}
    for unit in units[living]:
        kind, square = rules.unit_types[unit.type], tiles[unit.tile]
        assert 0 < unit.hp <= kind.hp and unit.moves >= 0
        assert unit.home < 0 or cities[unit.home].owner == unit.owner
        assert world.players[unit.owner].allies >> units[square.first_unit].owner & 1
        assert square.city < 0 or world.players[unit.owner].allies >> cities[square.city].owner & 1
        if unit.ship >= 0:
            assert units[unit.ship].owner >= 0 and units[unit.ship].tile == unit.tile
        else:
            assert square.city >= 0 or kind.native[square.terrain] or kind.native_extras & square.extras
    worked = Counter(tiles["worked_by"].tolist())
    for index, city in enumerate(cities):
        if city.owner >= 0:
            assert tiles[city.tile].city == index
            assert city.citizens >= 1 and city.food_stock >= 0 and city.shield_stock >= 0
        else:
            assert worked[index] == 0
    for number, player in enumerate(world.players[: status.player_count]):
        assert player.unit_count == (units["owner"] == number).sum()
        assert player.city_count == (cities["owner"] == number).sum()
        assert min(player.tax, player.luxury, 100 - player.tax - player.luxury) >= 0


def main(games, turns):
    crowded = {"aifill": 4, "mapsize": "FULLSIZE", "size": 1, "huts": 200, "onsetbarbs": 5}
    for ruleset, server in (("classic", None), ("civ2", None), ("civ2civ3", crowded)):
        settings = GameSettings(scenario="standard" if server else "duel", ruleset=ruleset)
        game = start_game(settings, seed=4, server=server, autoplay=True)
        for _ in range(turns):
            game.step()
        agent = civreader.agent("text", rollouts=9, depth=turns, threads=1)
        agent.act(game)
        pool, batch, rng = agent.search.pool, agent.search.pool.batches[0], np.random.default_rng(0)
        worker, rules = pool.workers[0], game.rules()
        for _ in range(games):
            deal(batch, 1, turns, rng)["epsilon"] = 1
            pool.run(batch)
            world = worker.sandbox.world
            check(rules, world)
            worker.orders.count = 0
            ids = [
                *world.units[: world.status.unit_count]["id"],
                *world.cities[: world.status.city_count]["id"],
            ]
            for _ in range(100):
                target = rng.choice([rng.integers(-2, 12), rng.integers(1200), rng.choice(ids), 1 << 30])
                give(worker.orders, rng.integers(-1, 24), rng.choice(ids), target, rng.integers(-10, 110))
            for _ in range(3):
                pool.parts[0].step(rules, worker.sandbox, worker.orders)
                check(rules, world)
            print("valid")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
