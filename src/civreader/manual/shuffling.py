"""The control that has a manual's words and none of its meaning."""

import itertools
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from civreader.manual.sentence import Sentence
from civreader.manual.terms import words


def shuffled(sentences: Sequence[Sentence], seed: int) -> list[Sentence]:
    """The same words and the same sentence lengths, with the words permuted over the whole manual."""
    split = [words(sentence.text) for sentence in sentences]
    everything = list(itertools.chain.from_iterable(split))
    drawn = (everything[index] for index in np.random.default_rng(seed).permutation(len(everything)))
    return [
        replace(sentence, text=" ".join(itertools.islice(drawn, len(own))))
        for sentence, own in zip(sentences, split, strict=True)
    ]
