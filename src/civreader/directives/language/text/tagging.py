"""From text to tagged words: phrases, names and numbers."""

import functools
import re
from collections.abc import Iterator, Mapping, Set
from dataclasses import replace

from civreader.directives.language.text.aliases import DETERMINERS, aliases
from civreader.directives.language.text.spelling import Speller, is_english
from civreader.directives.language.text.words import (
    TABLE,
    VERBS,
    Phrase,
    Word,
    Words,
    find,
    has,
    name,
    phrases,
    starts,
    tokens,
)

_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
)
_NUMBERS = {word: at for at, word in enumerate(f"{_UNITS} seventeen eighteen nineteen".split())}
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS |= {word: 10 * at for at, word in enumerate(_TENS.split(), 2)}
_MARKS = dict.fromkeys(",:()", "COMMA") | dict.fromkeys(".;!?", "STOP")
_IDIOMS = {tuple(idiom.split()): plain.split() for idiom, plain in TABLE["idioms"].items()}
_BEFORE_A_VERB = ("STOP", "COMMA", "THEN", "BUT", "NOT", "ONLY", "SHOULD", "MUST", "FIRST", "to")
_VOCATIVE = re.compile(r"^(?:(?:ok|okay|hey|dear) (?:computer|ai)|ai),|, (?:computer|ai)(?=[.!]*$)", re.I)
MAX_DIGITS = 6


class _Phrases:
    def __init__(self, meanings: dict[Phrase, Word]) -> None:
        self.meanings, self.longest = meanings, dict[str, int]()
        for phrase in meanings:
            self.longest[phrase[0]] = max(len(phrase), self.longest.get(phrase[0], 0))

    def at(self, plain: list[str], at: int) -> Phrase:
        """The longest that starts there. A title may have stops in it."""
        for length in range(min(self.longest.get(plain[at], 0), len(plain) - at), 0, -1):
            if (phrase := tuple(plain[at : at + length])) in self.meanings:
                return phrase
        return ()

    def across_noise(self, plain: list[str], at: int) -> tuple[Phrase, int]:
        """The same, and how many words it covers: a verb's may be parted, as in "grab as much land"."""
        phrase = self.at(plain, at)
        if len(phrase) == 1 and self.meanings[phrase].tag in VERBS and at + 2 < len(plain):
            noise = self.at(plain, at + 1)
            if noise and self.meanings[noise].tag == "NOISE":
                joined = self.at([plain[at], *plain[at + 1 + len(noise) :]], 0)
                if len(joined) > 1 and self.meanings[joined].tag in VERBS:
                    return joined, len(joined) + len(noise)
        return phrase, len(phrase)


class Tagger:
    def __init__(self, titles: Mapping[str, Mapping[str, str]], wonders: Set[str]) -> None:
        self._titles, self._wonders = titles, wonders
        sure = aliases(titles, wonders, guess=False)
        meanings = dict(phrases())
        for sort, named in titles.items():
            for title in named:
                # As it is printed, with its stops: "Mech. Inf.", "Aqueduct, River".
                printed = tuple(word for word in tokens(title) if word not in DETERMINERS)
                if _MARKS.keys() & set(printed):
                    sure[printed] = sure.get(printed, {}) | {sort: title}
        for phrase, senses in sure.items():
            listed = meanings.get(phrase)
            if listed is None or (name(senses).tag in ("UNIT", "BUILDING") and listed.tag not in VERBS):
                meanings[phrase] = name(senses)
            else:
                meanings[phrase] = replace(listed, titles=senses)
        self._sure = _Phrases(meanings)
        self._names = {word for phrase in sure for word in phrase}
        self._known = {word for phrase in (*meanings, *_IDIOMS) for word in phrase} | _NUMBERS.keys()
        self._corrected = functools.lru_cache(maxsize=10_000)(self._correct)

    @functools.cached_property
    def _guessed(self) -> _Phrases:
        guesses = aliases(self._titles, self._wonders, guess=True)
        # A title's word may stand for it, but "away" is no clipping of "AWACS".
        english = {(word + ending,) for word in self._known - self._names for ending in ("", "s")}
        english |= {(f"{word}s",) for word, *rest in phrases() if not rest}
        guessed = {phrase: name(senses) for phrase, senses in guesses.items() if phrase not in english}
        # An embassy, or a wall, is not the wonder that has one in its title.
        for phrase, word in list(guessed.items()):
            if len(phrase) == 1 and word.titles.get(word.tag) in self._wonders and phrase[0] in self._names:
                last = tokens(word.titles[word.tag])[-1]
                if phrase[0] == last and is_english(last):
                    del guessed[phrase]
        return _Phrases(guessed | self._sure.meanings)

    @functools.cached_property
    def _speller(self) -> Speller:
        return Speller(self._known)

    def tag(self, text: str, guess: bool = False) -> Words:
        """With `guess`, unknown words may be clippings or typing slips."""
        plain, after_determiner = list[str](), set[int]()
        for token in _without_idioms(tokens(_VOCATIVE.sub("", text))):
            if token in DETERMINERS or token == "teh":
                after_determiner.add(len(plain))
            else:
                plain.append(self._corrected(token) if guess else token)
        known, words, at = self._guessed if guess else self._sure, Words(), 0
        while at < len(plain):
            phrase, length = known.across_noise(plain, at)
            word = known.meanings[phrase] if phrase else _unlisted(plain[at])
            if word.tag == "NOISE" and word.value and find("[NOT AVOID] [VERB]* $", words):
                follows = (
                    known.meanings.get(known.at(plain, at + length)) if at + length < len(plain) else None
                )
                if word.value == "amount":
                    word = Word("VAGUE")
                elif follows and follows.tag == "KIND":
                    word = Word("UNKNOWN")
            if word.tag != "NOISE":
                form = (
                    "noun"
                    if at in after_determiner and (word.tag in VERBS or word.tag == "SEA")
                    else word.form
                )
                said = " ".join(phrase) or plain[at]
                words.append(Word(word.tag, said, word.value, form, word.number, word.titles))
            at += length or 1
        # "As many as you can", but not "you can build".
        while able := find("(?<= [^COMMA STOP]) WE CAN (?= [COMMA STOP IF UNTIL AND THEN] | $)", words):
            del words[able.start() : able.end()]
        return _with_bounds(_with_numbers(_among_techs(list(_in_context(words)))))

    def may_guess(self, token: str) -> bool:
        """Whether an unknown word could be a slip, a clipping, or a part of a title."""
        return (token,) in self._guessed.meanings or token in self._names or self._corrected(token) != token

    def _correct(self, token: str) -> str:
        if token in self._known or not token.isalpha() or (token,) in self._guessed.meanings:
            return token
        nearest = self._speller.nearest(token)
        if is_english(token):
            nearest = [word for word in nearest if _squeezed(word) == _squeezed(token)]
        nearest = [word for word in nearest if word in self._names] or nearest
        meanings = [self._sure.meanings.get((word,)) for word in nearest]
        listed = [(word, one) for word, one in zip(nearest, meanings, strict=True) if one]
        if len(nearest) == 1:
            return nearest[0]
        if listed and all(replace(one, form="") == replace(listed[0][1], form="") for _, one in listed):
            return min(listed, key=lambda pair: pair[1].form)[0]
        return token


def _squeezed(word: str) -> str:
    """Without the letters that are easiest to slip on: doubled consonants, and a last "e"."""
    return re.sub(r"([^aeiou])\1", r"\1", word).removesuffix("e")


def _without_idioms(plain: list[str]) -> Iterator[str]:
    at = 0
    while at < len(plain):
        phrase, end = Phrase(), at
        while end < len(plain) and (longer := _idiom_prefixes().get((phrase, plain[end]))) is not None:
            phrase, end = longer, end + 1
        if phrase in _IDIOMS:
            yield from _IDIOMS[phrase]
            at = end
        else:
            yield plain[at]
            at += 1


@functools.cache
def _idiom_prefixes() -> dict[tuple[Phrase, str], Phrase]:
    """From the start of an idiom and the next word, to the longer start."""
    steps = {(idiom[:at], word): idiom[: at + 1] for idiom in _IDIOMS for at, word in enumerate(idiom)}
    inner = {start for start, _ in steps if start and start not in _IDIOMS}
    return steps | {(start, word): start for start in inner for word in DETERMINERS}


def _unlisted(token: str) -> Word:
    if token.isdecimal() and len(token) <= MAX_DIGITS:
        return Word("NUMBER", number=int(token))
    return Word("NUMBER", number=_NUMBERS[token]) if token in _NUMBERS else Word(_MARKS.get(token, "UNKNOWN"))


def _in_context(words: Words) -> Iterator[Word]:
    """Settle the words that have two uses."""
    for at, word in enumerate(words):
        before = words[at - 1] if at else Word("STOP")
        after = words[at + 1] if at + 1 < len(words) else Word("STOP")
        counted = "NUMBER" in (before.tag, after.tag)
        if after.tag == "NOT" and (
            word.text == "do" or (word.text == "does" and before.tag not in ("STOP", "COMMA"))
        ):
            continue
        if word.titles and _is_title(before, word):
            word = replace(name(word.titles), text=word.text)
        elif word.text in ("attack units", "attack troops", "strike units") and before.tag in _BEFORE_A_VERB:
            if before.text != "no":
                yield Word("ATTACK", word.text.split()[0])
                word = Word("KIND", word.text.split()[1], "units")
        elif word.text == "turn" and counted:
            word = Word("TURN", word.text)
        elif word.text == "pop" and counted and "HUT" not in [one.tag for one in words[at:]]:
            word = Word("SIZE", word.text)
        elif (
            word.text in ("max", "maximum", "minimum", "min") and at and (counted or before.tag == "PERCENT")
        ):
            bound = "most" if word.text.startswith("max") else "least"
            word = Word("BOUND" if after.tag == "NUMBER" else "ONWARD", word.text, bound)
        elif word.text in ("max", "maximum") and after.tag == "STOP" and find("NUMBER . $", words[:at]):
            word = Word("ONWARD", word.text, "most")
        elif word.text in ("max", "maximum") and after.tag == "NUMBER":
            word = Word("BOUND", word.text, "most")
        elif word.text == "building" and (before.tag == "A" or word.form == "noun"):
            word = Word("KIND", word.text, "buildings")
        elif word.text in ("scout", "guard", "garrison", "garrisons") and (
            before.tag in ("A", "NUMBER", "NOT", "MAKE") and (before.tag != "NOT" or before.text == "no")
        ):
            word = Word("KIND", word.text, "explorers" if word.text == "scout" else "defenders")
        elif word.text in ("map", "water") and (word.form == "noun" or before.tag in VERBS):
            word = Word("LAND" if word.text == "map" else "SEA", word.text)
        elif word.text == "water" and before.tag == "NEAR":
            word = Word("SEA", word.text)
        elif word.text == "off" and before.tag in VERBS and before.tag not in ("SET", "SWITCH", "KEEP"):
            # It belongs to a verb that is not known, as in "run off", and denies nothing.
            word = Word("UNKNOWN", f"{before.text} off")
        elif word.text == "wonder" and before.tag == "WE":
            word = Word("UNKNOWN", word.text)
        elif word.text == "since" and after.tag == "TURN":
            word = Word("from", word.text)
        elif word.tag in VERBS and before.tag == "A" and not word.form:
            word = replace(word, form="noun")
        yield word


def _is_title(before: Word, word: Word) -> bool:
    """Whether an English word is here the ruleset's name: "build Guard", "on Ocean"."""
    if word.tag == "SEA":
        return before.tag in ("BE", "on") and word.form != "noun"
    is_object = before.tag in VERBS or before.tag in ("A", "NUMBER")
    return word.tag in VERBS and is_object and name(word.titles).tag in ("UNIT", "BUILDING")


def _among_techs(words: Words) -> Words:
    """In a list of techs, "Trade" and "University" are techs too."""
    joint = "[COMMA AND OR THEN BEFORE AFTER]+"
    for at, word in enumerate(words):
        if word.tag in ("OUTPUT", "BUILDING") and "TECH" in word.titles and not has(words, "MAKE BUY"):
            closes = starts(f"{joint} | STOP | $", words, at + 1)
            if closes and (find(f"TECH {joint} $", words[:at]) or starts(f"{joint} TECH", words, at + 1)):
                words[at] = replace(word, tag="TECH", value="")
    return words


def _with_numbers(words: Words) -> Words:
    """Join "twenty five", "two hundred" and "60 %". Of "two or three", the larger stands."""
    joined = Words()
    for word in words:
        last = joined[-1] if joined and joined[-1].tag == "NUMBER" else None
        if last and word.tag == "PERCENT":
            joined[-1] = Word("SHARE", f"{last.text}%", number=last.number)
        elif last and word.text in ("hundred", "thousand"):
            joined[-1] = replace(last, number=last.number * (100 if word.text == "hundred" else 1000))
        elif last and word.text in _NUMBERS and last.text in _NUMBERS and last.number >= 20 > word.number:
            joined[-1] = replace(last, number=last.number + word.number)
        else:
            joined.append(word)
    while found := find("NUMBER OR [NUMBER SHARE]", joined):
        del joined[found.start() : found.end() - 1]
    while found := find("A [UNIT KIND] OR NUMBER (?! [UNIT KIND BUILDING])", joined):
        joined[found.start() : found.end()] = [joined[found.end() - 1], joined[found.start() + 1]]
    return joined


def _with_bounds(words: Words) -> Words:
    """Make "at least" and "or more" the value of their number."""
    while found := find("(BOUND) [SIZE TURN A]? ([NUMBER SHARE])", words) or find(
        "(?= [NUMBER SHARE] .? (ONWARD)) (.)", words
    ):
        bound, number = found.start(1), found.start(2)
        words[number] = replace(words[number], value=words[bound].value)
        del words[bound]
    # "20% at most", "three Triremes at the least".
    while (found := find("([NUMBER SHARE]) .? (BOUND) (?= [STOP COMMA AND BUT IF UNTIL] | $)", words)) and (
        words[found.start(2)].text in ("at least", "at most", "exactly")
    ):
        words[found.start(1)] = replace(words[found.start(1)], value=words[found.start(2)].value)
        del words[found.start(2)]
    while found := find("BOUND A [UNIT KIND]", words):
        limit = words[found.start()]
        words[found.start() : found.start() + 2] = [Word("NUMBER", f"{limit.text} a", limit.value, number=1)]
    return words
