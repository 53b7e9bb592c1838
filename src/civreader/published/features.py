"""The game's own features of a state and an order. Each is 0 or 1, and is named by its weight's index."""

from typing import Annotated

from civreader.actions.decision import SUBJECTS, Candidate, Subject
from civreader.jit import jit
from civreader.jit.intrinsics import lowest_bit
from civreader.world.hashing import mix
from civreader.world.orders import ACTIONS, FOR_A_UNIT
from civreader.world.record import Array, Bits, Record

# A row has a weight for each label. These are the first rows of each kind, then the hashed single weights.
STATE_ROW = 0
OBJECT_ROWS = 1
ACTION_ROWS = OBJECT_ROWS + ACTIONS
SUBJECT_ROWS = ACTION_ROWS + ACTIONS
LASTING = 64 * (SUBJECT_ROWS + SUBJECTS)
HASHED = 1 << 13
LOCAL = LASTING + HASHED
FEATURES = LOCAL + HASHED


class Sample(Record):
    """A state and an order, and what the hidden layer made of them."""

    actor: int
    id: int
    state: Bits
    order: Candidate
    value: float
    hidden: int
    """The latent layer's state."""


class Active(Record):
    count: int
    indices: Annotated[Array[int], 4 * 64]


@jit
def add_feature(active: Active, index: int) -> None:
    active.indices[active.count] = index
    active.count += 1


@jit
def add_row(active: Active, row: int, labels: int) -> None:
    while labels:
        add_feature(active, 64 * row + lowest_bit(labels))
        labels &= labels - 1


@jit
def list_features(active: Active, sample: Sample, crossed: bool) -> None:
    """The action with its actor, subject, target and object's labels; if `crossed`, with the state's too."""
    order = sample.order
    active.count = 0
    add_row(active, STATE_ROW, sample.state)
    add_row(active, OBJECT_ROWS + order.action, order.labels)
    add_feature(active, 64 * (OBJECT_ROWS + order.action) + 63)
    add_feature(active, LASTING + mix(order.action + (sample.actor << 5), order.subject) % HASHED)
    aim = mix(order.action + (order.subject << 5), order.target)
    add_feature(active, LOCAL + mix(aim, sample.id) % HASHED)
    if order.action in FOR_A_UNIT:
        add_feature(active, LOCAL + aim % HASHED)
    if crossed:
        add_row(active, ACTION_ROWS + order.action, sample.state)
        if order.subject != Subject.NOTHING:
            add_row(active, SUBJECT_ROWS + order.subject, sample.state)
