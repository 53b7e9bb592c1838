"""Where a manual speaks of secret units, and the features of what it says there."""

import functools
import itertools
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from civreader.directives.language.text.words import Phrase, listed, plural, tokens
from civreader.manual import Sentence, stems

CHANNELS = ("affirmed", "denied", "around")
"""Where a word stands: in what is said of the unit, the same after a negation, or in a sentence beside it."""
SELF, OTHER = "@", "#"
"""Stand for the unit or its tech, and for any other."""
_MARKS = {SELF, OTHER}
_LISTING = {*_MARKS, "the", "a", "an", ",", "and", "or", "nor"}
_FOIL = re.compile(
    r"(?:compared (?:with|to)|unlike|beside|next to|(?<!other )than|instead of|over|, not|job of"
    r"|# .* as|# .* to)(?: the| an?)? @"
)
_BREAKS = {";", "but", "yet", "whereas", "while", "though", "although"}
_PAUSES = {",", ":", ".", "(", ")", *_BREAKS}
_ANAPHORS = {"it", "its", "they", "them", "their", "this", "that", "these", "he", "she", "no", "yes", "nope"}
_FOLLOWING = 2
"""Sentences that may go on about a unit without naming it."""


@dataclass(frozen=True)
class Mention:
    unit: str
    index: int
    """Of its sentence."""
    words: list[tuple[str, str]]
    """Each stem after its channel."""
    features: set[str]


@functools.cache
def _cues() -> dict[Phrase, set[str]]:
    table = tomllib.loads(Path(__file__).with_name("cues.toml").read_text(encoding="utf-8"))
    found = dict[Phrase, set[str]]()
    for cue, text in table.items():
        for phrase in listed(text):
            found.setdefault(tuple(stems(list(phrase))), set()).add(cue)
    return found


def _cues_in(stemmed: list[str]) -> list[set[str]]:
    """For each word, the cues of the longest phrase that starts there. A word inside a phrase has none."""
    found = list[set[str]]()
    while (at := len(found)) < len(stemmed):
        phrases = (tuple(stemmed[at : at + length]) for length in (4, 3, 2, 1))
        phrase = next((phrase for phrase in phrases if phrase in _cues()), ())
        found += [set(_cues().get(phrase, ())), *(set() for _ in phrase[1:])]
    for at, cues in enumerate(found):
        ahead = found[at + 1 : at + 6]
        if cues & {"taking", "attack"} and any("places" in later for later in ahead):
            # "Takes a defended city" says nothing of defending.
            cues |= {"attack", "storming"}
            for later in ahead:
                later.discard("defence")
    return found


def _described(plain: list[str], channel: str | None = None) -> tuple[list[tuple[str, str]], set[str]]:
    stemmed, words, cues, denied = stems(plain), list[tuple[str, str]](), set[str](), False
    for word, stem, own in zip(plain, stemmed, _cues_in(stemmed), strict=True):
        denied = word not in _PAUSES and denied != ("negation" in own)
        words.append((channel or CHANNELS[denied], stem))
        cues |= {f"not-{cue}" if denied and cue != "negation" else cue for cue in own}
    pairs = {f"{one}+{other}" for one, other in itertools.combinations(sorted(cues), 2)}
    return words, cues | pairs | {f"{one} {other}" for one, other in itertools.pairwise(stemmed)}


def _own_clauses(plain: list[str]) -> list[str]:
    """Without the clauses that are about other units, or that only say how this one seems."""
    clauses = [list[str]()]
    for at, word in enumerate(plain):
        # A comma or "and" in a list of units starts no clause.
        said = [one for one in clauses[-1] if one not in _LISTING]
        is_new = (
            word in (",", "and")
            and said
            and _MARKS & set(plain[at + 1 : at + 5])
            and _MARKS & set(clauses[-1])
        )
        in_list = at and plain[at - 1] in _MARKS and all(one in _LISTING for one in plain[at : at + 2])
        if word in _BREAKS or (is_new and not (in_list and len(set(plain[at:]) - _LISTING) < 3)):
            clauses.append([])
        clauses[-1].append(word)
    kept, about = list[list[str]](), SELF
    for clause in clauses:
        about = SELF if SELF in clause else OTHER if OTHER in clause else about
        kept += [clause] * (about == SELF)
    if (
        len(kept) > 1
        and kept[1][0] in ("but", "yet")
        and any("hearsay" in cues for cues in _cues_in(stems(kept[0])))
    ):
        kept[0] = [SELF]
    return [word for clause in kept for word in clause]


def _is_foil(plain: list[str]) -> bool:
    """Whether the unit is only what another is compared with."""
    return OTHER in plain and plain.count(SELF) == 1 and bool(_FOIL.search(" ".join(plain)))


def _context(texts: list[list[str]], free: list[bool], index: int) -> tuple[list[int], list[int], list[int]]:
    """Of the `free` sentences beside one: a question that it answers, one that goes on, and the rest."""
    ahead = range(index + 1, min(index + 1 + _FOLLOWING, len(texts)))
    after = list(itertools.takewhile(lambda at: free[at] and "?" not in texts[at], ahead))
    before = [index - 1] if index and free[index - 1] else []
    asked = [at for at in before if "?" in texts[at]]
    said = [at for at in after[:1] if _ANAPHORS.intersection(texts[at]) or "?" in texts[index]]
    return asked, said, [at for at in before + after if at not in asked + said]


def mentions(techs: Mapping[str, Sequence[str]], sentences: Sequence[Sentence]) -> Iterator[Mention]:
    """`techs` has each secret unit, with the techs that allow it. Each has a name of one word."""
    named = {tech.casefold(): unit for unit in techs for tech in techs[unit]}
    named |= {form.casefold(): unit for unit in techs for form in (unit, plural(unit), f"{unit}s")}

    def units_in(text: list[str]) -> list[str]:
        return list(dict.fromkeys(named[word] for word in text if word in named))

    texts = [tokens(sentence.text) for sentence in sentences]
    titles = [units_in(tokens(sentence.section))[-1:] for sentence in sentences]
    free = [not title and not units_in(text) for title, text in zip(titles, texts, strict=True)]
    for index, (title, text) in enumerate(zip(titles, texts, strict=True)):
        goes_on = bool(title) and (not units_in(text) or text[0] == "it")
        for unit in title if goes_on else units_in(text):
            marked = [word if word not in named else SELF if named[word] == unit else OTHER for word in text]
            if _is_foil(marked):
                continue
            plain = _own_clauses([SELF] * goes_on + marked)
            asked, said, around = (
                [word for at in part for word in texts[at]] for part in _context(texts, free, index)
            )
            words, features = _described(asked + plain + said)
            place = plain.index(SELF)
            features |= {f"<{word}" for word in plain[max(place - 3, 0) : place]}
            features |= {f">{word}" for word in plain[place + 1 : place + 3]}
            words += _described(around, "around")[0]
            yield Mention(unit, index, words, features | {"", f"others {min(plain.count(OTHER), 2)}"})
