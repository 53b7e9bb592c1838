"""A manual as a stream of symbols: 32 of them, as many as in the published model."""

import re
import unicodedata
from collections.abc import Sequence

from civreader.manual import Sentence

END = "\n"
ALPHABET = END + " abcdefghijklmnopqrstuvwxyz0.,-"
HELD_OUT_RUN = 5
"""Sentences are held out in runs this long, so that fewer have a near twin beside them in training."""
HELD_OUT_ONE_IN = 10


def spell(text: str) -> str:
    """`text` in the alphabet: no capitals or accents, each digit 0, and punctuation as one of three marks."""
    letters = unicodedata.normalize("NFKD", text.lower()).encode("ascii", "ignore").decode()
    marks = letters.translate(str.maketrans("123456789!?;:", "000000000..,,", "'\"()[]"))
    return " ".join(re.sub(r"[^a-z0.,\s]", "-", marks).split())


def encode(spelt: str) -> list[int]:
    """The index of each symbol in the alphabet."""
    return [ALPHABET.index(symbol) for symbol in spelt]


def streams(sentences: Sequence[Sentence]) -> tuple[str, str]:
    """The training text and the held-out tenth. A repeated sentence counts once, so none is in both."""
    training, held_out = [END], [END]
    for index, text in enumerate(
        dict.fromkeys(filter(None, (spell(sentence.text) for sentence in sentences)))
    ):
        (held_out if index // HELD_OUT_RUN % HELD_OUT_ONE_IN == 1 else training).append(text + END)
    return "".join(training), "".join(held_out)
