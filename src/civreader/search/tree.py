"""UCT: tree search over joint actions, with random roll-outs and no value function.

An edge is a seed that names a random order for every actor. There are far too many to try each, so a node
widens as it is visited. The tree is open-loop: a node is a sequence of joint actions, whatever the dice did.
"""

import math
from dataclasses import dataclass, field, replace

import numpy as np

from civreader.engine import Game
from civreader.search.crew import Crew
from civreader.search.learning import Layers, Learning
from civreader.search.montecarlo import new_network
from civreader.search.plans import Plan, deal, plan_of
from civreader.search.worker import BATCH
from civreader.settings import SearchSettings
from civreader.world import Rules


@dataclass
class Node:
    visits: int = 0
    """Counted on the way down, so that the roll-outs of one batch spread out."""
    finished: int = 0
    total: float = 0.0
    children: dict[int, "Node"] = field(default_factory=dict)
    plan: Plan = None

    @property
    def mean(self) -> float:
        return self.total / self.finished if self.finished else -math.inf


@dataclass(frozen=True)
class Bandit:
    exploration: float = 1.0
    """UCB's constant, in standard deviations of the reward's logarithm."""
    widening: float = 0.6
    """A node with n visits has up to n to this power children."""

    def descend(self, root: Node, moves: list[int], spread: float) -> list[Node]:
        """Walk down by UCB, overwriting `moves` on the way, until a new node takes the move drawn for it."""
        path = [root]
        root.visits += 1
        for turn, fresh in enumerate(moves):
            node = path[-1]
            if len(node.children) < node.visits**self.widening:
                path.append(node.children.setdefault(fresh, Node()))
                path[-1].visits += 1
                break
            bonus = self.exploration * spread * math.sqrt(math.log(node.visits))
            moves[turn], child = max(
                node.children.items(), key=lambda edge: edge[1].mean + bonus / math.sqrt(edge[1].visits)
            )
            child.visits += 1
            path.append(child)
        return path


class TreeSearch:
    def __init__(self, rules: Rules, settings: SearchSettings, learning: Learning, bandit: Bandit) -> None:
        self.settings, self.bandit = settings, bandit
        self.crew = Crew(
            rules, new_network(settings.depth, Layers(), replace(learning, late_exploration=1)), settings
        )
        self.batch = self.crew.batches[0]

    def search(self, game: Game, dice: np.random.Generator) -> Plan:
        """The most visited joint action at the root."""
        root, depth = Node(), self.settings.depth
        values: list[float] = []
        with self.crew.at(game):
            for done in range(0, self.settings.rollouts, BATCH):
                traces = deal(self.batch, min(BATCH, self.settings.rollouts - done), depth, dice)
                moves, spread = traces["moves"][:, :depth].tolist(), float(np.std(values or [0]))
                paths = [self.bandit.descend(root, own, spread) for own in moves]
                traces["moves"][:, :depth], traces["epsilon"] = moves, 1
                self.crew.run(self.batch)
                for index, (path, value) in enumerate(zip(paths, traces["value"].tolist(), strict=True)):
                    values.append(value)
                    for node in path:
                        node.finished += 1
                        node.total += value
                    if path[1].plan is None:
                        path[1].plan = plan_of(self.batch, index)
        return max(root.children.values(), key=lambda node: (node.visits, node.mean)).plan
