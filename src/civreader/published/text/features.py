"""The text's part of Q: {action, actor and action, label} x {words, action words, state words}, and overlaps.

Each crossed feature is worth 1 / the sentence's length, so that long and short sentences weigh the same.
"""

from civreader.jit import jit
from civreader.jit.intrinsics import lowest_bit
from civreader.published.features import Sample
from civreader.published.text.document import Document
from civreader.published.text.predicates import draw_labels, role_at
from civreader.published.text.relevance import names_subject
from civreader.published.text.weights import CONTEXTS, Gist, Overlap, Reading, Role, TextWeights
from civreader.world.orders import ACTIONS


@jit
def sum_gist(document: Document, weights: TextWeights, entry: int, gist: Gist) -> None:
    """Sum a sentence's weights for every context at once, under the gist's labelling."""
    tokens, values, relevance = document.entries[entry].tokens, gist.values, gist.relevance
    for context in range(CONTEXTS):
        values[context] = 0
    for action in range(ACTIONS):
        relevance[action] = 0
    for place in range(tokens.end - tokens.first):
        token = document.tokens[tokens.first + place]
        word, actor_word = weights.words[token.word], weights.actor_words[token.actor_word]
        role = role_at(gist.action_words, gist.state_words, place)
        for row in range(0, role + 1, max(role, 1)):
            for context in range(CONTEXTS):
                values[context] += word.values[row][context]
            for action in range(ACTIONS):
                values[64 + action] += actor_word.values[row][action]
        general = word.general_relevance + actor_word.relevance
        for action in range(ACTIONS):
            relevance[action] += word.relevance[action] + general
    share = 1 / max(tokens.end - tokens.first, 1)
    for context in range(CONTEXTS):
        values[context] *= share
    for action in range(ACTIONS):
        relevance[action] *= share


@jit
def read_pool(
    document: Document, weights: TextWeights, reading: Reading, actor: int, labelled: bool, seed: int
) -> None:
    """Freeze the weights for one actor's sentences, drawing new predicate labels if the agent uses them."""
    reading.read[actor] = True
    for entry in range(document.pools[actor].first, document.pools[actor].end):
        if labelled:
            draw_labels(document, weights, entry, reading.gists[entry], seed)
        sum_gist(document, weights, entry, reading.gists[entry])


@jit
def text_value(document: Document, reading: Reading, sample: Sample, entry: int) -> float:
    """The text's part of Q if `entry` is followed, from the frozen sums."""
    if not reading.read[sample.actor]:
        return 0.0
    gist, order, overlaps = reading.gists[entry], sample.order, reading.overlaps.values
    labels = sample.state | order.labels
    value = gist.values[64 + order.action] + overlaps[Overlap.ACTION] * (
        gist.named_actions >> order.action & 1
    )
    value += overlaps[Overlap.SUBJECT] * names_subject(document.entries[entry], order.subject)
    value += overlaps[Overlap.STATE] * int(gist.named_labels & labels != 0)
    while labels:
        value += gist.values[lowest_bit(labels)]
        labels &= labels - 1
    return value


@jit
def train_text(document: Document, weights: TextWeights, sample: Sample, step: float) -> tuple[float, float]:
    """Add `step` times the text features of a sample to the weights.

    Returns their value before the step, and the part of it that came from the predicate labels.
    """
    sentence, order, overlaps = document.entries[sample.entry], sample.order, weights.overlaps.values
    length, labels = sentence.tokens.end - sentence.tokens.first, sample.state | order.labels
    share = 1 / max(length, 1)
    plain, labelled, names_action, names_state = 0.0, 0.0, 0, 0
    for place in range(length):
        token = document.tokens[sentence.tokens.first + place]
        role = role_at(sample.action_words, sample.state_words, place)
        names_action |= int(role == Role.ACTION) & token.actions >> order.action
        names_state |= int(role == Role.STATE and token.labels & labels != 0)
        for row in range(0, role + 1, max(role, 1)):
            values, by_actor = (
                weights.words[token.word].values[row],
                weights.actor_words[token.actor_word].values[row],
            )
            total = values[64 + order.action] + by_actor[order.action]
            values[64 + order.action] += step * share
            by_actor[order.action] += step * share
            left = labels
            while left:
                total += values[lowest_bit(left)]
                values[lowest_bit(left)] += step * share
                left &= left - 1
            plain, labelled = (plain, labelled + total * share) if row else (plain + total * share, labelled)
    subject = names_subject(sentence, order.subject)
    labelled += overlaps[Overlap.ACTION] * names_action + overlaps[Overlap.STATE] * names_state
    plain += overlaps[Overlap.SUBJECT] * subject
    overlaps[Overlap.ACTION] += step * share * names_action
    overlaps[Overlap.SUBJECT] += step * share * subject
    overlaps[Overlap.STATE] += step * share * names_state
    return plain + labelled, labelled
