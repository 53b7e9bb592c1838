"""Reading before playing: ties a manual's advice to the game's orders and states, by their labels."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from civreader.manual import STOP_WORDS, Sentence, stems, words
from civreader.search.decision import Actor, Mark, Subject
from civreader.search.features import ACTIONS
from civreader.search.grammar import Advice, advice_in
from civreader.search.labels import Labels
from civreader.search.tips import MAX_TIPS, Tips
from civreader.world.orders import Action
from civreader.world.record import NONE
from civreader.world.rules import Output

CREDIT = 8.0
"""In log odds. A manual's tips share it: each of n weighs this over n."""
UNIT_ACTIONS = (*range(Action.ATTACK, Action.EXPLORE + 1), Action.CHASE)
PLACES = (Mark.RIVER, Mark.RESOURCE, Mark.UNDEFENDED, Mark.CROWDED)
PRODUCTS = (Mark.ATTACKER, Mark.DEFENDER, Mark.SHIP, Mark.BUILDING, Mark.WONDER)
STATES = (Mark.THREAT, Mark.UNDEFENDED, Mark.ALONE, Mark.WOUNDED, Mark.SMALL, Mark.LARGE, Mark.DISORDER)
"""The marks whose words mean in a manual what they mean here: of a tile, of a product and of an actor."""


class Meaning(NamedTuple):
    """A `Tip`, with its action and without its weight."""

    action: int
    urged: bool
    actor: int = NONE
    subject: int = NONE
    marks: int = 0
    state: int = 0


class Phrases:
    """Finds labels in a run of stems. Where two begin at one place, the longer is meant."""

    def __init__(self, labels: dict[int, str]) -> None:
        self.numbers: dict[tuple[str, ...], list[int]] = {}
        for number, label in labels.items():
            self.numbers.setdefault(tuple(content(stems(words(label)))), []).append(number)

    def within(self, text: list[str]) -> Iterator[tuple[int, int]]:
        """Each label's place and number."""
        place = 0
        while place < len(text):
            length = next((n for n in (4, 3, 2, 1) if tuple(text[place : place + n]) in self.numbers), 0)
            yield from (
                (place, number)
                for number in self.numbers.get(tuple(text[place : place + length]), ())
                if length
            )
            place += max(length, 1)


def content(text: list[str]) -> list[str]:
    return [stem for stem in text if stem not in STOP_WORDS]


class TipReader:
    def __init__(self, labels: Labels) -> None:
        self.verbs = {label.split()[0] for label in labels.actions.values()} | {"found"}
        unit_actions = {int(action): labels.actions[action] for action in UNIT_ACTIONS}
        self.actions, self.subjects = Phrases(unit_actions), Phrases(labels.subjects)
        terrains = [mark for mark in labels.marks if mark >= Mark.TERRAIN]
        self.places, self.products, self.states = (
            Phrases({mark: labels.marks[mark] for mark in marks})
            for marks in ((*PLACES, *terrains), PRODUCTS, STATES)
        )

    def meanings(self, text: str) -> Iterator[Meaning]:
        for advice in advice_in(text, self.verbs):
            state = self.bits(self.states, advice.condition or [])
            # Advice on a condition that no label describes cannot be followed.
            if state or advice.condition is None:
                yield from (meaning._replace(state=state) for meaning in self.orders_in(advice))

    @staticmethod
    def bits(phrases: Phrases, text: list[str]) -> int:
        return sum({1 << mark for _, mark in phrases.within(text)})

    def orders_in(self, advice: Advice) -> Iterator[Meaning]:
        text, urged = content(advice.stems), advice.urged
        deeds, names = list(self.actions.within(text)), list(self.subjects.within(text))
        units = [number for _, number in names if number < Actor.CITY]
        for place, action in deeds:
            actors = [number for at, number in names if number in units and at < place]
            marks = self.bits(self.places, text[place:])
            yield from (Meaning(action, urged, actor=actor, marks=marks) for actor in actors or [NONE])
        making = Action.BUY if "buy" in text else Action.BUILD
        for _, subject in names:
            if subject < Subject.TECH:
                if not (deeds and subject in units):
                    yield Meaning(making, urged, subject=subject)
            elif subject < Subject.OUTPUT:
                yield Meaning(
                    Action.RESEARCH if subject < Subject.GOVERNMENT else Action.REVOLUTION,
                    urged,
                    subject=subject,
                )
            elif ("rate" if subject > Subject.OUTPUT + Output.TRADE else "work") in text:
                yield Meaning(Action.RATES if "rate" in text else Action.FOCUS, urged, subject=subject)
        if not deeds and {"build", "buy"}.intersection(text) and (marks := self.bits(self.products, text)):
            yield Meaning(making, urged, marks=marks)


def read_tips(labels: Labels, sentences: Sequence[Sentence]) -> Tips:
    """A tip that the manual repeats keeps its first sentence. Only the first `MAX_TIPS` count."""
    reader, found = TipReader(labels), dict[Meaning, int]()
    for number, sentence in enumerate(sentences):
        for meaning in reader.meanings(sentence.text):
            if len(found) < MAX_TIPS:
                found.setdefault(meaning, number)
    tips, weight, ordered = Tips.new(), CREDIT / max(len(found), 1), sorted(found)
    for tip, meaning in zip(tips.rows, ordered, strict=False):
        tip.actor, tip.subject, tip.marks, tip.state = meaning[2:]
        tip.weight, tip.sentence = weight if meaning.urged else -weight, found[meaning]
    for action in range(ACTIONS):
        tips.by_action[action].first = sum(meaning.action < action for meaning in ordered)
        tips.by_action[action].end = sum(meaning.action <= action for meaning in ordered)
    return tips
