"""A sentence as tagged words, and patterns over the tags."""

import functools
import re
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from civreader.directives.directive import Condition

Cases = tuple[tuple[Condition, ...], ...]
"""Alternatives, in each of which every condition holds."""
ALWAYS: Cases = ((),)


class Puzzle(Exception):
    """Words that were not understood. The message says why."""


@dataclass(frozen=True, slots=True)
class Word:
    """A word or phrase. Its tag is a key of `phrases.toml`, a sort of name, or one of `OTHER_TAGS`."""

    tag: str
    text: str = ""
    value: str = ""
    """What follows the tag in its key. Of a number, its bound."""
    form: str = ""
    """Of a verb: empty if it is bare, else `s`, `ing`, `ed`, or `noun` after a determiner.

    Of a condition: `leading` if it came before its clause.
    """
    number: int = 0
    titles: Mapping[str, str] = field(default_factory=dict)
    """What it names in the ruleset, by sort."""
    cases: Cases = ALWAYS


Words = list[Word]
Phrase = tuple[str, ...]

SORTS = ("UNIT", "BUILDING", "GOV", "TECH", "TERRAIN", "RIVAL")
"""Of names. One that has several is tagged with the first."""
OTHER_TAGS = ("UNKNOWN", "NUMBER", "SHARE", "COMMA", "STOP", "WHEN", "WHICH", "COUNT", "REASON")
"""`SHARE` is a percentage. `WHEN` is a condition that was a clause, and `WHICH` one that describes a noun."""

TABLE = tomllib.loads(Path(__file__).with_name("phrases.toml").read_text(encoding="utf-8"))
VERBS = frozenset(key.split()[0] for key in TABLE["verbs"])
_TAGS = {key.split()[0] for part in ("verbs", "nouns", "words") for key in TABLE[part]}
_LETTERS = {tag: chr(0x100 + at) for at, tag in enumerate(sorted({*_TAGS, *SORTS, *OTHER_TAGS}))}

_CONTRACTIONS = [
    (re.compile(pattern), plain)
    for pattern, plain in {
        r"\b(?:can'?t|cannot)\b": "can not",
        r"\bwon'?t\b": "will not",
        r"\b(do|does|did|is|are|was|should|must|would|could|have|has|need)(?:n'?t|'nt)\b": r"\1 not",
        r"\blet's\b": "let us",
        r"\b(it|that|there|what|here)'s\b": r"\1 is",
        r"\b(?:(you|they)'?|(we)')re\b": r"\1\2 are",
        r"'ll\b": " will",
        r"'ve\b": " have",
        r"'d\b": " would",
        r"\bi'm\b": "i am",
        r"'s\b|'": "",
        r"(?<=\d),(?=\d{3}\b)": "",
        r"\bt(?=\d+\b)": "turn ",
        r"\bx(?=\d)|(?<=\d)x\b": " ",
        r"-+>|=>": " → ",
        r"\s-+\s|--+|[\u2013\u2014]": " ; ",
        r">=|≥": " at least ",
        r"<=|≤": " at most ",
        r"(?<=\d)-(?=\d)": " or ",
    }.items()
]
_CONTRACTED = re.compile(r"[^a-z ,.]|n[o]?t\b|[uy]re\b")
"""A text that lacks these needs none of the above."""
_TOKEN = re.compile(r"(?<!\w)-\d+|\d+\.\d+|\d+|[^\W_]+|[,;:.!?()%+&/<>→]")
_IRREGULAR = TABLE["participles"]


def tokens(text: str) -> list[str]:
    """In lower case, without accents, and with contractions spelt out."""
    text = text.casefold()
    if not text.isascii():
        plain = unicodedata.normalize("NFKD", text.replace("\u2019", "'"))
        text = "".join(letter for letter in plain if not unicodedata.combining(letter))
    for pattern, plain in _CONTRACTIONS if _CONTRACTED.search(text) else ():
        text = pattern.sub(plain, text)
    return _TOKEN.findall(text)


def plural(word: str) -> str:
    if re.search(r"[^aeiou]y$", word):
        return f"{word[:-1]}ies"
    return word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s")


def _conjugated(verb: str) -> Iterator[tuple[str, str]]:
    yield {"have": "has", "go": "goes", "do": "does"}.get(verb) or plural(verb), "s"
    stems = {verb.removesuffix("e"), verb}
    if re.search(r"[^aeiou][aeiou][^aeiouwxy]$", verb):
        stems.add(verb + verb[-1])
    for stem in stems:
        yield f"{stem}ing", "ing"
        yield re.sub(r"(?<=[^aeiou])y$", "i", stem) + "ed", "ed"
    if verb in _IRREGULAR:
        yield _IRREGULAR[verb], "ed"


def listed(text: str) -> list[Phrase]:
    return [tuple(phrase.split()) for phrase in re.split(r"[,\n]", text) if phrase.strip()]


@functools.cache
def phrases() -> dict[Phrase, Word]:
    """A phrase that is listed wins over another's inflection."""
    exact, inflected = dict[Phrase, Word](), dict[Phrase, Word]()
    for part in ("verbs", "nouns", "words"):
        for key, text in TABLE[part].items():
            tag, _, value = key.partition(" ")
            for phrase in listed(text):
                exact[phrase] = Word(tag, value=value)
                if part == "nouns":
                    inflected[*phrase[:-1], plural(phrase[-1])] = exact[phrase]
                for verb, form in _conjugated(phrase[0]) if part == "verbs" else ():
                    inflected.setdefault((verb, *phrase[1:]), Word(tag, value=value, form=form))
    return inflected | exact


@functools.cache
def _compiled(pattern: str) -> re.Pattern[str]:
    pattern = pattern.replace("VERB", " ".join(sorted(VERBS)))
    return re.compile(re.sub(r"[A-Za-z]+", lambda tag: _LETTERS[tag[0]], pattern), re.VERBOSE | re.DOTALL)


def _letters(words: Sequence[Word]) -> str:
    return "".join([_LETTERS[word.tag] for word in words])


def find(pattern: str, words: Sequence[Word], at: int = 0) -> re.Match[str] | None:
    """Search by a regular expression in which each tag is a letter. `VERB`, in brackets, is any verb."""
    return _compiled(pattern.replace("\n", " ")).search(_letters(words), at)


def starts(pattern: str, words: Sequence[Word], at: int = 0) -> re.Match[str] | None:
    return _compiled(pattern).match(_letters(words), at)


@functools.cache
def tag_set(*tags: str) -> frozenset[str]:
    """Each argument is a tag, or several with spaces between."""
    found = frozenset(" ".join(tags).split())
    assert found <= _LETTERS.keys(), found - _LETTERS.keys()
    return found


def name(titles: Mapping[str, str]) -> Word:
    return Word(next(sort for sort in SORTS if sort in titles), titles=titles)


def has(words: Sequence[Word], *tags: str) -> bool:
    return not tag_set(*tags).isdisjoint([word.tag for word in words])


def quoted(words: Sequence[Word]) -> str:
    return '"' + " ".join(word.text for word in words if word.text) + '"'
