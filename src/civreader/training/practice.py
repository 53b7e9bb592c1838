"""Trains `best`'s instincts and prospects by whole games on the fast simulator, under fog.

The method is the actor-critic with generalised advantage estimation (Schulman and others, 2016).
"""

import math
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Annotated

import numpy as np

from civreader.model.examples import Examples, add_choice_gradient, add_gradient, recall, remember
from civreader.model.habits import load_habits
from civreader.model.paths import forget_paths
from civreader.model.perceptron import HEAD, Perceptron, score_options
from civreader.model.turn import copy_world, play_turn
from civreader.search import facts, prospects
from civreader.search.instincts import choose_by_instinct
from civreader.search.learning import INSTINCTIVE, Layers
from civreader.search.montecarlo import new_network
from civreader.search.network import Network
from civreader.search.prospects import DEFEAT, ask_prospects, conquest_value
from civreader.search.reward import Asset, count_assets, decided
from civreader.search.rollout import decide_turn
from civreader.search.simulators import reset_fast
from civreader.search.trained import LAST_TURN, Networks
from civreader.search.worker import MAX_DEPTH, Trace, Worker
from civreader.training.adam import Adam, flat, randomise
from civreader.world.jit import jit
from civreader.world.native import call, pointer
from civreader.world.record import Array, Record
from civreader.world.rules import Rules
from civreader.world.state import World

FADING = 0.9
"""The lambda of advantage estimation: how far a later surprise counts for an earlier turn."""
HANDS = 2
"""Games are shared among this many threads on any machine, so that the sums come out the same."""


class Lesson(Record):
    """What a hand gathers between two steps."""

    instincts: Perceptron
    prospects: Perceptron
    """The two gradients."""
    daring: float
    """The weight of the instincts' entropy."""
    last_turn: int
    rivals: int
    values: Annotated[Array[float], MAX_DEPTH + 1]
    advantages: Annotated[Array[float], MAX_DEPTH + 1]
    game: Trace
    positions: Examples


@jit
def final_value(rules: Rules, worker: Worker, lesson: Lesson) -> float:
    """An undecided game lies between a conquest and a defeat, by how many citizens each side has.

    A lone rival's count double, since fewer is nearer a conquest. Against many rivals, score counts instead.
    """
    world = worker.sandbox.world
    if decided(world):
        return conquest_value(world.status.turn) if world.players[world.status.seat].alive else DEFEAT
    count_assets(rules, world, worker.tally)
    ours, theirs = worker.tally.amounts[0], worker.tally.amounts[1]
    if lesson.rivals == 1:
        lead = math.log(1 + ours[Asset.CITIZENS]) - 2 * math.log(1 + theirs[Asset.CITIZENS])
    else:
        average = 1 + theirs[Asset.SCORE] / lesson.rivals
        lead = 3 * math.log((1 + ours[Asset.SCORE] + ours[Asset.CITIES]) / average) - 1.2
    return min(max(-0.2 + 0.12 * lead, DEFEAT), conquest_value(LAST_TURN) - 0.05)


@jit
def play_game(rules: Rules, network: Network, worker: Worker, lesson: Lesson) -> int:
    """Play from the sandbox's start, keeping each choice and position. Returns the number of turns."""
    sandbox, trace, turns = worker.sandbox, lesson.game, 0
    reset_fast(rules, sandbox, worker.orders)
    worker.examples.count = lesson.positions.count = trace.count = 0
    while sandbox.world.status.turn < lesson.last_turn and not decided(sandbox.world):
        ask_prospects(rules, sandbox.world, sandbox.query, worker.tally)
        score_options(worker.prospects, sandbox.query)
        lesson.values[turns] = sandbox.query.options[0].score
        remember(lesson.positions, sandbox.query, turns)
        worker.turn, worker.orders.count = turns, 0
        decide_turn(rules, network, worker, trace)
        call(worker.step, rules, sandbox, worker.orders)
        turns += 1
    lesson.values[turns] = final_value(rules, worker, lesson)
    return turns


@jit
def learn_from_game(worker: Worker, lesson: Lesson, turns: int) -> None:
    query, advantage = worker.sandbox.query, 0.0
    for turn in range(turns - 1, -1, -1):
        advantage = FADING * advantage + lesson.values[turn + 1] - lesson.values[turn]
        lesson.advantages[turn] = advantage
        recall(worker.prospects, query, lesson.positions, turn)
        query.options[0].wanted = advantage
        add_gradient(worker.prospects, lesson.prospects, query)
    for index in range(worker.examples.count):
        recall(worker.instincts, query, worker.examples, index)
        advantage = lesson.advantages[worker.examples.rows[index].turn]
        add_choice_gradient(worker.instincts, lesson.instincts, query, advantage, lesson.daring)


@dataclass(frozen=True)
class Start:
    """A prepared position to practise from. All must share a ruleset."""

    rules: Rules
    world: World


@dataclass(frozen=True, kw_only=True)
class Course:
    steps: int
    games: int = 12
    """For each hand and step."""
    rate: float = 0.004
    daring: float = 0.0007
    whim: float = 1.5
    """These three fall to a tenth over the course."""
    warm_up: int = 1_500
    """Games lengthen over this many steps, since a beginner loses every whole game and learns nothing."""


class Hand:
    def __init__(self, rules: Rules) -> None:
        self.worker, self.lesson = Worker.new(), Lesson.new()
        self.network = new_network(MAX_DEPTH, Layers(), INSTINCTIVE)
        self.network.settings.keeps_examples = True
        self.network.settings.late_exploration = self.lesson.game.epsilon = 1
        self.worker.step, self.worker.chooser = pointer(play_turn), pointer(choose_by_instinct)
        load_habits(self.worker.sandbox, rules)

    def play(self, starts: Sequence[Start], games: int, seed: Sequence[int]) -> list[float]:
        """Returns each game's final value. Games come in threes from one start, which share its paths."""
        sandbox, lesson, dice, values = self.worker.sandbox, self.lesson, np.random.default_rng(seed), []
        for game in range(games):
            if game % 3 == 0:
                start = starts[int(dice.integers(len(starts)))]
                copy_world(start.rules, sandbox.start, start.world)
                sandbox.start.status.fair = True
                forget_paths(sandbox.paths)
                players = start.world.players[: start.world.status.player_count]
                lesson.rivals = (players["alive"] & ~players["barbarian"]).sum() - 1
            sandbox.seed = lesson.game.whim_seed = int(dice.integers(1 << 31))
            lesson.game.moves[:LAST_TURN] = dice.integers(1 << 32, size=LAST_TURN)
            turns = play_game(start.rules, self.network, self.worker, lesson)
            learn_from_game(self.worker, lesson, turns)
            values.append(float(lesson.values[turns]))
        return values


def new_nets() -> Networks:
    instincts, values, dice = Perceptron.new(), Perceptron.new(), np.random.default_rng(0)
    orders = range(facts.ORDER_ROWS + 63, facts.ACTOR_ROWS, 64)
    randomise(
        instincts,
        [row for row in range(facts.DOING_ROWS) if row % facts.FAMILY_ROWS < facts.STATE_ROWS] + list(orders),
        dice,
    )
    randomise(values, list(range(prospects.TECH_ROWS)), dice)
    values.rows[HEAD][:] *= 0.2
    return instincts, values


def practise(nets: Networks, starts: Sequence[Start], course: Course) -> Iterator[list[float]]:
    """Train the instincts and the prospects in place. Yields the final values of each step's games."""
    hands = [Hand(starts[0].rules) for _ in range(HANDS)]
    climbers = {"instincts": (Adam(nets[0]), 1.0), "prospects": (Adam(nets[1]), 0.25)}
    with ThreadPoolExecutor(HANDS) as threads:
        for step in range(course.steps):
            share = 1 - 0.9 * step / course.steps
            for hand in hands:
                flat(hand.worker.instincts)[:], flat(hand.worker.prospects)[:] = map(flat, nets)
                hand.lesson.game.whim = share * course.whim
                hand.lesson.daring = share * course.daring
                hand.lesson.last_turn = int(np.interp(step + 1, (0, course.warm_up), (30, LAST_TURN)))
            games = [
                threads.submit(hand.play, starts, course.games, (step, number))
                for number, hand in enumerate(hands)
            ]
            values = [value for played in games for value in played.result()]
            for name, (adam, pace) in climbers.items():
                gradients = [flat(getattr(hand.lesson, name)) for hand in hands]
                adam.climb(np.sum(gradients, axis=0), pace * share * course.rate)
                for gradient in gradients:
                    gradient[:] = 0
            yield values
