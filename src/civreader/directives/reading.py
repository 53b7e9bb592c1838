"""Reading before playing: ties a manual's advice to the game's orders and states, by their labels."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from civreader.actions.decision import Actor, Subject
from civreader.actions.labels import Label
from civreader.actions.matching import Matcher
from civreader.actions.vocabulary import Vocabulary
from civreader.directives.grammar import Advice, advice_in
from civreader.directives.table import MAX_DIRECTIVES, Directives
from civreader.manual import STOP_WORDS, Sentence
from civreader.world.orders import ACTIONS, ACTIVITIES, Action
from civreader.world.record import NONE
from civreader.world.rules import Output

CREDIT = 8.0
"""In log odds. A manual's directives share it: each of n weighs this over n."""
UNIT_ACTIONS = (Action.ATTACK, Action.FOUND, *ACTIVITIES, Action.CHASE)
PLACES = (Label.RIVER, Label.RESOURCE, Label.UNDEFENDED, Label.CROWDED)
PRODUCTS = (Label.ATTACKER, Label.DEFENDER, Label.SHIP, Label.BUILDING, Label.WONDER)
STATES = (
    Label.THREAT,
    Label.UNDEFENDED,
    Label.ALONE,
    Label.WOUNDED,
    Label.SMALL,
    Label.LARGE,
    Label.DISORDER,
)
"""The labels whose words mean in a manual what they mean here: of a tile, of a product and of an actor."""


class Meaning(NamedTuple):
    """A `Directive`, with its action and without its weight."""

    action: int
    urged: bool
    actor: int = NONE
    subject: int = NONE
    labels: int = 0
    state: int = 0


def content(text: list[str]) -> list[str]:
    return [stem for stem in text if stem not in STOP_WORDS]


class DirectiveReader:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.verbs = {label.split()[0] for label in vocabulary.actions.values()} | {"found"}
        unit_actions = {int(action): vocabulary.actions[action] for action in UNIT_ACTIONS}
        self.actions, self.subjects = Matcher(unit_actions), Matcher(vocabulary.subjects)
        terrains = [label for label in vocabulary.marks if label >= Label.TERRAIN]
        self.places, self.products, self.states = (
            Matcher({label: vocabulary.marks[label] for label in labels})
            for labels in ((*PLACES, *terrains), PRODUCTS, STATES)
        )

    def meanings(self, text: str) -> Iterator[Meaning]:
        for advice in advice_in(text, self.verbs):
            state = self.bits(self.states, advice.condition or [])
            # Advice on a condition that no label describes cannot be followed.
            if state or advice.condition is None:
                yield from (meaning._replace(state=state) for meaning in self.orders_in(advice))

    @staticmethod
    def bits(matcher: Matcher, text: list[str]) -> int:
        return sum({1 << label for _, label in matcher.phrases(text)})

    def orders_in(self, advice: Advice) -> Iterator[Meaning]:
        text, urged = content(advice.stems), advice.urged
        deeds, names = list(self.actions.phrases(text)), list(self.subjects.phrases(text))
        units = [number for _, number in names if number < Actor.CITY]
        for place, action in deeds:
            actors = [number for at, number in names if number in units and at < place]
            labels = self.bits(self.places, text[place:])
            yield from (Meaning(action, urged, actor=actor, labels=labels) for actor in actors or [NONE])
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
        if not deeds and {"build", "buy"}.intersection(text) and (labels := self.bits(self.products, text)):
            yield Meaning(making, urged, labels=labels)


def read_directives(vocabulary: Vocabulary, sentences: Sequence[Sentence]) -> Directives:
    """A directive that the manual repeats keeps its first sentence. Only the first `MAX_DIRECTIVES` count."""
    reader, found = DirectiveReader(vocabulary), dict[Meaning, int]()
    for number, sentence in enumerate(sentences):
        for meaning in reader.meanings(sentence.text):
            if len(found) < MAX_DIRECTIVES:
                found.setdefault(meaning, number)
    directives, weight, ordered = Directives.new(), CREDIT / max(len(found), 1), sorted(found)
    for directive, meaning in zip(directives.rows, ordered, strict=False):
        directive.actor, directive.subject, directive.labels, directive.state = meaning[2:]
        directive.weight, directive.sentence = weight if meaning.urged else -weight, found[meaning]
    for action in range(ACTIONS):
        directives.by_action[action].first = sum(meaning.action < action for meaning in ordered)
        directives.by_action[action].end = sum(meaning.action <= action for meaning in ordered)
    return directives
