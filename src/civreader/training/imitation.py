"""Fits the opponent's habits to what the built-in AI does in real games, by maximum likelihood."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from civreader.engine import Game
from civreader.measure.games import steps
from civreader.model.examples import Examples, add_choice_gradient, recall
from civreader.model.habits import PRODUCT_ROWS, row_names
from civreader.model.perceptron import Perceptron, Query
from civreader.model.sandbox import Sandbox
from civreader.model.turn import copy_world
from civreader.model.weights import save_weights
from civreader.settings import Level
from civreader.training.adam import Adam, flat, randomise
from civreader.training.sparring import partner
from civreader.training.watching import watch
from civreader.world.jit import jit

LEVELS: tuple[Level, ...] = (
    "normal",
    "hard",
    "cheating",
    "normal",
    "easy",
    "normal",
    "hard",
    "novice",
    "cheating",
)
STEPS_A_GAME = 60
GAMES_A_STEP, EXAMPLES_A_GAME = 16, 64
RATE, DECAY = 0.01, 0.008


def examples_of(seed: int, turns: int) -> Examples:
    """A seed picks the level, and who meets it."""
    game = Game.new(seed=seed, opponent=LEVELS[seed % len(LEVELS)])
    player, whim = partner(seed // len(LEVELS), seed)
    sandbox, examples = Sandbox.new(), Examples.new()
    for step in steps(game, seed, turns, whim=whim, player=player):
        rules = step.game.rules()
        copy_world(rules, sandbox.world, step.obeyed())
        watch(rules, sandbox, step.after, examples)
    return examples


@jit
def study(
    net: Perceptron, gradient: Perceptron, query: Query, examples: Examples, first: int, stride: int
) -> float:
    """Add the gradient of the log likelihood of every so many examples, and return it."""
    total = 0.0
    for index in range(first, examples.count, stride):
        recall(net, query, examples, index)
        total += add_choice_gradient(net, gradient, query, 1, 0)
    return total


def log_likelihood(net: Perceptron, games: Sequence[Examples]) -> float:
    """The mean over all examples."""
    scratch, query = Perceptron.new(), Query.new()
    total = sum(study(net, scratch, query, game, 0, 1) for game in games)
    return total / max(sum(int(game.count) for game in games), 1)


def imitate(games: Sequence[Examples]) -> Perceptron:
    rounds = STEPS_A_GAME * len(games)
    net, gradient, query, dice = Perceptron.new(), Perceptron.new(), Query.new(), np.random.default_rng(0)
    randomise(net, list(range(PRODUCT_ROWS)), dice)
    adam = Adam(net, decay=DECAY)
    stride = max(sum(int(game.count) for game in games) // len(games) // EXAMPLES_A_GAME, 1)
    for step in range(rounds):
        for game, first in dice.integers((len(games), stride), size=(GAMES_A_STEP, 2)).tolist():
            study(net, gradient, query, games[game], first, stride)
        adam.climb(flat(gradient), RATE * (1 - step / rounds))
    return net


def fit_habits(
    path: Path, seeds: range, turns: int, *, after_game: Callable[[], None] = lambda: None
) -> dict[str, Any]:
    """Watch a duel on the classic rules for each seed, and write the habits. Returns how well they fit."""
    games = []
    for seed in seeds:
        games.append(examples_of(seed, turns))
        after_game()
    net = imitate(games)
    report = {
        "games": len(seeds),
        "first_seed": seeds.start,
        "turns": turns,
        "examples": sum(int(game.count) for game in games),
        "log_likelihood": round(log_likelihood(net, games), 3),
        "by_chance": round(log_likelihood(Perceptron.new(), games), 3),
    }
    save_weights(path, net, row_names(Game.new().rules()), report)
    return report
