"""The policy as a part of a roll-out: it is asked a question, and proposes its best options."""

from collections.abc import Mapping
from typing import Annotated

from civreader.actions.decision import Decision, Question
from civreader.directives.table import Plan
from civreader.jit import jit
from civreader.jit.callbacks import Partial
from civreader.jit.intrinsics import copy_rows
from civreader.policy.blackboard import Attention, Blackboard
from civreader.policy.cities.products import choose_focus, choose_product
from civreader.policy.cities.treasury import choose_purchase, choose_sale
from civreader.policy.empire.diplomacy import choose_relations
from civreader.policy.empire.government import choose_government
from civreader.policy.empire.rates import choose_rates
from civreader.policy.empire.research import choose_research
from civreader.policy.labelling import label, name_actor
from civreader.policy.survey import survey
from civreader.policy.units.orders import choose_order
from civreader.policy.unlocks import unlocks_of
from civreader.policy.weights import Weights, fill, mature
from civreader.rollout.settings import RolloutSettings
from civreader.world.record import Array, Record
from civreader.world.rules import Rules
from civreader.world.state import World

ROLLOUTS = RolloutSettings(proposing=True)
MAX_STRATEGIES = 64


class Strategy(Record):
    """One way to play. A roll-out names its own by `Trace.plan`."""

    weights: Weights
    plan: Plan
    attention: int


class Portfolio(Record):
    strategies: Annotated[Array[Strategy], MAX_STRATEGIES]


@jit
def begin_turn(rules: Rules, world: World, decision: Decision, strategy: Strategy, board: Blackboard) -> None:
    afresh = decision.turn <= 0
    board.weights = strategy.weights
    mature(board.weights, world.status.turn)
    if afresh:
        plan = board.plan
        board.attention, plan.ordered = strategy.attention, strategy.plan.ordered
        plan.count, plan.actions, plan.newest_id = (
            strategy.plan.count,
            strategy.plan.actions,
            strategy.plan.newest_id,
        )
        copy_rows(plan.rows, strategy.plan.rows, plan.count)
    survey(rules, world, board, afresh)


@jit
def propose(rules: Rules, world: World, decision: Decision, portfolio: Portfolio, board: Blackboard) -> None:
    """Fill a decision with the best options, best first, or with none if the actor is to go on as it is.

    A turn's first question must be the government's.
    """
    question = board.question = decision.question
    board.row, board.count = decision.row, 0
    if question == Question.UNIT:
        choose_order(rules, world, board)
    elif question == Question.BUILD:
        choose_product(rules, world, board)
    elif question == Question.FOCUS:
        choose_focus(rules, world, board)
    elif question == Question.BUY:
        choose_purchase(rules, world, board)
    elif question == Question.SELL:
        choose_sale(rules, world, board)
    elif question == Question.DIPLOMACY:
        choose_relations(rules, world, board)
    elif question == Question.RESEARCH:
        choose_research(rules, world, board)
    elif question == Question.RATES:
        choose_rates(rules, world, board)
    elif question == Question.GOVERNMENT:
        begin_turn(rules, world, decision, portfolio.strategies[decision.plan], board)
        choose_government(rules, world, board)
    decision.count = board.count if decision.turn <= 0 else min(board.count, 1)
    for index in range(decision.count):
        decision.candidates[index], decision.scores[index] = board.options[index], board.scores[index]
    if decision.count:
        name_actor(world, decision)
        if decision.turn <= 0:
            label(rules, world, decision)


class Policy:
    """A `Policy` of the seams, for `ROLLOUTS`. It starts with one strategy, which has no plan."""

    def __init__(self, rules: Rules, weights: Mapping[str, float]) -> None:
        self.portfolio, self.unlocks = Portfolio.new(), unlocks_of(rules)
        self.set_weights(weights)

    def set_weights(self, weights: Mapping[str, float]) -> None:
        fill(self.portfolio.strategies[0].weights, weights)
        self.portfolio.strategies[:]["weights"] = self.portfolio.strategies[0].weights

    def set_attention(self, attention: Attention) -> None:
        self.portfolio.strategies[:]["attention"] = attention

    def scorer(self) -> Partial:
        board = Blackboard.new()
        board.unlocks = self.unlocks
        return Partial(propose, self.portfolio, board)
