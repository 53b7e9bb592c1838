"""A manual as the network reads it. Every feature is given by the index of its weight."""

from typing import Annotated

from civreader.actions.decision import ACTORS, SUBJECTS, Candidate, Subject
from civreader.actions.labels import LABEL_COUNT
from civreader.jit import jit
from civreader.world.orders import ACTIONS
from civreader.world.record import Array, Bits, Record
from civreader.world.rules import Span

MAX_ENTRIES = 1 << 16
MAX_TOKENS = 1 << 20
MAX_MENTIONS = 1 << 19
MAX_LINKS = 1 << 23
CLUES = 9
TOPICS = SUBJECTS + ACTORS * ACTIONS

# A retriever has scores for every name. These are the first rows of each kind, after the labels.
ACTION_ROWS = LABEL_COUNT
ACTOR_ROWS = ACTION_ROWS + ACTIONS
SUBJECT_ROWS = ACTOR_ROWS + ACTORS
QUERY_ROWS = SUBJECT_ROWS + SUBJECTS


class Token(Record):
    """A word that names an action, a subject or a label. No other word's role changes Q."""

    labels: Bits
    clue_count: int
    clues: Annotated[Array[int], CLUES]
    """Its features for predicate labelling. Each has a weight for action, and then one for state."""


class Entry(Record):
    """A sentence. Its index is its place in the manual."""

    words: Span
    """Of `Document.links`: its words' weights for relevance."""
    tokens: Span
    labels: Bits


class Mention(Record):
    """A sentence, as it speaks of one order."""

    entry: int
    head: int
    """The token that names the order; `NONE` if a heading or a pronoun stands for it."""
    tone: Span
    """Of `Document.links`: the weights of its words, each under its stance."""


class Topic(Record):
    """The mentions of a subject; or for orders with none, of an action in sentences that name an actor."""

    mentions: Span
    labels: Bits
    """All that those sentences name."""


class Document(Record):
    entry_count: int
    token_count: int
    mention_count: int
    retrieved: bool
    """Sentences are picked by `query_scores`, and not by the learned layer."""
    pools: Annotated[Array[Span], ACTORS]
    """Of `links`: the entries that name each actor."""
    topics: Annotated[Array[Topic], TOPICS]
    entries: Annotated[Array[Entry], MAX_ENTRIES]
    tokens: Annotated[Array[Token], MAX_TOKENS]
    mentions: Annotated[Array[Mention], MAX_MENTIONS]
    links: Annotated[Array[int], MAX_LINKS]
    query_scores: Annotated[Array[Annotated[Array[float], MAX_ENTRIES]], QUERY_ROWS]


class Situation(Record):
    """All that the text layers know of a state and an order."""

    actor: int
    action: int
    subject: int
    topic: int
    labels: Bits
    """Of the state and of the order's object."""


@jit
def situate(situation: Situation, document: Document, actor: int, state: int, order: Candidate) -> None:
    """Labels that no sentence on the order names are left out, so that more situations are alike."""
    situation.actor, situation.action, situation.subject = actor, order.action, order.subject
    situation.topic = (
        SUBJECTS + actor * ACTIONS + order.action if order.subject == Subject.NOTHING else order.subject
    )
    situation.labels = (state | order.labels) & (
        -1 if document.retrieved else document.topics[situation.topic].labels
    )


@jit
def situation_key(situation: Situation) -> int:
    """With its labels, this tells a situation from every other. It is never 0."""
    return 1 + (situation.actor * ACTIONS + situation.action) * SUBJECTS + situation.subject
