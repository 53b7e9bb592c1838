"""Tells advice from description."""

from enum import Enum, auto

from civreader.directives.language.grammar.clauses import CONDITIONS, PRODUCTS
from civreader.directives.language.text.words import VERBS, Words, find, has, starts

_OPENERS = "NOT ONLY FIRST NEXT LATER SOON MORE LESS RATHER REASON"


class Mood(Enum):
    ORDER = auto()
    """An imperative, or what one should do."""
    JUDGMENT = auto()
    """That a thing is good or bad."""
    FRAGMENT = auto()
    """No verb, but a sign of an order: "More Settlers!", "Pottery first"."""
    NAME = auto()
    """No verb and no such sign. In a manual it is a label."""
    DESCRIPTION = auto()


def mood_of(words: Words, setting: Words) -> Mood:
    whole, words = words + setting, [word for word in words if word.tag not in CONDITIONS]
    purposive = any(word.tag == "REASON" and word.value != "PRONOUN" for word in whole)
    verb = next((word for word in words if word.tag in VERBS and word.form != "noun"), None)
    if has(words, "SHOULD MUST"):
        # "You must know Pottery to build it" is a rule of the game, and so is "Settlers must be in a city".
        is_rule = has(words, "MUST") and purposive
        is_said_of = verb is None and has(words, *PRODUCTS) and not has(words, "GOOD FIRST NEXT EACH NUMBER")
        return (
            Mood.DESCRIPTION if is_rule or is_said_of or find("CAN .* [SHOULD MUST]", words) else Mood.ORDER
        )
    if has(words, "CAN"):
        permitted = starts("WE CAN AVOID", words) or find("CAN BE A? GOOD to", words)
        return Mood.ORDER if permitted else Mood.DESCRIPTION
    if starts("(WE NOT? | [EACH A]? CITY NOT? | NOT?) NEED", words) and (
        words[0].tag != "NEED" or not words[0].form
    ):
        bare = has(words, "CITY") and not has(whole, "EACH", *CONDITIONS) and words[0].tag != "WE"
        return Mood.DESCRIPTION if purposive or bare else Mood.ORDER
    opening = starts(f"([{_OPENERS}] | [in for] [EACH A]? CITY?)*", words)
    if verb and not verb.form and opening and words[opening.end() : opening.end() + 1] == [verb]:
        later = words[opening.end() + 1 :]
        finite = any(word.tag == "BE" or (word.tag in VERBS and word.form == "s") for word in later[:3])
        if not finite or (
            verb.tag in ("CAP", "AVOID", "DEFEND", "KEEP", "UPGRADE", "BUY") and not has(later, "BE")
        ):
            return Mood.ORDER
    if has(words, "ENOUGH") or _judges(words):
        told = verb is not None and verb.form in ("s", "ed") and verb.tag not in ("DEFEND", "ATTACK")
        return Mood.DESCRIPTION if told else Mood.JUDGMENT
    if has(words, "BE") and not find("BE [FIRST NEXT]", words):
        return Mood.DESCRIPTION
    if verb is None or (verb.form in ("ing", "s") and starts("NOT [VERB]", words) and words[0].text != "not"):
        signs = (
            "NOT",
            "MORE",
            "LESS",
            "FIRST",
            "NEXT",
            "LATER",
            "ONLY",
            "SHARE",
            "NUMBER",
            "EACH",
            *CONDITIONS,
        )
        return Mood.FRAGMENT if has(whole, *signs) else Mood.NAME
    if verb is words[0] and verb.form == "ing" and has(words[-1:], "FIRST NEXT"):
        return Mood.FRAGMENT
    return Mood.DESCRIPTION


def _judges(words: Words) -> bool:
    if find("BE [NOT A MORE]* [GOOD BAD] | [GOOD BAD] [RESEARCH TECHNOLOGY GOVERNMENT KIND]? BE", words):
        return True
    return bool(find("(^ NOT? | [UNIT BUILDING KIND TECH GOV]) [GOOD BAD] ($ | [VERB to])", words))
