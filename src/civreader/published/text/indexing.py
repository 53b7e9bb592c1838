"""Turns a manual's sentences into the `Document` that the network reads."""

import itertools
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from civreader.actions.decision import ACTORS
from civreader.actions.matching import Matcher
from civreader.actions.vocabulary import Vocabulary
from civreader.errors import InputError
from civreader.manual import STOP_WORDS, Sentence, stems, words
from civreader.manual.parse import Token as Parsed
from civreader.manual.terms import keywords
from civreader.published.text.document import (
    ACTION_LABELS,
    ACTOR_LABELS,
    CLUE_ROWS,
    CLUES,
    MAX_ACTOR_WORDS,
    MAX_ENTRIES,
    MAX_TOKENS,
    MAX_WORDS,
    SENTENCE_WORDS,
    SUBJECT_LABELS,
    Document,
)
from civreader.retrieval import Retriever
from civreader.world.record import NONE


@dataclass(frozen=True)
class Term:
    """A word that counts, in its sentence."""

    place: int
    """Among all of the sentence's words."""
    stem: str
    parent: int
    clues: list[int]


@dataclass(frozen=True)
class Index:
    """What the numbers in a `Document` stand for."""

    sentences: Sequence[Sentence]
    vocabulary: Vocabulary
    terms: dict[int, list[Term]]
    words: dict[str, int]
    actor_words: dict[tuple[int, str], int]


def bits(numbers: Iterable[int]) -> int:
    return sum(1 << number for number in numbers)


def terms_of(text: str, parse: list[Parsed] | None, label_kinds: dict[str, str]) -> list[Term]:
    """A sentence's words but for stop words, each after its parent."""
    plain = words(text)
    stemmed = ["", *stems(plain), ""]
    places = [place for place, word in enumerate(plain) if word not in STOP_WORDS][:SENTENCE_WORDS]
    parents = dict(zip(places, [NONE, *places], strict=False))
    if parse is not None:
        lines = {place: list(ancestors(parse, place)) for place in places}
        parents = {place: next((above for above in lines[place] if above in lines), NONE) for place in places}
        places.sort(key=lambda place: len(lines[place]))
    terms = []
    for place in places:
        before, stem, after = stemmed[place : place + 3]
        clues = [f"word {stem}", f"before {before}", f"after {after}", f"names {label_kinds.get(stem)}"]
        if parse is not None:
            token = parse[place]
            head = parse[token.parent].pos if token.parent != NONE else ""
            clues += [f"pos {token.pos}", f"dependency {token.dependency}", f"leaf {token.is_leaf}"]
            clues += [f"head {stemmed[token.parent + 1]}", f"head pos {head}"]
        parent = places.index(parents[place]) if parents[place] != NONE else NONE
        terms.append(Term(place, stem, parent, [zlib.crc32(clue.encode()) % CLUE_ROWS for clue in clues]))
    return terms


def ancestors(parse: list[Parsed], place: int) -> Iterable[int]:
    while (place := parse[place].parent) != NONE:
        yield place


def index_manual(
    document: Document,
    vocabulary: Vocabulary,
    sentences: Sequence[Sentence],
    parses: list[list[Parsed]] | None = None,
) -> Index:
    """Fill a zeroed document. An actor's candidates are the sentences that name it, and the null sentence."""
    actors, actions, subjects, labels = map(
        Matcher, (vocabulary.actors, vocabulary.actions, vocabulary.subjects, vocabulary.marks)
    )
    label_kinds = {
        stem: kind
        for kind, names in (("subject", subjects), ("state", labels), ("action", actions))
        for stem in names.by_stem
    }
    pools: list[list[int]] = [[NONE] for _ in range(ACTORS)]
    terms: dict[int, list[Term]] = {NONE: []}
    for number, sentence in enumerate(sentences):
        for actor in actors.among(set(keywords(sentence.text))):
            pools[actor].append(number)
            if number not in terms:
                terms[number] = terms_of(sentence.text, parses[number] if parses else None, label_kinds)

    index = Index(sentences, vocabulary, terms, {}, {})
    entries: list[tuple[object, ...]] = []
    tokens: list[tuple[object, ...]] = []
    for actor, pool in enumerate(pools):
        document.pools[actor].first, document.pools[actor].end = len(entries), len(entries) + len(pool)
        for number in pool:
            found = {term.stem for term in terms[number]}
            own_actions, own_labels, own_subjects = (
                actions.among(found),
                labels.among(found),
                bits(subjects.among(found)),
            )
            subject_words = [
                own_subjects >> 32 * word & 0xFFFFFFFF for word in range(len(document.entries[0].subjects))
            ]
            span = (len(tokens), len(tokens) + len(terms[number]))
            entries.append((number, span, bits(own_actions), bits(own_labels), subject_words))
            tokens += [
                (
                    index.words.setdefault(term.stem, len(index.words)),
                    index.actor_words.setdefault((actor, term.stem), len(index.actor_words)),
                    term.parent,
                    bits(own_actions.intersection(actions.by_stem.get(term.stem, ()))),
                    bits(own_labels.intersection(labels.by_stem.get(term.stem, ()))),
                    len(term.clues),
                    (term.clues + [0] * CLUES)[:CLUES],
                )
                for term in terms[number]
            ]
            check_size(len(entries), len(tokens), index)
    document.entries[: len(entries)] = entries
    if tokens:
        document.tokens[: len(tokens)] = tokens
    document.entry_count, document.word_count = len(entries), len(index.words)
    document.actor_word_count = len(index.actor_words)
    return index


def check_size(entries: int, tokens: int, index: Index) -> None:
    for count, limit, what in (
        (entries, MAX_ENTRIES, "sentences that name an actor"),
        (tokens, MAX_TOKENS, "words in the sentences that name an actor"),
        (len(index.words), MAX_WORDS, "different words"),
        (len(index.actor_words), MAX_ACTOR_WORDS, "different pairs of a word and an actor"),
    ):
        if count > limit:
            raise InputError(f"the manual is too long to search with: it has more than {limit:,} {what}")


def add_retriever(document: Document, vocabulary: Vocabulary, retriever: Retriever) -> None:
    """Score every entry for every label. A query is a bag of labels, and its scores are the sum of theirs."""
    groups = {
        0: vocabulary.marks,
        ACTION_LABELS: vocabulary.actions,
        ACTOR_LABELS: vocabulary.actors,
        SUBJECT_LABELS: vocabulary.subjects,
    }
    rows = [first + number for first, group in groups.items() for number in group]
    texts = list(itertools.chain.from_iterable(group.values() for group in groups.values()))
    sentences = document.entries[: document.entry_count]["sentence"]
    for row, scores in zip(rows, retriever.scores_many(texts), strict=True):
        document.label_scores[row][: document.entry_count] = scores[sentences]
    document.retrieved = True
