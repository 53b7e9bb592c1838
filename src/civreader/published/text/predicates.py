"""Predicate labelling: each word is action, state or background, with p proportional to exp(v . psi)."""

from civreader.jit import jit
from civreader.published.text.document import Token
from civreader.published.text.relevance import bounded_exp
from civreader.published.text.weights import Roles, TextWeights


@jit
def label_word(weights: TextWeights, token: Token, roles: Roles) -> None:
    action, state = 0.0, 0.0
    for clue in range(token.clue_count):
        action += weights.values[token.clues[clue]]
        state += weights.values[token.clues[clue] + 1]
    action, state = bounded_exp(action), bounded_exp(state)
    roles.action, roles.state = action / (1 + action + state), state / (1 + action + state)


@jit
def add_label_gradient(weights: TextWeights, token: Token, roles: Roles, slopes: Roles) -> None:
    """Pass the slopes along a word's two chances back through the softmax."""
    mean = roles.action * slopes.action + roles.state * slopes.state
    for clue in range(token.clue_count):
        weights.gradient[token.clues[clue]] += roles.action * (slopes.action - mean)
        weights.gradient[token.clues[clue] + 1] += roles.state * (slopes.state - mean)
