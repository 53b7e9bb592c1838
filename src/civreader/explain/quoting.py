"""Finds the manual's sentence for one of `best`'s orders."""

import functools
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from civreader.actions.decision import Candidate, Subject
from civreader.actions.labels import Label
from civreader.actions.vocabulary import ACTION_WORDS, Vocabulary
from civreader.explain.reasons import Reason
from civreader.manual import Sentence, stems, words
from civreader.manual.terms import keywords
from civreader.retrieval import Retriever, retriever
from civreader.rollout.records import Choice
from civreader.settings import RetrieverName
from civreader.world import Action
from civreader.world.record import NONE
from civreader.world.rules import Output

VAGUE = (
    Label.CONTINUE,
    Label.NEAR,
    Label.FAR,
    Label.TOWARD,
    Label.AWAY,
    Label.WORKED,
    Label.QUICK,
    Label.SLOW,
)
"""Marks whose words say nothing of an order's circumstances."""
SHORTEST = 6
"""A sentence of fewer words is likely a heading or an item of a list, and counts for half."""

ABOUT_PLACE = {
    (Action.GO, Label.HUT): "villages huts primitive communities",
    (Action.GO, Label.UNEXPLORED): "units rove around exploring countryside",
    (Action.GO, Label.SETTLERS): "map world search new lands",
    (Action.GO, Label.ENEMY): "enemy send troops",
    (Action.ATTACK, Label.CITY): "take over enemy cities build more units",
    (Action.FORTIFY, Label.CITY): "defend cities leaving unit",
    (Action.SENTRY, Label.WOUNDED): "damaged units sentry",
    (Action.SENTRY, Label.CITY): "unit spends turn city regains hit points",
}
ABOUT_SUBJECT = {
    (Action.FOCUS, Subject.OUTPUT + Output.FOOD): "excess food increase population city grows",
    (Action.FOCUS, Subject.OUTPUT + Output.SHIELD): "production points shields manufacturing output",
    (Action.FOCUS, Subject.OUTPUT + Output.TRADE): "trade points wealth generated city",
    (Action.RATES, Subject.OUTPUT + Output.GOLD): "raise taxes high increase taxes",
    (Action.RATES, Subject.OUTPUT + Output.LUXURY): "luxury points tax rates citizens happy",
    (Action.RATES, Subject.OUTPUT + Output.SCIENCE): "science rate high",
}
ABOUT_ACTION = {
    Action.GO: "basic action movement units move tiles",
    Action.ATTACK: "attack enemy unit combat",
    Action.CHASE: "attack enemy unit combat",
    Action.FOUND: "build city good place",
    Action.FORTIFY: "defender fortified fortify strength",
    Action.SENTRY: "sentry",
    Action.IRRIGATE: "irrigation irrigate tile produce extra food",
    Action.MINE: "mines built terrain increases production",
    Action.ROAD: "roads units move quickly trade",
    Action.TRANSFORM: "terrain converted transform suitable needs",
    Action.EXPLORE: "explore exploring countryside",
    Action.AUTO_SETTLE: "workers improve land close cities",
    Action.BOARD: "ship loads troops",
    Action.BUILD: "units built cities production",
    Action.BUY: "buy spend gold complete project",
    Action.RESEARCH: "research technology improving civilization",
    Action.REVOLUTION: "start revolution change government",
    Action.UPGRADE: "upgrade obsolete units gold",
    Action.DISBAND: "unit disbanded production cost",
    Action.REHOME: "change home city supports unit",
    Action.JOIN: "citizen works tile city size",
    Action.HELP_WONDER: "caravan help build wonder",
    Action.TRADE_ROUTE: "trade route benefits origin destination cities",
    Action.EMBASSY: "establish embassy diplomat",
    Action.SELL: "sell improvement gold",
    Action.CEASEFIRE: "cease-fire treaty",
    Action.PEACE: "peace treaty permanent borders",
    Action.DECLARE_WAR: "move military units territory until declare war",
}
"""What a manual would say of an order. The first of these three tables that knows the order gives it."""


class Quoter:
    def __init__(
        self,
        vocabulary: Vocabulary,
        sentences: Sequence[Sentence],
        name: RetrieverName,
    ) -> None:
        self.vocabulary, self.sentences = vocabulary, sentences
        # `best` trains no relevance layer, so BM25 stands in for one.
        self.name: RetrieverName = "bm25" if name == "learned" else name
        self.search = functools.cache(self._search)

    @functools.cached_property
    def retriever(self) -> Retriever:
        return retriever(self.name, self.sentences)

    @functools.cached_property
    def entries(self) -> dict[str, int]:
        """The first sentence under each heading. Help on a thing often names it only there."""
        headings = [sentence.section.rpartition(" > ")[2].casefold() for sentence in self.sentences]
        return {heading: number for number, heading in reversed(list(enumerate(headings))) if heading}

    def quote(self, reason: Reason, choice: Choice, related: Sequence[str] = ()) -> Reason:
        """The reason with the aptest sentence, if any is. `related` names what else bears on it."""
        found = self._candidates(reason, choice, related) if self.sentences else ()
        number = next((number for number in found if number != NONE), NONE)
        if number == NONE:
            return reason
        return replace(self.marked(reason, choice, self.sentences[number]), influence="related")

    def marked(self, reason: Reason, choice: Choice, sentence: Sentence) -> Reason:
        """The reason with a sentence, and the places of its words for the order and its circumstances."""
        vocabulary, order = self.vocabulary, choice.order
        deed = set(
            keywords(f"{ACTION_WORDS[Action(order.action)]} {vocabulary.subjects.get(order.subject, '')}")
        )
        labels = (
            name
            for label, name in vocabulary.marks.items()
            if order.labels >> label & 1 and label not in VAGUE
        )
        own = stems(words(sentence.text))
        action_words, state_words = (
            tuple(place for place, stem in enumerate(own) if stem in wanted)
            for wanted in (deed, set(keywords(" ".join(labels))) - deed)
        )
        return replace(reason, sentence=sentence, action_words=action_words, state_words=state_words)

    def _candidates(self, reason: Reason, choice: Choice, related: Sequence[str]) -> Iterator[int]:
        """Aptest first: help on what the order names, and help on its kind."""
        order = choice.order
        subject = self.vocabulary.subjects.get(order.subject, "")
        is_named = order.subject < Subject.OUTPUT and order.action != Action.BUY
        names = [*related, subject] if is_named else related
        yield from (self.entries.get(name.casefold(), NONE) for name in names)
        yield from (self.search(name, name) for name in reversed(names))
        if order.action in (Action.IRRIGATE, Action.MINE) and ") into " in reason.order:
            yield self.search(ABOUT_ACTION[Action.TRANSFORM])
        yield self.search(_about(order, choice.state))

    def _search(self, query: str, name: str = "") -> int:
        """The best sentence for a query among those that hold `name`, or `NONE`."""
        scores = self.retriever.scores(query)
        found = self.retriever.candidates(query, scores)
        if name:
            naming = re.compile(rf"(?<!\w){re.escape(name)}s?(?!\w)").search
            found = found[[bool(naming(self.sentences[number].text)) for number in found]]
        if len(found) == 0:
            return NONE
        leaders = found[np.argsort(-scores[found], kind="stable")[:20]]
        short = np.array([len(words(self.sentences[number].text)) < SHORTEST for number in leaders])
        return int(leaders[(scores[leaders] - short * abs(scores[leaders]) / 2).argmax()])


def _about(order: Candidate, state: int) -> str:
    labels = int(order.labels) | int(state) & 1 << Label.WOUNDED
    for (action, label), query in ABOUT_PLACE.items():
        if action == order.action and labels >> label & 1:
            return query
    action = Action(order.action)
    if action == Action.CONTINUE:
        return ABOUT_ACTION[Action.BUY] if order.subject == Subject.NOTHING else "government type influences"
    return ABOUT_SUBJECT.get((action, order.subject)) or ABOUT_ACTION.get(action, "")
