"""A manual as the network reads it: for each actor, the sentences that name it, as numbered words."""

from typing import Annotated

from civreader.actions.decision import ACTORS, SUBJECTS
from civreader.actions.labels import LABEL_COUNT
from civreader.world.orders import ACTIONS
from civreader.world.record import Array, Bits, Record, Small
from civreader.world.rules import Span

MAX_ENTRIES = 1 << 16
MAX_TOKENS = 1 << 20
MAX_WORDS = 1 << 16
MAX_ACTOR_WORDS = 1 << 18
SENTENCE_WORDS = 63
"""The words of a sentence that count, stop words aside: each has a bit in a labelling."""
CLUES = 10
CLUE_ROWS = 1 << 14

# A retriever has scores for every label. These are the first rows of each kind, after the labels.
ACTION_LABELS = LABEL_COUNT
ACTOR_LABELS = ACTION_LABELS + ACTIONS
SUBJECT_LABELS = ACTOR_LABELS + ACTORS
QUERY_ROWS = SUBJECT_LABELS + SUBJECTS


class Token(Record):
    word: int
    actor_word: int
    """Numbers the pair of this word and the entry's actor."""
    parent: int
    """A token earlier in the entry, by its place there: its head in the parse, or else the word before."""
    actions: int
    """The actions and the labels that this word names."""
    labels: Bits
    clue_count: int
    clues: Annotated[Array[Small], CLUES]
    """Its features for predicate labelling, hashed."""


class Entry(Record):
    """A sentence as one actor's candidate. Each actor's first entry is the null sentence."""

    sentence: int
    tokens: Span
    actions: int
    """The actions, labels and subjects that the sentence names."""
    labels: Bits
    subjects: Annotated[Array[Bits], SUBJECTS // 32 + 1]


class Document(Record):
    entry_count: int
    word_count: int
    actor_word_count: int
    retrieved: bool
    """Sentences are picked by `label_scores`, and not by the learned layer."""
    pools: Annotated[Array[Span], ACTORS]
    entries: Annotated[Array[Entry], MAX_ENTRIES]
    tokens: Annotated[Array[Token], MAX_TOKENS]
    label_scores: Annotated[Array[Annotated[Array[float], MAX_ENTRIES]], QUERY_ROWS]
