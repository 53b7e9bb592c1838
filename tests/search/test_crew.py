import numpy as np
import pytest

from civreader import Game
from civreader.search.crew import Crew
from civreader.search.learning import Layers, Learning
from civreader.search.montecarlo import new_network
from civreader.search.plans import deal
from civreader.search.worker import BATCH
from civreader.settings import SearchSettings

DEPTH = 10


@pytest.fixture
def crew():
    game = Game.new(seed=1)
    crew = Crew(game.rules(), new_network(DEPTH, Layers(), Learning()), SearchSettings(threads=3))
    with crew.at(game):
        yield crew


def fill(number, batch):
    deal(batch, BATCH, DEPTH, np.random.default_rng(number))["turns"] = 0


@pytest.mark.parametrize("count", [0, 1, 5])
def test_batches_are_gathered_whole_and_in_order(crew, count):
    gathered = []
    crew.run_many(
        count, fill, lambda number, batch: gathered.append((number, batch.traces[:]["turns"].sum()))
    )
    assert gathered == [(number, BATCH * DEPTH) for number in range(count)]
    assert crew.simulated_turns == count * BATCH * DEPTH


def test_an_interruption_leaves_no_thread_at_work(crew):
    def interrupt(number, batch):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        crew.run_many(5, fill, interrupt)
    assert (crew.batches[1].traces[:]["turns"] == DEPTH).all()
