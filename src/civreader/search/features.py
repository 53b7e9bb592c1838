"""The game's own features of a state and an order. Each is 0 or 1, and is named by its weight's index."""

from typing import Annotated

from civreader.model.dice import mix
from civreader.search.decision import SUBJECTS, Candidate, Subject
from civreader.world.jit import jit
from civreader.world.native import lowest_bit
from civreader.world.orders import Action
from civreader.world.record import Array, Bits, Record

ACTIONS = 24
"""Room for every `Action`, in whole vectors."""

# A row has a weight for each mark. These are the first rows of each kind, then the hashed single weights.
STATE_ROW = 0
OBJECT_ROWS = 1
ACTION_ROWS = OBJECT_ROWS + ACTIONS
SUBJECT_ROWS = ACTION_ROWS + ACTIONS
LASTING = 64 * (SUBJECT_ROWS + SUBJECTS)
HASHED = 1 << 13
LOCAL = LASTING + HASHED
FEATURES = LOCAL + HASHED


class Choice(Record):
    """A state and an order, and what the hidden layer made of them."""

    actor: int
    id: int
    state: Bits
    order: Candidate
    value: float
    entry: int
    """The sentence followed, as an index into the `Document`'s entries."""
    action_words: Bits
    state_words: Bits
    rival: int
    """A second sentence drawn for the same order, which relevance learns to tell from the first."""
    advantage: float
    """By how much `entry` gave a higher value than `rival`."""


class Active(Record):
    count: int
    indices: Annotated[Array[int], 4 * 64]


@jit
def add_feature(active: Active, index: int) -> None:
    active.indices[active.count] = index
    active.count += 1


@jit
def add_row(active: Active, row: int, marks: int) -> None:
    while marks:
        add_feature(active, 64 * row + lowest_bit(marks))
        marks &= marks - 1


@jit
def list_features(active: Active, choice: Choice, crossed: bool) -> None:
    """The action with its actor, subject, target and object's marks; if `crossed`, with the state's too."""
    order = choice.order
    active.count = 0
    add_row(active, STATE_ROW, choice.state)
    add_row(active, OBJECT_ROWS + order.action, order.marks)
    add_feature(active, 64 * (OBJECT_ROWS + order.action) + 63)
    add_feature(active, LASTING + mix(order.action + (choice.actor << 5), order.subject) % HASHED)
    aim = mix(order.action + (order.subject << 5), order.target)
    add_feature(active, LOCAL + mix(aim, choice.id) % HASHED)
    if order.action < Action.CONTINUE:
        add_feature(active, LOCAL + aim % HASHED)
    if crossed:
        add_row(active, ACTION_ROWS + order.action, choice.state)
        if order.subject != Subject.NOTHING:
            add_row(active, SUBJECT_ROWS + order.subject, choice.state)
