"""A policy and an evaluator from outside the package work in the pool as the built-in ones do."""

import subprocess
import sys

import numpy as np
import pytest

from civreader import Action, Game, Rules, World
from civreader.actions.decision import Decision
from civreader.jit import jit
from civreader.jit.callbacks import Partial
from civreader.rollout.joint_actions import deal, joint_action_of
from civreader.rollout.pool import Pool
from civreader.rollout.records import Trace
from civreader.rollout.settings import RolloutSettings
from civreader.rollout.simulators import Exact, Fast
from civreader.world.record import Record


class Liking(Record):
    action: int


@jit
def like(rules: Rules, world: World, decision: Decision, liking: Liking) -> None:
    for index in range(decision.count):
        decision.scores[index] = decision.candidates[index].action == liking.action
        decision.notes[index] = decision.candidates[index].target + 7


@jit
def count_cities(rules: Rules, world: World, trace: Trace) -> None:
    trace.value = world.players[world.status.seat].city_count


class Parts:
    def __init__(self, action):
        self.liking = Liking.new()
        self.liking.action = action

    def scorer(self):
        return Partial(like, self.liking)

    def valuer(self):
        return Partial(count_cities)


@pytest.mark.parametrize("simulator", [Fast, Exact])
@pytest.mark.parametrize("softmax", [False, True])
@pytest.mark.parametrize(("action", "founds"), [(Action.FOUND, True), (Action.EXPLORE, False)])
def test_roll_outs_follow_the_policy_and_report_the_evaluator(simulator, softmax, action, founds):
    game, parts = Game.new(seed=1), Parts(action)
    pool = Pool(game.rules(), simulator(game.rules()), parts, parts, RolloutSettings(softmax=softmax), 1)
    with pool.at(game):
        traces = deal(pool.batches[0], 2, 8, np.random.default_rng(0))
        pool.run(pool.batches[0])
    assert (traces["value"] > 0).tolist() == [founds] * 2
    liked = [choice for choice in joint_action_of(pool.batches[0], 0) if choice.order.action == action]
    assert len(liked) >= 2 and all(choice.note == choice.order.target + 7 for choice in liked)


@pytest.mark.parametrize("records", [[], [Trace], [Liking, Liking]])
def test_a_function_is_bound_only_to_the_records_that_it_takes(records):
    with pytest.raises(TypeError, match="like must"):
        Partial(like, *(record.new() for record in records))


def test_best_reserves_no_memory_for_the_published_network():
    code = """if True:
        import sys, civreader
        civreader.agent("best", rollouts=8, depth=2).act(civreader.Game.new())
        print([name for name in sys.modules if name.startswith("civreader.published")])"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"


def test_an_agent_that_has_searched_on_threads_plays_alike_in_a_forked_child():
    code = """if True:
        import os, signal, civreader
        game, agent = civreader.Game.new(), civreader.agent("linear", rollouts=64, depth=4, threads=2)
        game.step(agent.act(game))
        child = os.fork()
        signal.alarm(60)
        game.step(agent.act(game))
        os.write(1, f"{game.digest()} ".encode())
        os.waitpid(child, 0) if child else os._exit(0)"""
    first, second = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert first == second
