"""UCT: tree search over joint actions, with random roll-outs and no value function.

An edge is a seed that names a random order for every actor. There are far too many to try each, so a node
widens as it is visited. The tree is open-loop: a node is a sequence of joint actions, whatever the dice did.
"""

import math
from dataclasses import dataclass, field

import numpy as np

from civreader.engine import Game
from civreader.rollout.joint_actions import JointAction, deal, joint_action_of
from civreader.rollout.pool import Pool
from civreader.rollout.records import BATCH
from civreader.settings import SearchSettings


@dataclass
class Node:
    visits: int = 0
    """Counted on the way down, so that the roll-outs of one batch spread out."""
    finished: int = 0
    total: float = 0.0
    children: dict[int, "Node"] = field(default_factory=dict)
    choices: JointAction = None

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
    def __init__(self, pool: Pool, settings: SearchSettings, bandit: Bandit) -> None:
        self.pool, self.settings, self.bandit = pool, settings, bandit

    def search(self, game: Game, rng: np.random.Generator) -> JointAction:
        """The most visited joint action at the root."""
        root, depth = Node(), self.settings.depth
        values: list[float] = []
        with self.pool.at(game):
            batch = self.pool.batches[0]
            for done in range(0, self.settings.rollouts, BATCH):
                traces = deal(batch, min(BATCH, self.settings.rollouts - done), depth, rng)
                moves, spread = traces["moves"][:, :depth].tolist(), float(np.std(values or [0]))
                paths = [self.bandit.descend(root, own, spread) for own in moves]
                traces["moves"][:, :depth], traces["epsilon"] = moves, 1
                self.pool.run(batch)
                for index, (path, value) in enumerate(zip(paths, traces["value"].tolist(), strict=True)):
                    values.append(value)
                    for node in path:
                        node.finished += 1
                        node.total += value
                    if path[1].choices is None:
                        path[1].choices = joint_action_of(batch, index)
        return max(root.children.values(), key=lambda node: (node.visits, node.mean)).choices
