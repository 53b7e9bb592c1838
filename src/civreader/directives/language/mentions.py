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
    """Without the clauses that are about other units."""
    clauses = [list[str]()]
    for at, word in enumerate(plain):
        later = plain[at + 1 : at + 4]
        is_new = word in (",", "and") and {SELF, OTHER} & set(later) and len(clauses[-1]) > 4
        if word in _BREAKS or (is_new and {SELF, OTHER} & set(clauses[-1][:-2])):
            clauses.append([])
        clauses[-1].append(word)
    kept, about = list[str](), SELF
    for clause in clauses:
        about = SELF if SELF in clause else OTHER if OTHER in clause else about
        kept += clause * (about == SELF)
    return kept


def mentions(techs: Mapping[str, Sequence[str]], sentences: Sequence[Sentence]) -> Iterator[Mention]:
    """`techs` has each secret unit, with the techs that allow it. Each has a name of one word."""
    named = {tech.casefold(): unit for unit in techs for tech in techs[unit]}
    named |= {form.casefold(): unit for unit in techs for form in (unit, plural(unit), f"{unit}s")}
    texts = [tokens(sentence.text) for sentence in sentences]
    units = [list(dict.fromkeys(named[word] for word in text if word in named)) for text in texts]
    for index, sentence in enumerate(sentences):
        titled = [named[word] for word in re.findall(r"\w+", sentence.section.casefold()) if word in named][
            -1:
        ]
        goes_on = bool(titled) and (not units[index] or texts[index][:1] == ["it"])
        for unit in titled if goes_on else units[index]:
            marks = (
                word if word not in named else SELF if named[word] == unit else OTHER for word in texts[index]
            )
            plain = _own_clauses([SELF] * goes_on + list(marks))
            near = (at for at in range(index + 1, len(texts)) if not titled and at <= index + _FOLLOWING)
            after = list(itertools.takewhile(lambda at: not units[at] and "?" not in texts[at], near))
            before = [index - 1] if index and not units[index - 1] else []
            asked = [at for at in before if "?" in texts[at]]
            said = [at for at in after[:1] if _ANAPHORS.intersection(texts[at]) or "?" in plain]
            whole = [word for at in (*asked, None, *said) for word in (plain if at is None else texts[at])]
            words, features = _described(whole)
            for at in {*before, *after} - {*asked, *said}:
                words += _described(texts[at], "around")[0]
            place = plain.index(SELF)
            features |= {f"<{word}" for word in plain[max(place - 3, 0) : place]}
            features |= {f">{word}" for word in plain[place + 1 : place + 3]}
            yield Mention(unit, index, words, features | {"", f"others {min(plain.count(OTHER), 2)}"})
