"""Tells advice from description."""

from enum import Enum, auto

from civreader.directives.language.grammar.clauses import CONDITIONS, PRODUCTS
from civreader.directives.language.text.words import VERBS, Word, Words, find, has, starts

_OPENERS = "NOT ONLY FIRST NEXT LATER SOON MORE LESS RATHER REASON"
_NOUNS = (
    "attacks",
    "garrisons",
    "upgrades",
    "revolutions",
    "revolts",
    "purchases",
    "fights",
    "battles",
    "raids",
)
"""Though they could be verbs."""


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


def mood_of(words: Words, setting: Words, ordered: bool) -> Mood:
    """What is `ordered` comes from a player, who may say "we build" or "you may not" and mean an order."""
    if has(words, "OTHERS"):
        return Mood.DESCRIPTION
    whole, words = words + setting, [word for word in words if word.tag not in CONDITIONS]
    purposive = any(word.tag == "REASON" and word.value != "PRONOUN" for word in whole)
    verb = next((word for word in words if word.tag in VERBS and word.form != "noun"), None)
    if purposive and starts("WE NEED TECH", words) and words[0].text == "you":
        return Mood.DESCRIPTION
    if ordered and starts("WE CAN? NOT? [VERB]", words) and verb and not verb.form:
        return Mood.ORDER if not has(words, "CAN") or has(words, "NOT AVOID") else Mood.DESCRIPTION
    if modal := find("[SHOULD MUST]", words):
        lead = words[: modal.start()]
        # "You must know Pottery to build it" is a rule of the game, and so is "Settlers must be in a city".
        addressed = not lead or lead[0].tag in ("WE", "EACH") or has(whole, "WHICH FIRST NEXT GOOD")
        addressed = addressed or has(words, "SHARE") or bool(find("MUST NOT BE [VERB]", words))
        needed = bool(find("MUST .+ to [VERB] | ONLY MUST | MUST WE", words))
        is_rule = (
            words[modal.start()].tag == "MUST" and not ordered and (purposive or not addressed or needed)
        )
        is_said_of = not verb and has(lead, *PRODUCTS) and not has(words, "GOOD FIRST NEXT EACH NUMBER")
        is_able = has(lead, "CAN") or find("SHOULD BE CAN", words)
        return Mood.DESCRIPTION if is_rule or is_said_of or is_able else Mood.ORDER
    if has(words, "CAN"):
        permitted = starts("WE CAN AVOID", words) or find("CAN BE A? GOOD to", words)
        reserved = ordered and has(whole, "WHICH") and starts("ONLY CITY? CAN MAKE", words)
        return Mood.ORDER if permitted or reserved else Mood.DESCRIPTION
    need = starts("(WE | [EACH A]? CITY)? NOT? (NEED)", words)
    if need and (need.start(2) or not words[0].form or has(whole, "WHICH")):
        bare = has(words[: need.end()], "CITY") and not has(whole, "EACH", *CONDITIONS)
        return Mood.DESCRIPTION if (purposive or bare) and not ordered else Mood.ORDER
    if verb and _commands(words, verb):
        return Mood.ORDER
    if has(words, "ENOUGH") or _judges(words):
        told = verb is not None and verb.form in ("s", "ed") and verb.tag not in ("DEFEND", "ATTACK")
        return Mood.DESCRIPTION if told else Mood.JUDGMENT
    if has(words, "BE") and not find("BE [FIRST NEXT] $ | ^ [FIRST NEXT] .? BE", words):
        return Mood.DESCRIPTION
    is_noun = (
        verb and verb.form in ("ing", "s") and (_is_after_no(words, verb) or find("[FIRST NEXT] $", words))
    )
    # "Each city gets a Temple", "the capital builds Settlers".
    if (
        ordered
        and verb
        and verb.form in ("", "s")
        and verb.tag in ("GET", "MAKE")
        and has(whole, "EACH WHICH")
    ):
        return Mood.ORDER if starts("EACH? CITY? [GET MAKE]", words) else Mood.DESCRIPTION
    if not ordered and (has(words, "KNOWN") or (purposive and not has(words, "NOT MORE FIRST"))):
        return Mood.DESCRIPTION
    if verb is None or is_noun:
        signs = find(
            "^ [NOT MORE LESS ONLY] | [FIRST NEXT LATER MORE ONLY] $ | ^ [FIRST NEXT] (?! GOOD)", words
        )
        is_bounded = any(word.tag == "NUMBER" and word.value for word in words[:1])
        is_bounded = is_bounded or bool(find("^ RATE SLIDER? [to at]? NUMBER", words))
        return (
            Mood.FRAGMENT
            if signs or is_bounded or has(whole, "SHARE EACH ANYONE WHEN WHICH BE")
            else Mood.NAME
        )
    return Mood.DESCRIPTION


def is_question(words: Words) -> bool:
    """A request, such as "could you build Walls?", is none."""
    opening = next((word for word in words if word.tag != "COMMA"), Word("STOP"))
    requests = opening.tag == "SHOULD" and opening.text not in ("should", "shall")
    return not requests and any(word.text == "?" for word in words)


def _is_after_no(words: Words, verb: Word) -> bool:
    return any(word.tag == "NOT" and word.text != "not" for word in words[: words.index(verb)])


def _commands(words: Words, verb: Word) -> bool:
    """Whether it opens with a bare verb that is no noun, as it is in "research is slow"."""
    opening = starts(f"([{_OPENERS}] | [in for] [EACH A]? CITY?)*", words)
    if verb.form or not opening or words[opening.end()] is not verb:
        return False
    later = words[opening.end() + 1 :]
    is_subject = any(word.tag in VERBS and word.form == "s" and word.text not in _NOUNS for word in later[:2])
    is_subject = is_subject and not has(later[:1], "THING that")
    return not is_subject and not starts("[^that]? [^that]? BE", later)


def _judges(words: Words) -> bool:
    if find("BE [NOT A MORE]* [GOOD BAD] | [GOOD BAD] [RESEARCH TECHNOLOGY GOVERNMENT KIND]? BE", words):
        return True
    if find(
        "^ [FIRST NEXT GOOD]+ [VERB TECHNOLOGY GOVERNMENT THING KIND to WE]* BE A? . $"
        " | ^ A? . BE [FIRST NEXT] [TECHNOLOGY THING] to [VERB] $",
        words,
    ):
        return True
    return bool(find("(^ NOT? | [UNIT BUILDING KIND TECH GOV]) [GOOD BAD] ($ | [VERB to])", words))
