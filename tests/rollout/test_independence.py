"""A roll-out must not depend on what its thread did before, or the number of threads would change a game."""

import numpy as np
import pytest

import civreader
from civreader.engine.game import start_game
from civreader.rollout.joint_actions import deal
from civreader.rollout.records import Batch
from civreader.rollout.simulators import Fair
from civreader.settings import GameSettings

ISLANDS = {"aifill": 3, "mapsize": "XYSIZE", "xsize": 32, "ysize": 40, "landmass": 24, "startpos": "SINGLE"}


def litter(rows, rng):
    """Fill plain records with small random bytes."""
    raw = rows.view(np.uint8)
    raw[:] = rng.choice(np.array([0, 1, 64], np.uint8), raw.shape)


def values(search, game, littered):
    pool, batch, found = search.pool, Batch.new(), []
    sandbox, rng = pool.workers[0].sandbox, np.random.default_rng(1)
    outlook = pool.parts[0].step.records[0].outlook
    with pool.at(game):
        for seed in range(60):
            if littered:
                litter(outlook.posts[:200], rng)
                litter(outlook.targets[:200], rng)
                for world in (
                    (sandbox.world, sandbox.start) if isinstance(pool.simulator, Fair) else (sandbox.world,)
                ):
                    for rows in (world.units[:400], world.cities[:100], world.players[:]):
                        litter(rows, rng)
            traces = deal(batch, 1, 40, np.random.default_rng(seed))
            traces["epsilon"] = traces["temperature"] = 0.5
            pool.run(batch)
            found.append(float(batch.traces[0].value))
    return found


@pytest.mark.parametrize("name", ["text", "best"])
@pytest.mark.parametrize(("scenario", "server", "turns"), [("duel", None, 12), ("standard", ISLANDS, 45)])
def test_what_an_earlier_roll_out_left_behind_changes_nothing(name, scenario, server, turns):
    game = start_game(GameSettings(scenario=scenario), seed=2, server=server, autoplay=True)
    for _ in range(turns):
        game.step()
    agent = civreader.agent(name, rollouts=16, depth=40, threads=1)
    agent.act(game)
    clean = values(agent.search, game, littered=False)
    assert values(agent.search, game, littered=True) == clean and len(set(clean)) > 30
