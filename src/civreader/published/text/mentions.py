"""What each sentence of a manual names, and in what words it speaks of it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from civreader.actions.decision import Subject
from civreader.actions.matching import Matcher
from civreader.actions.vocabulary import Vocabulary
from civreader.manual import STOP_WORDS, Sentence, stems, words
from civreader.manual.terms import keywords
from civreader.published.text.stances import Name, Stance, stances
from civreader.world.record import NONE

SENTENCE_WORDS = 100
"""The words of a sentence that count."""
PRONOUNS = frozenset(["it", "its", "they", "them", "their", "this", "these", "that", "he", "she"])


class Said(NamedTuple):
    """What a sentence says of one thing."""

    place: int
    """Of the word that names it; `NONE` if the sentence leaves that to a pronoun or to its heading."""
    tone: list[tuple[Stance, str]]
    """Stems, with their stances. The empty stem stands for the stance itself."""


@dataclass(frozen=True)
class Analysis:
    stems: list[str]
    content: list[int]
    """The places of its words that are neither stop words nor the names of things."""
    actors: set[int]
    subjects: dict[int, Said]
    actions: dict[int, Said]
    action_words: set[int]
    subject_words: set[int]
    label_words: dict[int, int]
    """The labels that each word names, as bits, by its place."""


class Analyst:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.leads_to = vocabulary.leads_to
        self.actors, self.actions, self.subjects, self.labels = map(
            Matcher, (vocabulary.actors, vocabulary.actions, vocabulary.subjects, vocabulary.marks)
        )

    def analyse_all(self, sentences: Sequence[Sentence]) -> Iterator[Analysis]:
        """A sentence that names no thing is about its heading's, or by a pronoun, about the last one named.

        The words of a question that names nothing are said of whatever answers it.
        """
        last: list[int] = []
        asked: list[tuple[Stance, str]] = []
        section = ""
        for sentence in sentences:
            heading = self._things(self.subjects.phrases(keywords(sentence.section.rpartition(" > ")[2])))
            refers = sentence.section == section and not PRONOUNS.isdisjoint(words(sentence.text))
            analysis = self.analyse(sentence.text, heading or (last if refers else []))
            last, section = self._things((0, subject) for subject in analysis.subjects), sentence.section
            if last:
                analysis.subjects[last[0]].tone.extend(asked)
            open_question = sentence.text.endswith("?") and not last
            asked = [
                (Stance.PLAIN_BEFORE, analysis.stems[place]) for place in analysis.content if open_question
            ]
            yield analysis

    @staticmethod
    def _things(found: Iterator[tuple[int, int]]) -> list[int]:
        """The first unit or building, or else the first tech or government."""
        things = [subject for _, subject in found if subject < Subject.OUTPUT]
        return sorted(things, key=lambda subject: subject >= Subject.TECH)[:1]

    def analyse(self, text: str, implied: Sequence[int] = ()) -> Analysis:
        plain = words(text)[:SENTENCE_WORDS]
        stemmed = stems(plain)
        kept = [place for place, word in enumerate(plain) if word not in STOP_WORDS]
        kept_stems = [stemmed[place] for place in kept]
        present = set(kept_stems)
        spans = {
            subject: Name(
                kept[at], kept[at + len(self.subjects.stems[subject]) - 1], int(subject >= Subject.TECH)
            )
            for at, subject in reversed(list(self.subjects.phrases(kept_stems)))
        }
        # Engineers and Engineering have one stem, and so one place.
        things = sorted(
            {name.first: name for subject, name in spans.items() if subject < Subject.OUTPUT}.values()
        )
        named = {place for name in things for place in range(name.first, name.last + 1)}
        content = [place for place in kept if place not in named]

        def tone(found: Mapping[int, Stance]) -> list[tuple[Stance, str]]:
            own = [
                (stance, stemmed[place])
                for place, stance in found.items()
                if place < len(plain) and place not in named
            ]
            return own + [(stance, "") for stance in sorted({stance for stance, _ in own})]

        def said_of(place: int) -> Said:
            return Said(place, tone(stances(text, [Name(place, place, 0)])[0]))

        by_name = dict(zip((name.first for name in things), stances(text, things), strict=True))
        subjects = {
            subject: Said(name.first, tone(by_name[name.first]))
            if name.first in by_name
            else said_of(name.first)
            for subject, name in sorted(spans.items(), key=lambda item: item[1])
        }
        if not things and implied:
            subjects |= dict.fromkeys(implied, said_of(NONE))
        for subject, said in list(subjects.items()):
            if subject in self.leads_to:
                subjects.setdefault(self.leads_to[subject], said)
        actors, actions = self.actors.among(present), self.actions.among(present)
        if not things:
            actors |= set(implied) & self.actors.stems.keys()
        heads = {action: kept[kept_stems.index(self.actions.stems[action][0])] for action in sorted(actions)}
        labels = self.labels.among(present)
        label_words = {
            place: bits
            for place in kept
            if (
                bits := sum(
                    1 << label for label in self.labels.by_stem.get(stemmed[place], ()) if label in labels
                )
            )
        }
        return Analysis(
            stemmed,
            content,
            actors,
            subjects,
            {action: said_of(place) for action, place in heads.items()} if actors else {},
            {place for place in kept if actions.intersection(self.actions.by_stem.get(stemmed[place], ()))},
            {name.first for name in spans.values()},
            label_words,
        )
