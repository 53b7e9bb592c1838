"""Finds the reasons in a sentence: "because ...", "to keep them happy", "for more trade"."""

from civreader.directives.language.grammar.clauses import LINKS, PRODUCTS
from civreader.directives.language.text.words import VERBS, Word, Words, find, has

_NOUNS = "UNIT BUILDING KIND ARMY TECH GOV RATE OUTPUT JOB SITE TERRAIN HUT SEA LAND CITY SHARE WHICH TREATY"
_BREAKS = "STOP COMMA THEN BUT IF UNLESS UNTIL BEFORE AFTER EXCEPT WHEN COUNT"
_ORDER = "AND (?: NOT [VERB] | [MAKE BUY SELL RESEARCH] A? [UNIT BUILDING TECH])"
_TAIL = f"[^{_BREAKS}]*? (?= [STOP COMMA THEN BUT] | {_ORDER} | $)"
_AIM = f"to NOT? [VERB AIM BE] [^{_BREAKS} AND OR NUMBER EACH]*"
_GAIN = "for [MORE GOOD A]* [OUTPUT RATE GOLD DEFENCE OFFENCE EXPANSION EXPLORATION UNIT BUILDING WARS]+"
_REASONS = [
    f"() BECAUSE {_TAIL}",
    f"(?<= [COMMA STOP]) () PRONOUN [BE CAN VERB AIM UNKNOWN] {_TAIL}",
    f"(?<= [{_NOUNS}]) () (?: {_AIM} | {_GAIN}) (?= [STOP COMMA THEN BUT WHEN COUNT] | AND [VERB] | $)",
    f"[UNIT BUILDING TECH GOV KIND] BE [NOT A]* [GOOD BAD] () (?! to [MAKE RESEARCH GET HAVE BUY] $) {_AIM}",
    f"(?: ^ | (?<= STOP)) () {_AIM} (?= COMMA)",
]


def without_reasons(words: Words) -> Words:
    """Why a thing is to be done does not change what is. A reason that may hide a condition stays."""
    for pattern in _REASONS:
        at = 0
        while found := find(pattern, words, at):
            start, at = found.start(1), found.start(1) + 1
            earlier = words[
                max((index + 1 for index in range(start) if words[index].tag in LINKS), default=0) : start
            ]
            if words[start].tag == "to" and earlier and not _is_purpose(earlier, words[start + 1]):
                continue
            if words[start].tag == "for" and not has(earlier, *PRODUCTS, "TECH", "GOV"):
                continue
            if words[start].tag == "PRONOUN" and has(words[start : found.end()], "GOOD BAD") and start < 2:
                continue
            if any(word.tag in ("SHOULD", "MUST") for word in words[start : found.end()]):
                continue
            words = [*words[:start], Word("REASON", value=words[start].tag), *words[found.end() :]]
    return words


def _is_purpose(earlier: Words, verb: Word) -> bool:
    """Not so in "use Workers to irrigate" or "set cities to grow", where the second verb is the deed."""
    verbs = [word for word in earlier if word.tag in VERBS and word.form != "noun"]
    if has(earlier, "GOOD BAD") and not verbs:
        # Not so in "the best thing to build is ...".
        return has(earlier, "BE")
    if not verbs:
        return has(earlier, "NOT MORE") and not has(earlier, "SHOULD")
    if verb.tag in ("AIM", "BE", "KEEP", "RAISE", "AVOID") and verb.text != "max":
        return True
    if verbs[-1].tag in ("USE", "SET", "SPEND", "SWITCH") or verb.text == "max":
        return False
    return not (
        verbs[-1].text in ("get", "order", "want", "need") and earlier[-1].tag in ("CITY", "WHICH")
    ) and not (verbs[-1].text in ("get", "order", "want") and verb.tag in ("IMPROVE", "EXPLORE"))
