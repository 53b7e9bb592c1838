"""Turns of phrase that the grammar knows in another shape."""

import re
from collections.abc import Callable
from dataclasses import replace

from civreader.directives.language.text.words import Word, Words, find

Rewrite = Callable[[Words], Words | None]
"""From the words that a pattern matched to those that take their place, or to None if they stay."""

_PLACE = "(STATE? CITY | STATE)"
_THING = "A? [UNIT BUILDING KIND ARMY TECH GOV RATE OUTPUT JOB TERRAIN SITE GOLD WARS TREATY CITY]"


def _tags(text: str) -> Words:
    return [Word(tag) for tag in text.split()]


def _only(words: Words, *tags: str) -> Words:
    return [word for word in words if word.tag in tags]


def _manned(state: str, *amount: Word) -> Rewrite:
    def rewrite(words: Words) -> Words | None:
        places = _only(words[:-1], "STATE", "CITY")
        return [Word("DEFEND"), *amount, *places] if words[-1].value == state else None

    return rewrite


def _reserve(words: Words) -> Words | None:
    (number,) = _only(words, "NUMBER")
    bounds = ("", "least", "over") if _only(words, "KEEP", "SAVE") and not _only(words, "NOT") else ("under",)
    if number.value not in bounds or not _only(words, "GOLD"):
        return None
    return [*_tags("NOT BUY IF"), replace(number, value="under"), Word("GOLD")]


def _saying(text: str, rewrite: Rewrite) -> Rewrite:
    """Only where the first word matches."""
    return lambda words: rewrite(words) if re.fullmatch(text, words[0].text) else None


def _label(words: Words) -> Words | None:
    if words[-1].text != ":" or words[0].form not in ("", "noun"):
        return None
    studies = words[0].tag == "TECHNOLOGY"
    return [Word("RESEARCH")] if studies else [Word("SHOULD"), *words[:-1]]


def _addressed(words: Words) -> Words | None:
    return [*_tags("SHOULD USE"), words[0]] if words[1].text == ":" else None


def _afterthought(words: Words) -> Words | None:
    if words[1].text in ("no more", "max", "maximum", "tops", "at most"):
        return _tags("ENOUGH")
    return [] if words[1].text in ("minimum", "min", "at least") else None


def _unguarded(words: Words) -> Words | None:
    guards = words[-1].value in ("", "defenders", "soldiers", "units")
    return [Word("STATE", "undefended", "undefended")] if guards else None


def _sent(words: Words) -> Words:
    at = next(at for at, word in enumerate(words) if word.tag in ("ENEMY", "RIVAL"))
    return [Word("ATTACK"), *words[at:], Word("with"), *words[1 : at - 1]]


def _wielded(words: Words) -> Words:
    at = next(at for at, word in enumerate(words) if word.tag == "to")
    return [replace(words[at + 1], tag="ATTACK"), *words[at + 2 :], Word("with"), *words[1:at]]


def _fed(words: Words) -> Words | None:
    return [Word("WORK", value="food"), Word("IF"), words[-1]] if words[-1].value == "hungry" else None


def _as_step(words: Words) -> Words:
    return [words[0], replace(words[2], form="ing")]


def _healed(words: Words) -> Words | None:
    wounded = [word for word in words if word.value == "wounded"]
    return [*_tags("NOT ATTACK with"), *wounded] if wounded and _only(words, "HEAL") else None


def _at_the_gates(words: Words) -> Words:
    return [*_only(words, "ATTACK", "KIND"), Word("IF"), Word("STATE", value="threatened")]


def _means(words: Words) -> Words | None:
    return [Word("AND"), replace(words[1], form="")] if words[1].form == "ing" else None


def _instead(words: Words) -> Words:
    """Of "from A to B" and "replace A with B"."""
    middle = next(at for at, word in enumerate(words) if at > 1 and word.tag in ("to", "with"))
    return [Word("GET"), *words[middle + 1 :], Word("INSTEAD"), words[middle - 1]]


def _range(words: Words) -> Words:
    """Of "science between 40 and 60%"."""
    low, high = _only(words, "NUMBER", "SHARE")
    return [
        *_tags("KEEP"),
        words[0],
        replace(low, value="least"),
        *_tags("AND KEEP"),
        words[0],
        replace(high, value="most"),
    ]


def _shares(words: Words) -> Words:
    """With a comma after each of "60 science 40 tax"."""
    return [*words, Word("COMMA")]


_ONE = Word("NUMBER", number=1)
_RULES: list[tuple[str, Rewrite]] = [
    # Labels: "1.", "Step 2:", "Research:", "Science: 60%".
    ("(?: ^ | (?<= STOP)) STEP? NUMBER [STOP COMMA]", lambda words: [] if words[-1].text != "," else None),
    ("(?: ^ | (?<= STOP)) [VERB TECHNOLOGY GOVERNMENT RATE SLIDER GOOD FIRST NEXT]+ COMMA", _label),
    ("^ [UNIT KIND] COMMA (?= NOT? [JOB IMPROVE EXPLORE FOUND])", _addressed),
    # "..., you muppet".
    ("COMMA WE BAD? UNKNOWN UNKNOWN? (?= STOP | $)", lambda words: [] if words[1].text == "you" else None),
    ("RATE SLIDER? between [NUMBER SHARE] AND [NUMBER SHARE]", _range),
    ("[NUMBER SHARE] RATE (?= [NUMBER SHARE] RATE)", _shares),
    ("(?<! [NUMBER SHARE]) RATE [NUMBER SHARE] (?= RATE [NUMBER SHARE])", _shares),
    ("SWITCH OUTPUT to (?= A? NUMBER? [UNIT BUILDING KIND])", lambda words: _tags("MAKE")),
    ("(?<= RATE) NOT RATE", lambda words: [Word("COMMA"), *words]),
    ("(?<= BUILDING) BE MORE", lambda words: [words[0], Word("KNOWN")] if words[1].text == "up" else None),
    ("USE A? NUMBER? [UNIT KIND ARMY] to [ATTACK TAKE] ENEMY? [CITY KIND]?", _wielded),
    ("NOT SHOULD [A EACH]? CITY STATE (?= STOP | $)", _fed),
    ("BUY UPGRADE", lambda words: _tags("UPGRADE")),
    ("AVOID GOV for GOV", lambda words: [Word("SWITCH"), words[-1]]),
    ("SET . (?= for LATER)", _saying("leave|save|keep", lambda words: [Word("AVOID"), words[1]])),
    ("AVOID . for LATER", lambda words: words[:2]),
    ("SHOULD? HEAL? STATE KIND? SHOULD? HEAL? (?= STOP | $)", _healed),
    # "Two a city, no more."
    ("COMMA (NOT | MORE | LESS | BOUND | ONWARD) (?= STOP | $)", _afterthought),
    ("without A? [KIND DEFENCE]", _unguarded),
    # "No, build Archers", but "do not, whatever happens, build Archers".
    ("^ NOT COMMA", _saying("no", lambda words: [])),
    ("NOT COMMA+ (?= [VERB])", lambda words: words[:1]),
    (
        "(?: ^ | (?<= [STOP COMMA BUT])) SHOULD (?= [WE STATE] | A? CITY)",
        _saying("should", lambda words: _tags("IF")),
    ),
    # "Defend them by leaving a soldier in each."
    ("NEAR [KEEP SET MAKE BUY PLACE RAISE RESEARCH]", _saying("by", _means)),
    # "Never leave a city empty", "keep every city guarded".
    (
        f"(?<! [IF UNLESS]) [NOT AVOID] [SET KEEP SHOULD]* [A EACH]? {_PLACE} [SET BE SHOULD GET]* STATE",
        _manned("undefended", _ONE),
    ),
    (f"EACH? {_PLACE} [SHOULD MUST] NOT [BE SET]+ STATE", _manned("undefended", _ONE)),
    ("[NOT AVOID] [SET HAVE]? STATE CITY", lambda words: _manned("undefended", _ONE)([words[-1], words[-2]])),
    (f"KEEP EACH? {_PLACE} BE? STATE", _manned("!undefended")),
    (f"SHOULD EACH? {_PLACE} BE STATE", _manned("!undefended")),
    (f"EACH? {_PLACE} [SHOULD MUST] [BE KEEP]+ STATE", _manned("!undefended")),
    # "Keep 100 gold in reserve", "never let the treasury fall below 50".
    ("[KEEP SAVE] A? [RESERVE GOLD]* [of at]? NUMBER GOLD* ([in as]? A? [RESERVE GOLD])?", _reserve),
    ("NOT SHOULD? GOLD? [LOWER GET SPEND] NUMBER GOLD?", _reserve),
    (
        f"GET {_THING} to {_THING}",
        _saying("prefer", lambda words: [Word("than") if one.tag == "to" else one for one in words]),
    ),
    (f"SWITCH OUTPUT? from A? [UNIT BUILDING KIND TECH] to {_THING}", _instead),
    ("REPLACE [UNIT KIND] with A? [UNIT KIND]", lambda words: [Word("UPGRADE"), words[1]]),
    ("USE A? NUMBER? [UNIT KIND ARMY] [against at AFTER] [ENEMY RIVAL] [CITY KIND]?", _sent),
    ("[BEFORE AFTER] WE [ATTACK WAR EXPLORE FOUND REVOLT]", _as_step),
    ("SHOULD? HEAL? STATE KIND? SHOULD? HEAL? BEFORE [WE PRONOUN]? ATTACK", _healed),
    (
        "AFTER [TECH GOV UNIT BUILDING] BE [TECH GOV UNIT BUILDING]",
        lambda words: [words[1], Word("THEN"), words[3]],
    ),
    (f"GET {_THING} with (?= {_THING})", _saying("follow", lambda words: [*words[:-1], Word("THEN")])),
    (
        "[TECH GOV] in (?= [TECH GOV])",
        lambda words: [words[0], Word("THEN")] if words[1].text == "into" else None,
    ),
    ("ATTACK EACH? ENEMY* KIND that? BE? NEAR EACH? CITY", _at_the_gates),
    # A deadline is best met by starting at once.
    ("NEAR TURN NUMBER", _saying("by", lambda words: [Word("REASON", value="NEAR")])),
    # "In cities that lack one."
    (
        "EACH? CITY that? (without | NOT HAVE) (NUMBER | PRONOUN) (?! [UNIT BUILDING KIND])",
        lambda words: _tags("EACH CITY") if words[-1].number <= 1 else None,
    ),
]


def rephrased(words: Words) -> Words:
    for pattern, rewrite in _RULES:
        at = 0
        while found := find(pattern, words, at):
            at = found.start() + 1
            if (plain := rewrite(words[found.start() : found.end()])) is not None:
                words = [*words[: found.start()], *plain, *words[found.end() :]]
    return words
