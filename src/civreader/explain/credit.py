"""Why `best` gave each order: its alternatives, and the directive that made the difference."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from civreader.actions.decision import Candidate, Decision, Question
from civreader.actions.labels import Label
from civreader.actions.vocabulary import Vocabulary
from civreader.directives.language import say
from civreader.explain.quoting import Quoter
from civreader.explain.reasons import Reason
from civreader.explain.wording import actor_name, describe
from civreader.jit.callbacks import Partial
from civreader.model.obeying import obey
from civreader.model.turn import copy_world
from civreader.planning.planner import Planner
from civreader.planning.plans import Proposal, write_plan
from civreader.rollout.joint_actions import JointAction, orders_of
from civreader.rollout.records import Choice
from civreader.world import Action, World
from civreader.world.record import NONE

SHARPNESS = 4.0
"""Scores become shares as the softmax of this many times them."""
KEEPING = {Question.DIPLOMACY: "keep relations as they are", Question.SELL: "sell nothing"}


def same(one: Candidate, other: Candidate) -> bool:
    return (one.action, one.target, one.detail) == (other.action, other.target, other.detail)


class Auditor:
    """Has the policy decide a turn again, under the whole plan and under the plan less each part."""

    def __init__(self, planner: Planner, vocabulary: Vocabulary, quoter: Quoter) -> None:
        self.planner, self.vocabulary, self.quoter = planner, vocabulary, quoter
        self.world, self.decision, self.scorers = World.new(), Decision.new(), list[Partial]()

    def reasons(self, choices: JointAction) -> Iterator[Reason]:
        """For choices of the planner's last turn, in their order."""
        planner, rules = self.planner, self.planner.rules
        parts = [*planner.orders, *planner.state.advice]
        copy_world(rules, self.world, planner.view)
        self.set_out(parts)
        for choice, order in zip(choices, orders_of(choices).given, strict=False):
            reason = self.weighed(choice)
            causes = (part for place, part in enumerate(parts, 1) if self.would_differ(choice, place))
            cause = next(causes, None) if self.is_first(choice) else None
            yield self.quoter.quote(reason, choice) if cause is None else self.credited(reason, choice, cause)
            obey(rules, self.world, order)

    def set_out(self, parts: list[Proposal]) -> None:
        planner = self.planner
        if self.scorers and self.scorers[0].records[0] is not planner.policy.portfolio:
            self.scorers.clear()
        for place, without in enumerate([None, *parts]):
            orders, advice = (
                [one for one in some if one is not without] for some in (planner.orders, planner.state.advice)
            )
            write_plan(
                planner.policy.portfolio.strategies[place].plan,
                planner.compiler,
                orders,
                advice,
                planner.state.output,
            )
            if place == len(self.scorers):
                self.scorers.append(planner.policy.scorer())
            self.ask(place, Question.GOVERNMENT, NONE)

    def ask(self, place: int, question: int, row: int) -> list[Candidate]:
        decision = self.decision
        decision.turn, decision.plan, decision.question, decision.row = 0, place, question, row
        self.scorers[place](self.planner.rules, self.world, decision)
        return list(decision.candidates[: decision.count])

    def is_first(self, choice: Choice) -> bool:
        """False of an order that the policy did not choose, such as one that a player had given."""
        return any(same(order, choice.order) for order in self.ask(0, choice.question, choice.row)[:1])

    def would_differ(self, choice: Choice, place: int) -> bool:
        options = self.ask(place, choice.question, choice.row)
        return not (same(options[0], choice.order) if options else choice.order.labels >> Label.CONTINUE & 1)

    def words(self, question: Question, order: Candidate) -> str:
        if order.action == Action.CONTINUE and question in KEEPING:
            return KEEPING[question]
        return describe(self.planner.rules, self.vocabulary, self.world, order)

    def weighed(self, choice: Choice) -> Reason:
        question = Question(choice.question)
        options = [self.words(question, order) for order in self.ask(0, question, choice.row)]
        scores = self.decision.scores[: len(options)].astype(float)
        odds = np.exp(SHARPNESS * (scores - scores.max(initial=-np.inf)))
        shares = {
            name: round(float(share), 3)
            for name, share in zip(options, odds / max(odds.sum(), 1), strict=True)
        }
        order = self.words(question, choice.order)
        value, actor = (
            shares.pop(order, float(not options)),
            actor_name(self.planner.rules, self.world, choice),
        )
        return Reason(
            actor=actor, id=int(choice.id), order=order, value=value, alternatives=list(shares.items())
        )

    def credited(self, reason: Reason, choice: Choice, cause: Proposal) -> Reason:
        """A directive that the search found by itself has no sentence to be followed."""
        reason = replace(
            reason, directive=" ".join(map(say, cause.directives)), gain=self.planner.gain_of(cause)
        )
        if cause.sentence is None:
            return self.quoter.quote(reason, choice)
        return replace(self.quoter.marked(reason, choice, cause.sentence), influence="followed")
