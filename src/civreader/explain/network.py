"""The sentence that the published network followed for an order, with the roles that it gave the words."""

from dataclasses import replace

from civreader.explain.reasons import Reason
from civreader.published.learner import QLearner
from civreader.published.text.indexing import Index
from civreader.rollout.records import Choice
from civreader.world.record import NONE


def with_sentence(reason: Reason, choice: Choice, learner: QLearner, index: Index) -> Reason:
    number = int(learner.network.document.entries[choice.note].sentence)
    if number == NONE:
        return reason
    gist = learner.network.readings[learner.readings % 2].gists[choice.note]

    def places(labelled: int) -> tuple[int, ...]:
        return tuple(
            sorted(term.place for bit, term in enumerate(index.terms[number]) if labelled >> bit & 1)
        )

    return replace(
        reason,
        sentence=index.sentences[number],
        action_words=places(gist.action_words),
        state_words=places(gist.state_words),
    )
