import pytest

from civreader.engine.game import start_game
from civreader.settings import GameSettings
from civreader.world.geometry import distance


@pytest.mark.parametrize("topology", ["", "WRAPX|WRAPY", "WRAPX|ISO", "WRAPX|HEX", "WRAPX|WRAPY|ISO|HEX"])
def test_distance_is_the_fewest_steps_between_the_engines_neighbours(topology):
    server = {"topology": topology, "mapsize": "XYSIZE", "xsize": 20, "ysize": 24, "aifill": 2}
    shape = start_game(GameSettings(scenario="standard"), seed=1, server=server).rules().map
    start = 12 * shape.width + 10
    steps, queue = {start: 0}, [start]
    for tile in queue:
        for other in shape.places[tile].neighbours.tolist():
            if other >= 0 and other not in steps:
                steps[other] = steps[tile] + 1
                queue.append(other)
    near = {tile: count for tile, count in steps.items() if count <= 5}
    assert {tile: distance(shape, start, tile) for tile in near} == near
    assert all(distance(shape, start, tile) <= count for tile, count in steps.items())
