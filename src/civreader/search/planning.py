"""`best`'s search: its instincts propose joint actions, and roll-outs on common dice pick among them."""

import math
from dataclasses import dataclass

import numpy as np

from civreader.engine import Game
from civreader.model.turn import copy_world
from civreader.search import instincts, prospects
from civreader.search.crew import Crew
from civreader.search.decision import Decision
from civreader.search.explaining import Reason, explain
from civreader.search.features import Choice
from civreader.search.labels import Labels
from civreader.search.learning import INSTINCTIVE, Layers
from civreader.search.montecarlo import new_network
from civreader.search.plans import Plan, deal, plan_of, race
from civreader.search.tips import Tips
from civreader.search.trained import Size, load_networks, size_of
from civreader.search.worker import BATCH
from civreader.settings import SearchSettings
from civreader.world import Rules

TRUST = 3.0
"""What a unit of value in one roll-out is worth, in the instincts' log odds."""


@dataclass
class Entrant:
    plan: Plan
    merit: float


class Planner:
    def __init__(self, rules: Rules, settings: SearchSettings, labels: Labels, tips: Tips) -> None:
        self.settings, self.labels = settings, labels
        self.network = new_network(settings.depth, Layers(), INSTINCTIVE)
        self.crew = Crew(
            rules, self.network, settings, instincts.choose_by_instinct, prospects.judge_by_prospects
        )
        self.batch = self.crew.batches[0]
        self.size: Size | None = None
        for worker in self.crew.workers:
            worker.tips = tips

    def search(self, game: Game, dice: np.random.Generator) -> Plan:
        """Successive halving: each stage has an equal share of the roll-outs, and drops the worse half."""
        left = self.settings.rollouts
        with self.crew.at(game):
            self.suit(size_of(self.crew.rules, self.crew.world))
            field = self.propose(max(math.isqrt(left // 2), 1), dice)
            while len(field) > 1:
                rounds = left // math.ceil(math.log2(len(field))) // len(field)
                totals = race(self.crew, [entrant.plan for entrant in field], rounds, dice)
                for entrant, total in zip(field, totals, strict=True):
                    entrant.merit += TRUST * total
                left -= rounds * len(field)
                field = sorted(field, key=lambda entrant: -entrant.merit)[: (len(field) + 1) // 2]
        return field[0].plan

    def suit(self, size: Size) -> None:
        if size != self.size:
            self.size = size
            for worker in self.crew.workers:
                load_networks((worker.instincts, worker.prospects), self.crew.rules, size)

    def propose(self, most: int, dice: np.random.Generator) -> list[Entrant]:
        """The instincts' first choice, and other joint actions drawn from them; all different."""
        field: dict[bytes, Entrant] = {}
        seed = dice.integers(1 << 31)
        self.network.settings.depth = 1
        try:
            for attempt in range(most):
                traces = deal(self.batch, BATCH if most > 1 else 1, 1, dice)
                traces["seed"], traces["epsilon"] = seed, 1 + attempt / 8
                traces["epsilon"][0] *= attempt > 0
                self.crew.run(self.batch)
                for index in range(len(traces)):
                    plan = plan_of(self.batch, index)
                    field.setdefault(plan["order"].tobytes(), Entrant(plan, float(plan["value"].sum())))
                if len(field) >= most:
                    break
        finally:
            self.network.settings.depth = self.settings.depth
        return list(field.values())[:most]

    def explain(self, plan: Plan) -> list[Reason]:
        """The reasons for the last search's plan. An order's value is its chance by instinct."""
        rules, worker, world = self.crew.rules, self.crew.workers[0], self.crew.view()
        copy_world(rules, worker.sandbox.world, world)

        def values_of(decision: Decision, choice: Choice) -> list[float]:
            worker.decision = decision
            instincts.score_candidates(rules, worker, self.batch.traces[0])
            scores = worker.sandbox.query.options[: decision.count]["score"]
            odds = np.exp(scores - scores.max())
            return list(odds / odds.sum())

        return explain(rules, world, plan, self.labels, values_of)
