"""Why an order was given, in the game's words: its value, the alternatives, and the sentence it followed."""

from dataclasses import dataclass
from typing import Literal

from civreader.actions.decision import Decision, Question
from civreader.actions.questions import ask
from civreader.actions.vocabulary import Vocabulary
from civreader.explain.wording import actor_name, describe
from civreader.manual import Sentence
from civreader.rollout.joint_actions import JointAction
from civreader.rollout.pool import Pool
from civreader.world.record import NONE


@dataclass(frozen=True, kw_only=True)
class Reason:
    actor: str
    """A unit's type, a city's name, "research" or "government"."""
    id: int
    """The unit's or city's; else 0."""
    order: str
    value: float
    """Q, in standard deviations of the roll-outs' log reward; for `best`, its share of the preference."""
    alternatives: list[tuple[str, float]]
    """The other candidates and their values, best first."""
    sentence: Sentence | None = None
    influence: Literal["followed", "related"] | None = None
    """For `best`: whether the sentence changed the order, or was only found afterwards."""
    directive: str | None = None
    """The part of `best`'s plan without which the order would have been another."""
    gain: float | None = None
    """What roll-outs measured for that part, in percent. An instruction is not measured."""
    action_words: tuple[int, ...] = ()
    """Places in `manual.words(sentence.text)`, as are the state words."""
    state_words: tuple[int, ...] = ()


def explain(pool: Pool, choices: JointAction, vocabulary: Vocabulary, version: int = 0) -> list[Reason]:
    """A reason for each of the choices that a search has just made, by the scores of its pool's policy."""
    rules, world, decision, reasons = pool.rules, pool.simulator.view(), Decision.new(), []
    products = {choice.id: choice.order.target for choice in choices if choice.question == Question.BUILD}
    for choice in choices:
        ask(rules, world, decision, choice.question, choice.row, products.get(choice.id, NONE))
        order = describe(rules, vocabulary, world, choice.order)
        orders = [
            describe(rules, vocabulary, world, other) for other in decision.candidates[: decision.count]
        ]
        if order not in orders:
            # It was open only given the orders before it, or another guess at the unseen.
            decision.candidates[decision.count] = choice.order
            decision.count += 1
            orders.append(order)
        decision.turn, decision.seed, decision.version = NONE, choice.seed, version
        pool.parts[0].score(rules, world, decision)
        scores = decision.scores[: decision.count]
        values = {name: round(float(score), 3) for name, score in zip(orders, scores, strict=True)}
        value, actor = values.pop(order), actor_name(rules, world, choice)
        alternatives = sorted(values.items(), key=lambda item: -item[1])
        reasons.append(
            Reason(actor=actor, id=int(choice.id), order=order, value=value, alternatives=alternatives)
        )
    return reasons
