"""Words, stems and stop words, the same for every reader of a manual."""

import itertools
import unicodedata
from collections.abc import Iterable

import regex
import Stemmer

# Chinese, Japanese, Thai and their neighbours put no spaces between words, and Korean none before a particle.
_UNSPACED = r"[[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Line_Break=SA}\u30fc]&&\p{L}]"
_SPACED = rf"[[\p{{L}}\p{{N}}]--{_UNSPACED}]"
WORD = regex.compile(rf"{_SPACED}[{_SPACED}\p{{M}}\u200c\u200d]*|{_UNSPACED}\p{{M}}*", regex.V1)
"""A run of letters and digits with their marks; in a script without spaces, one letter with its marks."""
OTHER_STOPS = "\u3002\u0964\u0965\u061f\u06d4"
"""What ends a sentence in other scripts."""

# English function words. Those that can carry advice in a game ("against", "near", "first") are left out.
_STOP_LIST = """
    a about also am an and any are as at be because been being both but by can could d did do does doesn
    doing don each for from had has have having he her here him his how i if in into is isn it its itself just
    ll m may me might must my no nor not of on or our re s shall she should so some such t than that the their
    them then there these they this those to too us ve very was we were what when where whether which while
    who whom whose why will with would you your
"""
STOP_WORDS = frozenset(_STOP_LIST.split())

_REVISION = 2
"""Raise this when words, stop words or keywords change."""
_IS_UNSPACED = regex.compile(_UNSPACED, regex.V1).match
# Marks that people leave out as they type. In Indic scripts and in kana, a mark makes another word.
_ACCENT = regex.compile(
    r"(?<=[\p{Latin}\p{Greek}\p{Hebrew}\p{Arabic}])\p{Mn}+|(?<=\p{Cyrillic})[\u0300\u0301\u0308]"
    r"|[\u200c\u200d\p{Variation_Selector}]"
)
_UNDECOMPOSED = str.maketrans(dict(zip("łøđðħ\u0131", "loddhi", strict=True)) | {"æ": "ae", "œ": "oe"})
# Does for ASCII what WORD does, several times faster.
_ASCII_WORDS = bytes(code if chr(code).isalnum() else ord(" ") for code in range(256)).lower()
_STEMMER = Stemmer.Stemmer("english")


def words(text: str) -> list[str]:
    """Each match of `WORD` in `text`, `folded`."""
    if text.isascii():
        return text.encode().translate(_ASCII_WORDS).decode().split()
    return folded(" ".join(WORD.findall(text))).split()


def folded(text: str) -> str:
    """`text` without capitals or accents."""
    bare = _ACCENT.sub("", unicodedata.normalize("NFD", text.casefold()))
    return unicodedata.normalize("NFC", bare).translate(_UNDECOMPOSED)


def pieces(text: str) -> list[str]:
    """`text` cut so that its words stand at the odd places."""
    return regex.split(f"({WORD.pattern})", text, flags=regex.V1)


def terms(text: str) -> list[str]:
    """The words of `text`, then each pair of neighbouring letters of a script without spaces."""
    found = words(text)
    if text.isascii():
        return found
    return found + [a + b for a, b in itertools.pairwise(found) if _IS_UNSPACED(a) and _IS_UNSPACED(b)]


def is_lone_letter(term: str) -> bool:
    """Whether a term is one letter of a script without spaces, and so mostly just a part of a word."""
    return not term.isascii() and bool(_IS_UNSPACED(term)) and bool(WORD.fullmatch(term))


def stems(words: Iterable[str]) -> list[str]:
    """The Snowball English stem of each lower-case word."""
    return list(_STEMMER.stemWords(list(words)))


def keywords(text: str) -> list[str]:
    """The stems of the terms of `text` that are not stop words."""
    return stems(term for term in terms(text) if term not in STOP_WORDS)


def terms_version() -> str:
    """Names everything but the text that terms depend on, for the key of a cached index."""
    import importlib.metadata

    # Some releases of PyStemmer give an older release's number as their own.
    stemmer = f"{Stemmer.version()}-{importlib.metadata.version('pystemmer')}"
    return f"{_REVISION}-{stemmer}-{regex.__version__}-{unicodedata.unidata_version}"
