"""Tells advice from its look-alikes in running text.

Most of a manual describes. Its lists of changes ("Add Elephants"), its accounts of the interface ("Select
Settlers") and its praise ("Pikemen are good defenders") all have the form of advice, so there a clause must
show more than the form.
"""

import re

from civreader.directives.language.grammar.clauses import Clause, is_against
from civreader.directives.language.grammar.mood import Mood
from civreader.directives.language.text.words import TABLE, VERBS, Words, find, has, listed, starts

_WEAK_VERBS, _PRAISE = ({" ".join(one) for one in listed(TABLE["prose"][key])} for key in ("verbs", "praise"))
_ADDRESSED = re.compile(r"\b(?:you|your)\b", re.IGNORECASE)
_FOR_NOW = re.compile(r"\b(?:at (?:this|that) (?:stage|point)|for now|yet)\b", re.IGNORECASE)
_CUES = """SHOULD | WE NOT? [MUST NEED] | EACH CITY [MUST NEED] | BE [NOT A MORE]* [GOOD BAD] | GOOD .* BE
    | (^ | [COMMA STOP THEN BUT SO]) [NOT FIRST NEXT ONLY]* ([VERB])"""
_EXPLAINING = re.compile(
    r"\b(?:click|press(?! for)|menu|button|tab|dialog|window|screen|option|ruleset|version|server|client)"
    r"(?:s|es|ing)?\b|\b(?:for (?:example|instance)|suppose|in th(?:at|is) case)\b|^otherwise"
    r"|^(?:(?!should|must|recommend|advi[cs]e)[^:]){16,}:",
    re.IGNORECASE,
)
"""The interface, an example, a case set up elsewhere, or a list that a statement opens."""
_ADVISING = re.compile(
    r"\b(?:should|ought|must|need|want|sure|ensure|remember|try|better|best|idea|wise|worth|waste|priority"
    r"|essential|vital|crucial|important|recommend|suggest|advis"
    r"|target|pays? off|useless|mistake|time to|never|do not|don.t)",
    re.IGNORECASE,
)
_OPENING = re.compile(r"(?:^|[,;:.(\u2013\u2014-]|\b(?:then|but|so|always|just|first|now|next))\W*(?=(\w+))")
_BARE = {phrase[0] for text in TABLE["verbs"].values() for phrase in listed(text)}


def has_cue(text: str) -> bool:
    """A test that needs no tagging, and that most sentences fail."""
    return bool(_ADVISING.search(text)) or not _BARE.isdisjoint(_OPENING.findall(text.lower()))


def may_recommend(words: Words) -> bool:
    at = 0
    while cue := find(_CUES, words, at):
        if cue[2] is None or not words[cue.start(2)].form:
            return True
        at = cue.end()
    return False


def recommends(text: str, words: Words, clause: Clause, mood: Mood) -> bool:
    """Whether a clause of that sentence clearly commands or recommends."""
    own = clause.words
    if _EXPLAINING.search(text) or any(word.text == "let" for word in own):
        return False
    if is_against(own) and _FOR_NOW.search(text):
        return False
    # "You need not" bans nothing, and in "work on a tile gives food" the first verb is a noun.
    if find("NOT [MUST NEED]", own) or any(word.tag in VERBS and word.form == "s" for word in own[2:]):
        return False
    # "To found a city, ..." explains how, and "you need Pottery" is a rule.
    if starts("to [MAKE FOUND ATTACK BUY SELL UPGRADE RESEARCH SWITCH SET IMPROVE GET USE]", words):
        return False
    if find("NEED A? [TECH BUILDING GOV] | MUST [FIRST HAVE KNOWN]", own):
        return False
    if has(own, "MUST") and (find("^ to | OR | BEFORE", words) or not has(own, "WE EACH")):
        return False
    if mood == Mood.JUDGMENT:
        plain = all(word.text in _PRAISE for word in own if word.tag in ("GOOD", "BAD"))
        return not plain or bool(find("[GOOD BAD] to [VERB]", own))
    verb = next((word for word in own if word.tag in VERBS and word.form != "noun"), None)
    if verb is None:
        return has(own, "GOOD BAD FIRST NEXT")
    # "Use Diplomats" and "keep your Workers going" do not ask for more of them.
    if verb.tag in ("USE", "KEEP", "SET") and find("[USE KEEP SET] [A PRONOUN]? [UNIT KIND] REASON? $", own):
        return False
    is_weak = all(word.text in _WEAK_VERBS for word in own if word.tag in VERBS and word.form != "noun")
    return not is_weak or has(own, "SHARE") or bool(_ADDRESSED.search(text))
