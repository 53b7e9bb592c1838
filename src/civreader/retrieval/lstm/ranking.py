"""Real sentences ranked by query likelihood under the language model.

Before each word of a sentence the model expects some words. Their mean chance is P(word | sentence), which
is high for words that could have stood there, whether or not they do. It is worked out once for the manual
and kept as an inverted index, so a query never runs the network.
"""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor

from civreader.manual import STOP_WORDS, Sentence, stems, words
from civreader.manual.cache import Arrays, cached, terms_key
from civreader.retrieval.lexical import Lexical
from civreader.retrieval.lstm.alphabet import ALPHABET, END, encode, spell
from civreader.retrieval.lstm.checkpoint import Checkpoint, checkpoint_path
from civreader.retrieval.lstm.network import Network, State, one_thread
from civreader.retrieval.postings import Postings

PREFIX = 4
"""Words are told apart by this many letters, after which the rest mostly follows."""
LEAST_CHANCE = 0.01
"""A start of a word that is less likely than this is not followed up."""

_IS_LETTER = torch.tensor([symbol.isalpha() for symbol in ALPHABET])
_SENTENCES_AT_ONCE = 32
_PLACES_AT_ONCE = 256


def likelihood(sentences: Sequence[Sentence]) -> Lexical:
    """Scores by the sum over the query's words of ln(1 + P(word | sentence) / P(word | manual)).

    That ranks as the query's likelihood does under an even mixture of the two distributions.
    """
    checkpoint = Checkpoint.load(checkpoint_path(sentences))
    weights = hashlib.sha256(b"".join(part.numpy().tobytes() for part in checkpoint.best.values()))
    key = f"{terms_key(sentences)}-{weights.hexdigest()[:12]}"
    stored = cached("expected", key, lambda: _index(checkpoint.network(checkpoint.best), sentences))
    chances = Postings.from_arrays(stored)
    in_manual = np.add.reduceat(chances.weights, chances.starts[:-1]) / chances.size
    ratios = chances.weights / np.repeat(in_manual, np.diff(chances.starts))
    return Lexical(sentences, chances.reweighted(np.log1p(ratios)), _terms)


def expected_words(network: Network, texts: Sequence[str]) -> list[dict[str, float]]:
    """For each spelt text, the mean chance of each start of a word, over the places where its words start."""
    places = [[word.start() for word in re.finditer("[a-z]+", text)] for text in texts]
    owners, (hidden, cells) = _states(network, texts, places)
    expected: list[dict[str, float]] = [defaultdict(float) for _ in texts]
    for first in range(0, len(owners), _PLACES_AT_ONCE):
        chunk = slice(first, first + _PLACES_AT_ONCE)
        for place, start, chance in _word_starts(network, (hidden[:, chunk], cells[:, chunk])):
            owner = owners[first + place]
            expected[owner][start] += chance / len(places[owner])
    return expected


def _terms(query: str) -> list[str]:
    return stems(spell(word)[:PREFIX] for word in words(query) if word not in STOP_WORDS)


def _index(network: Network, sentences: Sequence[Sentence]) -> Arrays:
    def documents() -> Iterator[dict[str, float]]:
        for first in range(0, len(sentences), _SENTENCES_AT_ONCE):
            texts = [spell(sentence.text) for sentence in sentences[first : first + _SENTENCES_AT_ONCE]]
            yield from expected_words(network, texts)

    with one_thread():
        return Postings.count(documents()).to_arrays()


def _states(network: Network, texts: Sequence[str], places: list[list[int]]) -> tuple[list[int], State]:
    """The text that each place is in, and the network's state on reaching it."""
    longest = max(map(len, texts))
    symbols = torch.tensor([encode(END + text.ljust(longest)) for text in texts]).T
    starting: list[list[int]] = [[] for _ in symbols]
    for owner, own in enumerate(places):
        for place in own:
            starting[place].append(owner)
    state: State | None = None
    hidden, cells = [], []
    for column, owners in zip(symbols, starting, strict=True):
        _, after = network(column[None], state)
        hidden.append(after[0][:, owners])
        cells.append(after[1][:, owners])
        state = after
    return [owner for owners in starting for owner in owners], (torch.cat(hidden, 1), torch.cat(cells, 1))


def _word_starts(network: Network, state: State) -> Iterator[tuple[int, str, float]]:
    """From each state, every likely run of `PREFIX` letters or shorter whole word: state, stem and chance."""
    places = torch.arange(state[0].shape[1])
    starts = [""] * len(places)
    chances: Tensor = network.output(state[0][0]).softmax(-1)
    for length in range(1, PREFIX + 1):
        rows, letters = torch.nonzero((chances >= LEAST_CHANCE) & _IS_LETTER, as_tuple=True)
        if not len(rows):
            return
        places, reached = places[rows], chances[rows, letters]
        starts = [
            starts[row] + ALPHABET[letter]
            for row, letter in zip(rows.tolist(), letters.tolist(), strict=True)
        ]
        if length < PREFIX:
            predicted, state = network(letters[None], (state[0][:, rows], state[1][:, rows]))
            chances = reached[:, None] * predicted[0].exp()
            reached = chances[:, ~_IS_LETTER].sum(1)
        found = zip(places.tolist(), stems(starts), reached.tolist(), strict=True)
        yield from (entry for entry in found if entry[2] >= LEAST_CHANCE)
