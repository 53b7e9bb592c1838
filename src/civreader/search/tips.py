"""What a manual advises, as amounts to add to the scores of the orders that it speaks of."""

from typing import Annotated

from civreader.search.decision import Candidate, Decision
from civreader.search.features import ACTIONS
from civreader.world.jit import jit
from civreader.world.record import NONE, Array, Bits, Record
from civreader.world.rules import Span

MAX_TIPS = 4_096


class Tip(Record):
    actor: int
    subject: int
    """Either may be `NONE`, for any."""
    marks: Bits
    """The order's object must have one of these, if there are any."""
    state: Bits
    """The actor's state must have all of these."""
    weight: float
    sentence: int


class Tips(Record):
    by_action: Annotated[Array[Span], ACTIONS]
    rows: Annotated[Array[Tip], MAX_TIPS]


@jit
def applies(tip: Tip, actor: int, state: int, order: Candidate) -> bool:
    named = (tip.actor == NONE or tip.actor == actor) and (
        tip.subject == NONE or tip.subject == order.subject
    )
    return named and (tip.marks == 0 or tip.marks & order.marks != 0) and tip.state & ~state == 0


@jit
def counsel(tips: Tips, decision: Decision, order: Candidate) -> float:
    """The strongest tip for an order plus the strongest against: saying a thing twice adds nothing."""
    urged, warned = 0.0, 0.0
    for index in range(tips.by_action[order.action].first, tips.by_action[order.action].end):
        tip = tips.rows[index]
        if applies(tip, decision.actor, decision.state, order):
            urged, warned = max(urged, tip.weight), min(warned, tip.weight)
    return urged + warned


@jit
def urging_tip(tips: Tips, actor: int, state: int, order: Candidate) -> int:
    """The first sentence that urges an order, or `NONE`."""
    for index in range(tips.by_action[order.action].first, tips.by_action[order.action].end):
        if tips.rows[index].weight > 0 and applies(tips.rows[index], actor, state, order):
            return tips.rows[index].sentence
    return NONE
