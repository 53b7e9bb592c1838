"""Monte-Carlo search with a value function that is learnt, for this position, from its own roll-outs."""

import math
from dataclasses import asdict

import numpy as np

from civreader.engine import Game
from civreader.search.crew import Crew
from civreader.search.features import LOCAL
from civreader.search.greedy import learn
from civreader.search.learning import Layers, Learning
from civreader.search.network import Network, Scratch, Settings, freeze, reread
from civreader.search.plans import Plan, deal, plan_of, race
from civreader.search.worker import BATCH, Batch
from civreader.settings import SearchSettings
from civreader.world import Rules
from civreader.world.record import fields_of


def new_network(depth: int, layers: Layers, learning: Learning) -> Network:
    network = Network.new()
    settings = network.settings
    for name, value in (asdict(layers) | asdict(learning) | {"depth": depth}).items():
        if name in fields_of(Settings) and name != "reward":
            setattr(settings, name, value)
    settings.reward.geometric = learning.geometric
    for asset, weight in learning.reward.items():
        settings.reward.weights[asset][:] = weight
    return network


class MonteCarlo:
    def __init__(self, rules: Rules, settings: SearchSettings, layers: Layers, learning: Learning) -> None:
        self.settings, self.learning = settings, learning
        self.network = new_network(settings.depth, layers, learning)
        self.crew = Crew(rules, self.network, settings)
        self.scratch = Scratch.new()
        self.readings = self.last_frozen = 0
        self.next_turn: int | None = None

    def search(self, game: Game, dice: np.random.Generator) -> Plan:
        """This turn's joint action. What was learnt carries over only from the turn just before."""
        finalists = self.learning.finalists
        rounds = int(self.settings.rollouts * self.learning.final_share) // finalists
        self.forget(self.learning.memory if game.turn == self.next_turn else 0)
        self.next_turn = game.turn + 1
        with self.crew.at(game):
            greedy, leaders = self.explore(self.settings.rollouts - rounds * finalists, dice)
            return self.play_off([greedy, *leaders[: finalists - 1]], rounds, dice) if rounds else leaders[0]

    def final_scratch(self) -> Scratch:
        """Working space for evaluating the network as the last search left it."""
        self.scratch.frozen, self.scratch.reading = self.last_frozen, self.readings % 2
        return self.scratch

    def forget(self, kept: float) -> None:
        """Fade what was learnt. Weights of features that outlast a position stay, and only count for less."""
        network = self.network
        document, text = network.document, network.text
        network.learnt, network.variance = 0, 0
        network.acted[:] = network.acted[:] if kept else False
        network.visits[:] *= kept
        for weights in (
            network.live.game[LOCAL if kept else 0 :],
            network.live.latent.rows[:],
            text.clues[:],
            text.parent_role[:],
            text.overlaps.values[:],
            text.words[: document.word_count].view(np.float32),
            text.actor_words[: document.actor_word_count].view(np.float32),
        ):
            weights *= kept
        text.overlaps.relevance[:] = self.learning.overlap
        for copy in range(2):
            freeze(network, copy)
        self.reread(0)

    def reread(self, seed: int) -> None:
        self.readings += 1
        if self.network.settings.text:
            reread(self.network, self.readings % 2, self.readings, seed)

    def explore(self, rollouts: int, dice: np.random.Generator) -> tuple[Plan, list[Plan]]:
        """Run each batch while the one before is learnt from.

        Returns the first move of the last roll-out, which is greedy, and those of the best few, best first.
        """
        leaders: list[tuple[float, Plan]] = []
        wanted = self.learning.finalists
        count, seeds = math.ceil(rollouts / BATCH), []

        def fill(number: int, batch: Batch) -> None:
            traces = deal(batch, min(BATCH, rollouts - number * BATCH), self.settings.depth, dice)
            traces["epsilon"] = dice.uniform(*self.learning.epsilon, len(traces))
            traces["whim"] = dice.uniform(0, self.learning.whim, len(traces))
            traces["whim_seed"] = traces["seed"]
            if self.learning.common_dice:
                traces["seed"] = traces["seed"][0]
            if number == count - 1:
                traces["epsilon"][-1] = traces["whim"][-1] = 0
            batch.frozen, batch.reading = number % 2, self.readings % 2
            seeds.append(int(traces["seed"][0]))

        def gather(number: int, batch: Batch) -> None:
            for index, value in enumerate(batch.traces[: batch.count]["value"].tolist()):
                if len(leaders) < wanted or value > leaders[-1][0]:
                    leaders.append((value, plan_of(batch, index)))
                    leaders.sort(key=lambda leader: -leader[0])
                    del leaders[wanted:]
            learn(self.network, self.scratch, batch, number % 2)
            if number % self.learning.reread_every == 0:
                self.reread(seeds[-1])

        self.crew.run_many(count, fill, gather)
        self.last_frozen = (count - 1) % 2
        last = self.crew.batches[self.last_frozen]
        return plan_of(last, last.count - 1), [plan for _, plan in leaders]

    def play_off(self, plans: list[Plan], rounds: int, dice: np.random.Generator) -> Plan:
        """The plan that does best when all meet the same dice: the best roll-out is partly the luckiest."""
        for batch in self.crew.batches:
            batch.frozen, batch.reading = self.last_frozen, self.readings % 2
        return plans[int(race(self.crew, plans, rounds, dice).argmax())]
