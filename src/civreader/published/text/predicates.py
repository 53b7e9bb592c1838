"""Predicate labelling: each word of a sentence is action, state or background.

Words are labelled parents first, with p(role) proportional to exp(v . psi).
"""

import math

from civreader.jit import jit
from civreader.published.text.document import Document, Token
from civreader.published.text.weights import Gist, Role, TextWeights
from civreader.world.hashing import mix
from civreader.world.record import NONE


@jit
def role_at(action_words: int, state_words: int, place: int) -> int:
    if place == NONE:
        return Role.BACKGROUND
    return (action_words >> place & 1) * Role.ACTION + (state_words >> place & 1) * Role.STATE


@jit
def role_chances(weights: TextWeights, token: Token, parent_role: int) -> tuple[float, float, float]:
    row = weights.parent_role[parent_role]
    action, state = float(row[Role.ACTION] - row[0]), float(row[Role.STATE] - row[0])
    for clue in range(token.clue_count):
        row = weights.clues[token.clues[clue]]
        action, state = action + row[Role.ACTION] - row[0], state + row[Role.STATE] - row[0]
    action, state = math.exp(min(action, 30.0)), math.exp(min(state, 30.0))
    total = 1 + action + state
    return 1 / total, action / total, state / total


@jit
def draw_labels(document: Document, weights: TextWeights, entry: int, gist: Gist, seed: int) -> None:
    tokens = document.entries[entry].tokens
    gist.action_words = gist.state_words = gist.named_actions = gist.named_labels = 0
    for place in range(tokens.end - tokens.first):
        token = document.tokens[tokens.first + place]
        _, action, state = role_chances(
            weights, token, role_at(gist.action_words, gist.state_words, token.parent)
        )
        draw = mix(seed, tokens.first + place) / (1 << 32)
        if draw < action:
            gist.action_words |= 1 << place
            gist.named_actions |= token.actions
        elif draw < action + state:
            gist.state_words |= 1 << place
            gist.named_labels |= token.labels


@jit
def train_labels(
    document: Document, weights: TextWeights, entry: int, action_words: int, state_words: int, step: float
) -> None:
    """Climb the gradient of a labelling's log-probability by `step`."""
    tokens = document.entries[entry].tokens
    for place in range(tokens.end - tokens.first):
        token = document.tokens[tokens.first + place]
        parent_role, given = (
            role_at(action_words, state_words, token.parent),
            role_at(action_words, state_words, place),
        )
        chances = role_chances(weights, token, parent_role)
        for role in range(3):
            change = step * (int(role == given) - chances[role])
            weights.parent_role[parent_role][role] += change
            for clue in range(token.clue_count):
                weights.clues[token.clues[clue]][role] += change
