import numpy as np
import pytest

from civreader import Game
from civreader.rollout.joint_actions import deal
from civreader.rollout.pool import Pool
from civreader.rollout.records import BATCH
from civreader.rollout.reward import Reward
from civreader.rollout.settings import RolloutSettings
from civreader.rollout.simulators import Fast
from civreader.rollout.uniform import Uniform

DEPTH = 10


@pytest.fixture
def pool():
    game = Game.new(seed=1)
    pool = Pool(game.rules(), Fast(game.rules()), Uniform(), Reward(), RolloutSettings(), threads=3)
    with pool.at(game):
        yield pool


def fill(number, batch):
    deal(batch, BATCH, DEPTH, np.random.default_rng(number))["turns"] = 0


@pytest.mark.parametrize("count", [0, 1, 5])
def test_batches_are_gathered_whole_and_in_order(pool, count):
    gathered = []
    pool.run_many(
        count, fill, lambda number, batch: gathered.append((number, batch.traces[:]["turns"].sum()))
    )
    assert gathered == [(number, BATCH * DEPTH) for number in range(count)]
    assert pool.simulated_turns == count * BATCH * DEPTH


def test_an_interruption_leaves_no_thread_at_work(pool):
    def interrupt(number, batch):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        pool.run_many(5, fill, interrupt)
    assert (pool.batches[1].traces[:]["turns"] == DEPTH).all()
