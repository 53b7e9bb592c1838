"""What a manual advises, as amounts to add to the scores of the orders that it speaks of."""

from typing import Annotated

from civreader.actions.decision import Candidate, Decision
from civreader.jit import jit
from civreader.world.orders import ACTIONS
from civreader.world.record import NONE, Array, Bits, Record
from civreader.world.rules import Span

MAX_DIRECTIVES = 4_096


class Directive(Record):
    actor: int
    subject: int
    """Either may be `NONE`, for any."""
    labels: Bits
    """The order's object must have one of these, if there are any."""
    state: Bits
    """The actor's state must have all of these."""
    weight: float
    sentence: int


class Directives(Record):
    by_action: Annotated[Array[Span], ACTIONS]
    rows: Annotated[Array[Directive], MAX_DIRECTIVES]


@jit
def applies(directive: Directive, actor: int, state: int, order: Candidate) -> bool:
    named = (directive.actor == NONE or directive.actor == actor) and (
        directive.subject == NONE or directive.subject == order.subject
    )
    return (
        named
        and (directive.labels == 0 or directive.labels & order.labels != 0)
        and directive.state & ~state == 0
    )


@jit
def bias_of(directives: Directives, decision: Decision, order: Candidate) -> float:
    """The strongest directive for an order plus the strongest against: saying a thing twice adds nothing."""
    urged, warned = 0.0, 0.0
    for index in range(directives.by_action[order.action].first, directives.by_action[order.action].end):
        directive = directives.rows[index]
        if applies(directive, decision.actor, decision.state, order):
            urged, warned = max(urged, directive.weight), min(warned, directive.weight)
    return urged + warned


@jit
def urging_sentence(directives: Directives, actor: int, state: int, order: Candidate) -> int:
    """The first sentence that urges an order, or `NONE`."""
    for index in range(directives.by_action[order.action].first, directives.by_action[order.action].end):
        if directives.rows[index].weight > 0 and applies(directives.rows[index], actor, state, order):
            return directives.rows[index].sentence
    return NONE
