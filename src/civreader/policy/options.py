"""Keeps the best options for the question at hand. A score is a gain's logarithm, plus the plan's pull."""

import math

from civreader.jit import jit
from civreader.policy.blackboard import KEPT, Attention, Blackboard
from civreader.policy.steering import pull
from civreader.world.rules import Rules
from civreader.world.state import World

TRIFLE = 0.001
"""The least gain that anything is taken to have."""
EMERGENCY = 45.0
"""Added to the score of what saves a city. It outweighs advice, and not an instruction."""
LAST_RESORT = -20.0
"""The score of what is done only under a directive."""


@jit
def score_of(gain: float) -> float:
    return math.log(max(gain, TRIFLE))


@jit
def rank(rules: Rules, world: World, board: Blackboard, score: float) -> None:
    """Put the option in the spare last place among the others, if it is good enough."""
    new = board.options[KEPT]
    if board.plan.actions >> new.action & 1:
        score += pull(rules, world, board, new)
    place = min(board.count, KEPT - 1)
    if board.count == KEPT and score <= board.scores[place]:
        return
    for index in range(board.count):
        old = board.options[index]
        if old.action == new.action and old.target == new.target and old.detail == new.detail:
            if score <= board.scores[index]:
                return
            place = index
    board.count += place == board.count
    while place > 0 and board.scores[place - 1] < score:
        board.options[place], board.scores[place] = board.options[place - 1], board.scores[place - 1]
        place -= 1
    board.options[place], board.scores[place] = new, score


@jit
def consider(
    rules: Rules, world: World, board: Blackboard, action: int, target: int, score: float, labels: int
) -> None:
    new = board.options[KEPT]
    new.action, new.target, new.detail, new.labels = action, target, 0, labels
    rank(rules, world, board, score)


@jit
def could_count(board: Blackboard, action: int, score: float) -> bool:
    """Whether an option is worth a closer look: it is the best so far, or the plan may have a say."""
    return board.count == 0 or score > board.scores[0] or board.plan.actions >> action & 1 != 0


@jit
def is_due(world: World, board: Blackboard, id: int, every: int, action: int) -> bool:
    """Whether an actor that is busy thinks again this turn about an action."""
    if board.attention == Attention.USUAL:
        return (world.status.turn + id) % every == 0 or board.plan.ordered >> action & 1 != 0
    return board.attention == Attention.ALL
