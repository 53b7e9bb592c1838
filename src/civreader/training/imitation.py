"""Fits the opponent model to what the built-in AI does in real games, by maximum likelihood."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from civreader.agents.builtin import Builtin
from civreader.engine import Game
from civreader.jit import jit
from civreader.measure.games import steps
from civreader.model.opponent.features import PRODUCT_ROWS, row_names
from civreader.model.opponent.state import Opponent
from civreader.model.sandbox import Sandbox
from civreader.model.turn import copy_world
from civreader.nn.examples import Examples, add_choice_gradient, recall
from civreader.nn.mlp import MLP, ROWS, Query
from civreader.nn.weights import save_weights
from civreader.settings import Level
from civreader.training.adam import Adam, flat, randomise
from civreader.training.dataset import watch
from civreader.training.partners import partner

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
LARGE_GAMES: tuple[tuple[str, Level], ...] = (
    ("civ2civ3", "hard"),
    ("classic", "hard"),
    ("civ2civ3", "cheating"),
    ("civ2civ3", "normal"),
    ("classic", "normal"),
    ("civ2civ3", "hard"),
    ("classic", "cheating"),
    ("civ2civ3", "easy"),
)
STRETCH = 10
"""Turns of a large game that count as one game in training. They must fit into one `Examples`."""
STEPS_A_GAME = 60
GAMES_A_STEP, EXAMPLES_A_GAME = 16, 64
RATE, DECAY = 0.01, 0.008


def examples_of(seed: int, turns: int, ruleset: str | None = None) -> Examples:
    """A seed picks the level, and who meets it."""
    game = Game.new(seed=seed, ruleset=ruleset, opponent=LEVELS[seed % len(LEVELS)])
    player, epsilon = partner(seed // len(LEVELS), seed)
    sandbox, opponent, examples = Sandbox.new(), Opponent.new(), Examples.new()
    for step in steps(game, seed, turns, epsilon=epsilon, player=player):
        rules = step.game.rules()
        copy_world(rules, sandbox.world, step.obeyed())
        watch(rules, sandbox, opponent, step.after, examples)
    return examples


def large_examples_of(seed: int, turns: int, rows: dict[str, int]) -> list[Examples]:
    """A standard game of the built-in AI against itself, in stretches. A seed picks its ruleset and level.

    Rulesets number their products and techs differently, so each feature takes the row that `rows` has for
    its name. A new name is added to `rows`.
    """
    ruleset, level = LARGE_GAMES[seed % len(LARGE_GAMES)]
    game = Game.new("standard", seed=seed, ruleset=ruleset, opponent=level)
    rules, sandbox, opponent = game.rules(), Sandbox.new(), Opponent.new()
    opponent.large, stretches, renumbered = True, [], np.zeros(ROWS, np.int16)
    for number, step in enumerate(steps(game, seed, turns, epsilon=0, player=Builtin())):
        if number % STRETCH == 0:
            stretches.append(Examples.new())
        copy_world(rules, sandbox.world, step.before)
        watch(rules, sandbox, opponent, step.after, stretches[-1])
    for row, name in sorted(row_names(rules).items()):
        renumbered[row] = row if row < PRODUCT_ROWS else rows.setdefault(name, len(rows))
    for stretch in stretches:
        features = stretch.features[: stretch.rows[max(stretch.count - 1, 0)].features.end]
        features["row"] = renumbered[features["row"]]
    return stretches


@jit
def add_likelihood_gradient(
    net: MLP, gradient: MLP, query: Query, examples: Examples, first: int, stride: int
) -> float:
    """Add the gradient of the log likelihood of every so many examples, and return it."""
    total = 0.0
    for index in range(first, examples.count, stride):
        recall(net, query, examples, index)
        total += add_choice_gradient(net, gradient, query)
    return total


def log_likelihood(net: MLP, games: Sequence[Examples]) -> float:
    """The mean over all examples."""
    scratch, query = MLP.new(), Query.new()
    total = sum(add_likelihood_gradient(net, scratch, query, game, 0, 1) for game in games)
    return total / max(sum(int(game.count) for game in games), 1)


def imitate(games: Sequence[Examples]) -> MLP:
    rounds = STEPS_A_GAME * len(games)
    net, gradient, query, rng = MLP.new(), MLP.new(), Query.new(), np.random.default_rng(0)
    randomise(net, list(range(PRODUCT_ROWS)), rng)
    adam = Adam(flat(net), decay=DECAY)
    stride = max(sum(int(game.count) for game in games) // len(games) // EXAMPLES_A_GAME, 1)
    for step in range(rounds):
        for game, first in rng.integers((len(games), stride), size=(GAMES_A_STEP, 2)).tolist():
            add_likelihood_gradient(net, gradient, query, games[game], first, stride)
        adam.climb(flat(gradient), RATE * (1 - step / rounds))
    return net


def fit_opponent(
    path: Path,
    seeds: range,
    turns: int,
    *,
    large: bool = False,
    ruleset: str | None = None,
    after_game: Callable[[], None] = lambda: None,
) -> dict[str, Any]:
    """Watch a duel or a standard game for each seed, and write the weights. Returns how well they fit."""
    games, names = [], row_names(Game.new(ruleset=ruleset).rules())
    rows = {name: row for row, name in names.items() if row < PRODUCT_ROWS}
    for seed in seeds:
        games += large_examples_of(seed, turns, rows) if large else [examples_of(seed, turns, ruleset)]
        after_game()
    net = imitate(games)
    report = {
        "games": len(seeds),
        "first_seed": seeds.start,
        "turns": turns,
        "examples": sum(int(game.count) for game in games),
        "log_likelihood": round(log_likelihood(net, games), 3),
        "by_chance": round(log_likelihood(MLP.new(), games), 3),
    }
    save_weights(path, net, {row: name for name, row in rows.items()} if large else names, report)
    return report
