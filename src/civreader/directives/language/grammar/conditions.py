"""Finds a sentence's conditions, and puts one word in the place of each."""

import itertools
from collections.abc import Set
from dataclasses import replace

from civreader.directives.directive import Condition, Test
from civreader.directives.language.lexicon import Lexicon
from civreader.directives.language.text.words import ALWAYS, Cases, Puzzle, Word, Words, has, starts

CITY_TESTS = frozenset(
    {
        Test.SIZE,
        Test.HAS,
        Test.CAPITAL,
        Test.COASTAL,
        Test.UNDEFENDED,
        Test.THREATENED,
        Test.UNHAPPY,
        Test.HUNGRY,
    }
)
UNIT_TESTS = frozenset({Test.WOUNDED, Test.VETERAN, Test.GOOD_ODDS, Test.TERRAIN})
BIG_CITY = 6
"""A small city is any below this size."""
TINY_CITY = 2
MAX_CASES = 16

SUBORDINATORS = ("IF", "AFTER", "UNLESS", "UNTIL", "BEFORE")
_AFTER_PREPOSITION = {
    "at": {Test.TURN, Test.GOLD, Test.CITIES, Test.AT_WAR},
    "in": {Test.GOVERNED, Test.AT_WAR, Test.TURN},
    "during": {Test.GOVERNED, Test.AT_WAR, Test.TURN},
    "as": {Test.GOVERNED},
    "for": {Test.TURN},
    "from": {Test.TURN, Test.GOLD, Test.CITIES},
    "with": {Test.GOLD, Test.CITIES, Test.KNOWS},
    "without": {Test.GOLD, Test.KNOWS, Test.HAS, Test.GOOD_ODDS},
    "BOUND": {Test.GOVERNED},
}
_CHANGE = "BE REACH LOWER HAVE GET WORK RAISE at to of"
_STATES: list[tuple[str, Test | None]] = [
    ("(FIRST NUMBER TURN | TURN BE? NUMBER | NUMBER TURN) on?", Test.TURN),
    (f"(SIZE [{_CHANGE}]* NUMBER | NUMBER SIZE | BIG | SMALL) on?", Test.SIZE),
    (f"NUMBER (in? GOLD)+ SAVE? | GOLD [{_CHANGE}]* NUMBER GOLD?", Test.GOLD),
    ("NUMBER CITY on?", Test.CITIES),
    ("NUMBER (?! [UNIT BUILDING KIND CITY GOLD TURN of UNKNOWN])", Test.SIZE),
    ("STATE", None),
    ("WARS | TREATY", Test.AT_WAR),
    ("ENEMY [KIND ARMY]? [BE GET]* NEAR", Test.THREATENED),
    ("[NEAR on at] [SITE SEA]", Test.COASTAL),
    ("(LAND BE | [on in]) A? TERRAIN", Test.TERRAIN),
    ("[KIND DEFENCE] (in PRONOUN | HOME)?", Test.UNDEFENDED),
    ("[GOV UNIT] (?= HAVE? BE* [KNOWN RESEARCH])", Test.KNOWS),
    ("BUILDING", Test.HAS),
    ("GOV GOVERNMENT?", Test.GOVERNED),
    ("CAN MAKE [UNIT BUILDING]", Test.KNOWS),
    (".", Test.KNOWS),
]
_COUNTED = """(?: WE [HAVE REACH GET MAKE]+ | BE) (?: A? ARMY of)? (NUMBER)
    (?: of? PRONOUN | ([UNIT KIND]))?+ (?! [CITY GOLD SIZE TURN in])"""
_GLUE = {
    "WE",
    "BE",
    "HAVE",
    "REACH",
    "A",
    "CITY",
    "EACH",
    "PRONOUN",
    "KNOWN",
    "SIZE",
    "that",
    "in",
    "at",
    "with",
    "of",
}
_NEGATIONS = ("NOT", "without")


def both(one: Cases, other: Cases) -> Cases:
    if len(one) * len(other) > MAX_CASES:
        raise Puzzle("it has too many conditions")
    return tuple(_tightest(first + second) for first, second in itertools.product(one, other))


def implies(one: Condition, other: Condition) -> bool:
    if (one.test, one.holds) != (other.test, other.holds):
        return False
    if isinstance(one.value, int) and isinstance(other.value, int):
        return one.value >= other.value if one.holds else one.value <= other.value
    return one.value == other.value


def _tightest(case: tuple[Condition, ...]) -> tuple[Condition, ...]:
    return tuple(
        one for one in dict.fromkeys(case) if not any(implies(other, one) for other in set(case) - {one})
    )


def negated(cases: Cases) -> Cases:
    found = ALWAYS
    for case in cases:
        found = both(found, tuple((replace(one, holds=not one.holds),) for one in case))
    return found


def all_of(words: Words) -> Cases:
    found = ALWAYS
    for word in words:
        found = found if word.cases is ALWAYS else both(found, word.cases)
    return found


def written(text: str) -> Condition:
    """From the short form of `phrases.toml`, as in `!turn=50`."""
    test, _, value = text.removeprefix("!").partition("=")
    return Condition(Test(test), int(value) if value.isdecimal() else value or None, not text.startswith("!"))


def with_conditions(lexicon: Lexicon, words: Words) -> Words:
    """What is not understood stays as it is."""
    found, at = Words(), 0
    while at < len(words):
        made, at = _condition_at(lexicon, words, at) or ([words[at]], at + 1)
        found += made
    return found


def _condition_at(lexicon: Lexicon, words: Words, at: int) -> tuple[Words, int] | None:
    word = words[at]

    def made(tag: str, cases: Cases, end: int) -> Word:
        titles = next((one.titles for one in words[at:end] if one.titles), {})
        return Word(tag, " ".join(one.text for one in words[at:end]), word.tag, titles=titles, cases=cases)

    if word.tag in SUBORDINATORS:
        if count := starts(_COUNTED, words, at + 1):
            number, what = words[count.start(1)], words[count.start(2)] if count[2] else Word("PRONOUN")
            value = "once" if word.tag in ("IF", "AFTER") else "until"
            if number.value == "under":
                value = "until" if value == "once" else "once"
            if number.value in ("", "least", "under") and what.value not in ("ships", "wonders", "buildings"):
                text = made("COUNT", ALWAYS, count.end()).text
                return [Word("COUNT", text, value, number=number.number, titles=what.titles)], count.end()
        # "Writing after Pottery" is an order of steps.
        if (
            word.tag in ("AFTER", "BEFORE")
            and starts("A? [TECH GOV BUILDING]", words, at + 1)
            and _is_step(words, at)
        ):
            return None
        if scanned := _scan(lexicon, words, at + 1, set(Test), clause=True):
            cases, end = scanned
            if not starts("UNKNOWN", words, end):
                return [made("WHEN", cases if word.tag in ("IF", "AFTER") else negated(cases), end)], end
    elif (
        span := starts("[between from] TURN (NUMBER) [AND to] TURN? (NUMBER)", words, at)
        if word.tag in ("between", "from")
        else None
    ):
        first, last = (words[span.start(group)].number for group in (1, 2))
        cases = ((Condition(Test.TURN, first), Condition(Test.TURN, last + 1, holds=False)),)
        return [made("WHEN", cases, span.end())], span.end()
    elif word.tag == "CITY" and not starts(
        "[BIG SMALL BUILDING KIND A BE HAVE DEFENCE REACH]", words, at + 1
    ):
        # "Defend cities with troops" names the means.
        is_means = has(words[:at][-2:], "DEFEND") and starts("with A? KIND", words, at + 1)
        if not is_means and (scanned := _scan(lexicon, words, at + 1, CITY_TESTS)):
            return [word, made("WHICH", *scanned)], scanned[1]
    elif word.tag in _AFTER_PREPOSITION and (word.tag != "BOUND" or word.text == "under"):
        is_limit = word.tag == "at" and has(words[:at], "CAP")
        if not is_limit and (word.tag != "for" or starts("FIRST", words, at + 1)):
            start = at + 1 + bool(starts("A", words, at + 1))
            if state := _state(lexicon, words, start, _AFTER_PREPOSITION[word.tag]):
                cases = ((state[0],),)
                return [made("WHEN", negated(cases) if word.tag == "without" else cases, state[1])], state[1]
    elif word.tag in ("STATE", "SIZE", "TURN", "BIG", "SMALL") or (word.tag == "NUMBER" and word.value):
        described = word.tag not in ("BIG", "SMALL") or bool(starts(". STATE* CITY", words, at))
        tests = set(Test) if word.tag == "STATE" else {Test.SIZE, Test.TURN, Test.GOLD}
        # The largest city is one city, which no condition can pick.
        is_one = word.text.endswith("est") and any(one.text in ("city", "town") for one in words[at : at + 3])
        described = described and not is_one and not starts("NUMBER (?! [GOLD SIZE])", words, at)
        sized = starts("SIZE (NUMBER) CITY", words, at)
        if sized and not words[at + 1].value and (words[at + 1].number == 1 or has(words, "NOT AVOID")):
            # "No Settlers in size 2 cities" is about the small ones. Of a larger size that is not clear.
            small = ((Condition(Test.SIZE, words[at + 1].number + 1, holds=False),),)
            return ([made("WHICH", small, at + 2)], at + 2) if words[at + 1].number <= TINY_CITY else None
        if described and (state := _state(lexicon, words, at, tests)):
            tag = "WHICH" if state[0].test in CITY_TESTS | UNIT_TESTS - {Test.GOOD_ODDS} else "WHEN"
            return [made(tag, ((state[0],),), state[1])], state[1]
    return None


def _is_step(words: Words, at: int) -> bool:
    """Whether what comes before "before" or "after" is urged, and is of the same sort as what follows."""
    start = max((index + 1 for index in range(at) if words[index].tag == "STOP"), default=0)
    earlier, later = words[start:at], next(word for word in words[at + 1 :] if word.tag != "A")
    if has(earlier, "NOT AVOID ONLY"):
        return False
    if later.tag != "BUILDING" and has(earlier, "UNIT BUILDING KIND") and not has(earlier, "RESEARCH TECH"):
        return False
    if later.tag == "BUILDING" or words[at].tag == "BEFORE":
        return bool(earlier) or words[at].tag == "BEFORE"
    return has(earlier, "TECH RESEARCH")


def _scan(
    lexicon: Lexicon, words: Words, at: int, tests: Set[Test], clause: bool = False
) -> tuple[Cases, int] | None:
    """The states from here on, with the small words between them, and where the last one ends."""
    cases, case = list[tuple[Condition, ...]](), tuple[Condition, ...]()
    end, start, holds, linked = at, at, True, True
    while at < len(words):
        word, lead = words[at], words[start:at]
        state = (
            _state(lexicon, words, at, tests, lead)
            if linked or word.tag in ("STATE", "NUMBER", "SIZE")
            else None
        )
        if state:
            condition, at = state
            if (
                has(lead, "OR")
                and has(words[:start], *_NEGATIONS)
                and case
                and not case[-1].holds
                and len(lead) == 1
            ):
                holds = False
            elif has(lead, "OR"):
                cases, case = [*cases, case], ()
            case += (condition if holds else replace(condition, holds=not condition.holds),)
            while clause and at < len(words) and _is_done(words, at):
                at += 1
            end, start, holds, linked = at, at, True, False
            continue
        if word.tag in _NEGATIONS:
            holds, linked = not holds, True
        elif word.tag in ("AND", "OR") and case:
            # "and Temples" goes on with what to build, unless a Temple was being asked after.
            same = starts("A? BUILDING", words, at + 1) and case[-1].test == Test.HAS
            same = same or (
                starts("[TECH GOV]", words, at + 1) and case[-1].test in (Test.KNOWS, Test.GOVERNED)
            )
            if not same and not starts(
                "[WE BE PRONOUN NOT HAVE CITY ENEMY GOLD at] | STATE (?! CITY)", words, at + 1
            ):
                break
            linked = True
        elif word.tag in _GLUE or (clause and _is_auxiliary(word, lead, bool(case))):
            if word.tag == "in" and case and not clause:
                break
            linked = linked or word.tag in ("HAVE", "with", "BE", "that", "CITY")
        else:
            break
        at += 1
    return ((*cases, case), end) if case else None


def _is_auxiliary(word: Word, lead: Words, any_found: bool) -> bool:
    """Whether, in a clause, it leads up to a state: "you get", "researching", "a unit is"."""
    if word.tag in ("RESEARCH", "GET", "MAKE", "SWITCH", "LOWER", "WORK", "FOUND", "SAVE"):
        return has(lead, "WE CITY PRONOUN SIZE") or (word.form == "ing" and not any_found)
    return word.text in ("under", "to") or word.value in ("units", "soldiers")


def _is_done(words: Words, at: int) -> bool:
    """Whether it is part of "is known" or "has been built", after a name."""
    done = starts("HAVE? BE* [KNOWN RESEARCH MAKE FOUND]", words, at)
    return done is not None and (words[done.end() - 1].form == "ed" or words[done.end() - 1].tag == "KNOWN")


def _state(
    lexicon: Lexicon, words: Words, at: int, tests: Set[Test], lead: Words | None = None
) -> tuple[Condition, int] | None:
    for pattern, test in _STATES:
        if (test is None or test in tests) and (found := starts(pattern, words, at)):
            condition = _meaning(
                lexicon, test, words[at : found.end()], lead or [], _is_done(words, found.end())
            )
            if condition and condition.test in tests:
                return condition, found.end()
    return None


def _meaning(
    lexicon: Lexicon, test: Test | None, words: Words, lead: Words, is_done: bool
) -> Condition | None:
    first, last = words[0], words[-1]
    learnt = has(lead, "RESEARCH KNOWN HAVE GET")
    match test:
        case None:
            return written(first.value)
        case Test.SIZE if first.tag in ("BIG", "SMALL"):
            return (
                None
                if has(lead, "GET") and not has(lead, "CITY PRONOUN")
                else Condition(test, BIG_CITY, first.tag == "BIG")
            )
        case Test.TURN | Test.SIZE | Test.GOLD | Test.CITIES:
            number = next(word for word in words if word.tag == "NUMBER")
            if len(words) == 1 and not (number.value or has(lead, "REACH WORK")):
                return None
            if number.value == "exactly" or (test == Test.TURN and has(lead, "EACH")):
                return None
            falls = has(lead + words, "LOWER") and not number.value
            below = falls or first.tag == "FIRST" or number.value in ("under", "most", "upto")
            return Condition(
                test, number.number + (falls or number.value in ("over", "most", "upto")), not below
            )
        case Test.AT_WAR:
            return Condition(test, holds=first.tag == "WARS")
        case Test.THREATENED:
            return Condition(test)
        case Test.COASTAL:
            return Condition(test) if last.value in ("coast", "") else None
        case Test.UNDEFENDED:
            guards = first.value in ("defenders", "soldiers", "units", "")
            return (
                Condition(test, holds=False)
                if guards and has(lead, "HAVE", "BE", "with", *_NEGATIONS)
                else None
            )
        case Test.TERRAIN:
            return Condition(test, last.titles["TERRAIN"])
        case Test.HAS:
            return None if has(lead, "RESEARCH KNOWN") else Condition(test, first.titles["BUILDING"])
        case Test.GOVERNED:
            return None if learnt and _tech(lexicon, first) else Condition(test, first.titles["GOV"])
    tech = _tech(lexicon, last) if len(words) > 1 or last.tag == "GOV" or is_done else last.titles.get("TECH")
    return Condition(Test.KNOWS, tech) if tech else None


def _tech(lexicon: Lexicon, word: Word) -> str | None:
    """The tech that it names, or else the one that allows what it names."""
    needed = lexicon.needs.get((word.tag, word.titles.get(word.tag, "")), ())
    return word.titles.get("TECH") or (needed[0] if len(needed) == 1 else None)
