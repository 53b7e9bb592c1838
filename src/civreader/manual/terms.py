"""Words, stems and stop words, the same for every reader of a manual."""

import re
from collections.abc import Iterable

import Stemmer

WORD = re.compile(r"[^\W_]+")

# English function words. Those that can carry advice in a game ("against", "near", "first") are left out.
_STOP_LIST = """
    a about also am an and any are as at be because been being both but by can could d did do does doesn
    doing don each for from had has have having he her here him his how i if in into is isn it its itself just
    ll m may me might must my no nor not of on or our re s shall she should so some such t than that the their
    them then there these they this those to too us ve very was we were what when where whether which while
    who whom whose why will with would you your
"""
STOP_WORDS = frozenset(_STOP_LIST.split())

# Does for ASCII what WORD does, several times faster.
_ASCII_WORDS = bytes(code if chr(code).isalnum() else ord(" ") for code in range(256)).lower()
_STEMMER = Stemmer.Stemmer("english")


def words(text: str) -> list[str]:
    """The runs of letters and digits in `text`, in lower case."""
    if text.isascii():
        return text.encode().translate(_ASCII_WORDS).decode().split()
    return " ".join(WORD.findall(text)).lower().split()


def stems(words: Iterable[str]) -> list[str]:
    """The Snowball English stem of each lower-case word."""
    return list(_STEMMER.stemWords(list(words)))


def keywords(text: str) -> list[str]:
    """The stems of the words of `text` that are not stop words."""
    return stems(word for word in words(text) if word not in STOP_WORDS)
