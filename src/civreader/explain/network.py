"""The sentence that the published network attends to most for an order, with the roles of its words."""

from dataclasses import replace

from civreader.explain.reasons import Reason
from civreader.published.text.reader import TextReader
from civreader.rollout.records import Choice


def with_sentence(reason: Reason, choice: Choice, reader: TextReader) -> Reason:
    chances = reader.sentence_chances(choice)
    if not chances.any():
        return reason
    number = reader.sources.get(int(choice.order.subject), int(chances.argmax()))
    roles = reader.roles(number) if reader.layers.labelled else {}
    return replace(
        reason,
        sentence=reader.index.sentences[number],
        action_words=tuple(place for place, chance in roles.items() if chance.action > 0.5),
        state_words=tuple(place for place, chance in roles.items() if chance.state > 0.5),
    )
