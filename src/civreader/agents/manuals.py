"""Which sentences an agent reads."""

import itertools
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from civreader.agents.searching import S, Searcher
from civreader.engine import Game
from civreader.guide import default_manual
from civreader.manual import Sentence, read_manual, words
from civreader.settings import SearchSettings


class Reader(Searcher[S]):
    """An agent with a manual: the one in its settings, or else Freeciv's help for the game's ruleset."""

    def __init__(self, *, seed: int, settings: SearchSettings) -> None:
        super().__init__(seed=seed, settings=settings)
        path = settings.manual
        self.manual = None if path is None else read_manual(path, encoding=settings.encoding)

    def sentences(self, game: Game) -> Sequence[Sentence]:
        return self.manual or default_manual(game.ruleset, game.engine)


def shuffled(sentences: Sequence[Sentence], seed: int) -> list[Sentence]:
    """The same words and the same sentence lengths, with the words permuted over the whole manual."""
    split = [words(sentence.text) for sentence in sentences]
    everything = list(itertools.chain.from_iterable(split))
    drawn = (everything[index] for index in np.random.default_rng(seed).permutation(len(everything)))
    return [
        replace(sentence, text=" ".join(itertools.islice(drawn, len(own))))
        for sentence, own in zip(sentences, split, strict=True)
    ]
