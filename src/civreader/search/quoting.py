"""Finds the manual's sentence for one of `best`'s orders."""

import functools
from collections.abc import Sequence
from dataclasses import replace

from civreader.manual import Sentence, stems, words
from civreader.manual.terms import keywords
from civreader.retrieval import Retriever, retriever
from civreader.search.decision import Mark
from civreader.search.explaining import Reason
from civreader.search.features import Choice
from civreader.search.labels import Labels
from civreader.search.tips import Tips, urging_tip
from civreader.settings import RetrieverName
from civreader.world.record import NONE

VAGUE = (Mark.CONTINUE, Mark.NEAR, Mark.FAR, Mark.TOWARD, Mark.AWAY, Mark.WORKED, Mark.QUICK, Mark.SLOW)
"""Marks whose words would only mislead a retriever."""


class Quoter:
    def __init__(
        self, labels: Labels, sentences: Sequence[Sentence], tips: Tips, name: RetrieverName
    ) -> None:
        self.labels, self.sentences, self.tips = labels, sentences, tips
        # `best` trains no relevance layer, so BM25 stands in for one.
        self.name: RetrieverName = "bm25" if name == "learned" else name

    @functools.cached_property
    def retriever(self) -> Retriever:
        return retriever(self.name, self.sentences)

    def quote(self, reason: Reason, choice: Choice) -> Reason:
        """The tip that urged the order, or else the sentence that best matches its labels."""
        labels, order = self.labels, choice.order
        deed = f"{labels.actions[order.action]} {labels.subjects.get(order.subject, '')}"
        state = " ".join(
            name for mark, name in labels.marks.items() if order.marks >> mark & 1 and mark not in VAGUE
        )
        number = urging_tip(self.tips, choice.actor, choice.state, order)
        if number == NONE and self.sentences:
            scores = self.retriever.scores_many([deed, f"{labels.actors[choice.actor]} {state}"])
            total = 2 * scores[0] + scores[1]
            number = int(total.argmax()) if total.max() > 0 else NONE
        if number == NONE:
            return reason
        sentence = self.sentences[number]
        own = stems(words(sentence.text))
        action_words, state_words = (
            tuple(place for place, stem in enumerate(own) if stem in wanted)
            for wanted in (set(keywords(deed)), set(keywords(state)) - set(keywords(deed)))
        )
        return replace(reason, sentence=sentence, action_words=action_words, state_words=state_words)
