"""Turns a manual's sentences into the `Document` that the network reads, and gives each weight a name."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Sequence

from civreader.actions.decision import SUBJECTS
from civreader.actions.vocabulary import Vocabulary
from civreader.errors import InputError
from civreader.manual import Sentence
from civreader.manual.parse import Token as Parsed
from civreader.published.text import document as limits
from civreader.published.text.document import ACTION_ROWS, ACTOR_ROWS, CLUES, SUBJECT_ROWS, Document
from civreader.published.text.mentions import Analysis, Analyst, Said
from civreader.published.text.stances import Stance
from civreader.published.text.weights import FIRST_WORD, MAX_WEIGHTS
from civreader.retrieval import Retriever
from civreader.world.orders import ACTIONS
from civreader.world.record import NONE

RELEVANCE, ACTION, STATE = "relevance", "action", "state"
NAMES = "names"
"""Begins the clue that says what kinds of thing a word names."""
Key = tuple[str, str]
"""A weight's name: `RELEVANCE` or a stance's name, and a stem; or a role, and a clue."""


def clues_of(analysis: Analysis, place: int, parse: list[Parsed] | None) -> list[str]:
    """A word's features for predicate labelling. The first says what kinds of thing it names."""
    stems = ["", *analysis.stems, ""]
    kinds = {
        "action": analysis.action_words,
        "subject": analysis.subject_words,
        "state": analysis.label_words,
    }
    clues = [" ".join([NAMES, *(kind for kind, places in kinds.items() if place in places)])]
    clues += [
        f"{side} {stem}" for side, stem in zip(("before", "word", "after"), stems[place:], strict=False)
    ]
    if parse is not None:
        token = parse[place]
        head = token.parent if token.parent < len(analysis.stems) else NONE
        clues += [f"pos {token.pos}", f"dependency {token.dependency}", f"leaf {token.is_leaf}"]
        clues += [f"head {stems[head + 1]}", f"head pos {parse[head].pos if head != NONE else ''}"]
    return clues


class Index:
    """What the numbers in a `Document` stand for."""

    def __init__(
        self, vocabulary: Vocabulary, sentences: Sequence[Sentence], parses: list[list[Parsed]] | None = None
    ) -> None:
        self.vocabulary, self.sentences = vocabulary, sentences
        self.analyses = list(Analyst(vocabulary).analyse_all(sentences))
        self.weights: dict[Key, int] = {}
        self.places: list[int] = []
        """Of each token, among its sentence's words."""
        self._links: list[int] = []
        self._tokens: list[tuple[object, ...]] = []
        self._entries: list[tuple[object, ...]] = []
        self._pools: dict[int, list[int]] = defaultdict(list)
        self._topics: dict[int, list[tuple[int, int, tuple[int, int]]]] = defaultdict(list)
        for number, analysis in enumerate(self.analyses):
            self._add(number, analysis, parses[number] if parses else None)

    @property
    def weight_count(self) -> int:
        return FIRST_WORD + len(self.weights)

    def fill(self, document: Document) -> None:
        links, mentions = list(self._links), list[tuple[object, ...]]()
        document.pools[:], document.topics[:] = 0, 0
        for actor, pool in self._pools.items():
            document.pools[actor].first, document.pools[actor].end = len(links), len(links) + len(pool)
            links += pool
        for topic, own in self._topics.items():
            labels = {bits for entry, _, _ in own for bits in self.analyses[entry].label_words.values()}
            document.topics[:][topic] = ((len(mentions), len(mentions) + len(own)), _union(labels))
            mentions += own
        if (
            self.weight_count > MAX_WEIGHTS
            or len(mentions) > limits.MAX_MENTIONS
            or len(links) > limits.MAX_LINKS
        ):
            raise InputError("the manual is too long to search with: it names the game's things too often")
        tables: dict[str, Sequence[object]] = {
            "entries": self._entries,
            "tokens": self._tokens,
            "mentions": mentions,
            "links": links,
        }
        for field, rows in tables.items():
            if rows:
                getattr(document, field)[: len(rows)] = rows
        document.entry_count, document.token_count = len(self._entries), len(self._tokens)
        document.mention_count = len(mentions)

    def _weight(self, kind: str, name: str) -> int:
        return self.weights.setdefault((kind, name), self.weight_count)

    def _link(self, keys: Iterable[Key]) -> tuple[int, int]:
        first = len(self._links)
        self._links += itertools.starmap(self._weight, keys)
        return first, len(self._links)

    def _add(self, number: int, analysis: Analysis, parse: list[Parsed] | None) -> None:
        if not analysis.actors and not analysis.subjects:
            self._entries.append(((0, 0), (0, 0), 0))
            return
        first = len(self._tokens)
        for place in sorted(analysis.action_words | analysis.subject_words | analysis.label_words.keys()):
            # The two weights of a clue are made one after the other.
            clues = [
                min(self._weight(ACTION, clue), self._weight(STATE, clue))
                for clue in clues_of(analysis, place, parse)
            ]
            self._tokens.append(
                (analysis.label_words.get(place, 0), len(clues), (clues + [0] * CLUES)[:CLUES])
            )
            self.places.append(place)
        words = self._link((RELEVANCE, analysis.stems[place]) for place in analysis.content)
        self._entries.append((words, (first, len(self._tokens)), _union(analysis.label_words.values())))

        def mention(said: Said) -> tuple[int, int, tuple[int, int]]:
            head = NONE if said.place == NONE else self.places.index(said.place, first)
            return number, head, self._link((Stance(stance).name, stem) for stance, stem in said.tone)

        for subject, said in analysis.subjects.items():
            self._topics[subject].append(mention(said))
        of_actions = {action: mention(said) for action, said in analysis.actions.items()}
        for actor in sorted(analysis.actors):
            self._pools[actor].append(number)
            for action, one in of_actions.items():
                self._topics[SUBJECTS + actor * ACTIONS + action].append(one)


def _union(bits: Iterable[int]) -> int:
    total = 0
    for some in bits:
        total |= some
    return total


def check_length(sentences: Sequence[Sentence], name: object) -> None:
    """Refuse, before any long work, a manual that a `Document` could not hold."""
    words = sum(sentence.text.count(" ") + 1 for sentence in sentences)
    for count, limit, what in (
        (len(sentences), limits.MAX_ENTRIES, "sentences"),
        (words, limits.MAX_TOKENS // 2, "words"),
    ):
        if count > limit:
            raise InputError(
                f"{name} is too long to search with: it has {count:,} {what}, and the limit is {limit:,}"
            )


def add_retriever(document: Document, vocabulary: Vocabulary, retriever: Retriever) -> None:
    """Score every sentence for every name."""
    groups = {
        0: vocabulary.marks,
        ACTION_ROWS: vocabulary.actions,
        ACTOR_ROWS: vocabulary.actors,
        SUBJECT_ROWS: vocabulary.subjects,
    }
    rows = [first + number for first, group in groups.items() for number in group]
    texts = list(itertools.chain.from_iterable(group.values() for group in groups.values()))
    for row, scores in zip(rows, retriever.scores_many(texts), strict=True):
        document.query_scores[row][: document.entry_count] = scores
    document.retrieved = True
