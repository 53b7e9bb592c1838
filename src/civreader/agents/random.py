"""The agent that gives random legal orders."""

import numpy as np

from civreader.agents.sight import prepared_view, within_sight
from civreader.engine import Game
from civreader.model.turn import copy_world
from civreader.search.greedy import choose_by_q
from civreader.search.learning import Layers, Learning
from civreader.search.montecarlo import new_network
from civreader.search.rollout import decide_turn
from civreader.search.worker import Trace, Worker
from civreader.settings import SearchSettings
from civreader.world import Orders
from civreader.world.native import pointer


class Random:
    """Each actor takes any of the candidates that the searching agents choose from."""

    def __init__(self, *, seed: int, settings: SearchSettings = SearchSettings()) -> None:  # noqa: B008
        self.seed, self.sight = seed, settings.sight
        self.network = new_network(
            1, Layers(), Learning(learning_turns=0, late_exploration=1, review_every=1)
        )
        self.worker, self.trace = Worker.new(), Trace.new()
        self.worker.chooser, self.trace.epsilon = pointer(choose_by_q), 1

    def act(self, game: Game) -> Orders:
        rules, worker = game.rules(), self.worker
        copy_world(rules, worker.sandbox.world, prepared_view(game, self.sight, self.seed))
        self.trace.moves[0] = int(np.random.default_rng([self.seed, game.turn]).integers(1 << 32))
        worker.orders.count = 0
        decide_turn(rules, self.network, worker, self.trace)
        orders = Orders.new()
        orders.count = worker.orders.count
        orders.given[: orders.count] = worker.orders.given[: orders.count]
        return within_sight(orders, self.sight)
