"""The text layers' weights, and the sums of them over each sentence that roll-outs read."""

from enum import IntEnum, auto
from typing import Annotated

from civreader.actions.decision import ACTORS
from civreader.published.text.document import CLUE_ROWS, MAX_ACTOR_WORDS, MAX_ENTRIES, MAX_WORDS
from civreader.world.orders import ACTIONS
from civreader.world.record import Array, Bits, Record

CONTEXTS = 64 + ACTIONS
"""What a word is crossed with: each label, then each action."""


class Role(IntEnum):
    """A word's predicate label. In `Word.values`, the background's row counts for every word."""

    BACKGROUND = 0
    ACTION = auto()
    STATE = auto()


class Overlap(IntEnum):
    """How a sentence's words meet the labels of a state and an order."""

    ACTION = 0
    SUBJECT = auto()
    STATE = auto()


class Word(Record):
    values: Annotated[Array[Annotated[Array[float], CONTEXTS]], len(Role)]
    relevance: Annotated[Array[float], ACTIONS]
    general_relevance: float


class ActorWord(Record):
    values: Annotated[Array[Annotated[Array[float], ACTIONS]], len(Role)]
    relevance: float


class Overlaps(Record):
    values: Annotated[Array[float], len(Overlap)]
    """In Q: the order is named by the action words, its subject by any word, the state by the state words."""
    relevance: Annotated[Array[float], len(Overlap)]


class TextWeights(Record):
    overlaps: Overlaps
    parent_role: Annotated[Array[Annotated[Array[float], len(Role)]], len(Role)]
    clues: Annotated[Array[Annotated[Array[float], len(Role)]], CLUE_ROWS]
    words: Annotated[Array[Word], MAX_WORDS]
    actor_words: Annotated[Array[ActorWord], MAX_ACTOR_WORDS]


class Gist(Record):
    """One sentence, under one drawn labelling, with its words' weights summed."""

    values: Annotated[Array[float], CONTEXTS]
    relevance: Annotated[Array[float], ACTIONS]
    action_words: Bits
    state_words: Bits
    named_actions: int
    """The actions that its action words name, and the labels that its state words name."""
    named_labels: Bits


class Reading(Record):
    """The text layers frozen for some batches of roll-outs. The gists of an unread actor count as zero."""

    version: int
    overlaps: Overlaps
    read: Annotated[Array[bool], ACTORS]
    gists: Annotated[Array[Gist], MAX_ENTRIES]
