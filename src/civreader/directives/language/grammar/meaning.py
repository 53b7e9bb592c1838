"""A clause's directives: its pronouns resolved, its deed read, and its conditions put on."""

from dataclasses import replace

from civreader.directives.directive import Deed, Directive, Test
from civreader.directives.language.checks import check
from civreader.directives.language.grammar.clauses import CONDITIONS, Clause, is_against
from civreader.directives.language.grammar.conditions import all_of, both, negated, written
from civreader.directives.language.grammar.deeds import directives_of
from civreader.directives.language.grammar.frame import Frame
from civreader.directives.language.grammar.mood import Mood
from civreader.directives.language.lexicon import Lexicon
from civreader.directives.language.text.words import (
    ALWAYS,
    VERBS,
    Puzzle,
    Word,
    Words,
    find,
    has,
    name,
    quoted,
)

OBJECTS = ("UNIT", "BUILDING", "KIND", "ARMY", "TECH", "GOV", "RATE", "OUTPUT", "JOB", "HUT", "RIVAL")
_EARLY = Word("WHEN", "early", cases=((written("!turn=50"),),))
_OF_THE_EMPIRE = (Deed.RESEARCH, Deed.GOVERNMENT, Deed.RATES, Deed.WAR, Deed.PEACE)
_TAKEN_BY = {
    "MAKE": "UNIT BUILDING KIND JOB",
    "BUY": "UNIT BUILDING KIND",
    "SELL": "BUILDING",
    "UPGRADE": "UNIT",
    "RESEARCH": "TECH GOV",
    "SWITCH": "GOV",
    "REVOLT": "GOV",
    "RAISE": "RATE OUTPUT",
    "LOWER": "RATE",
    "VISIT": "HUT",
    "EXPLORE": "HUT",
    "ATTACK": "RIVAL",
    "WAR": "RIVAL",
    "PEACE": "RIVAL",
    "DEFEND": "",
    "FOUND": "",
    "IMPROVE": "",
}
"""What a pronoun after each verb may stand for."""


def meaning(lexicon: Lexicon, clause: Clause, mood: Mood, mentioned: Words, ordered: bool) -> list[Directive]:
    """`mentioned` are the things that a pronoun may stand for, the likeliest first.

    What is not `ordered` is a manual's advice, which may be read a little more roughly.
    """
    whens = all_of(clause.words + clause.setting)
    follows = bool(clause.link) or any(one.test == Test.KNOWS for case in whens for one in case)
    words = _resolved(clause.words, objects(clause.setting) + mentioned, follows) + clause.setting
    if mood == Mood.JUDGMENT:
        words = _judged(words)
    elif has(words, "BAD") and not has(words, "BE"):
        raise Puzzle(f"things cannot be singled out as {quoted([one for one in words if one.tag == 'BAD'])}")
    if clause.link:
        words = [word for word in words if word.tag != "LATER"]
    if has(words, "SOON") and is_against(words):
        words = [*words, _EARLY]
    frame = Frame(lexicon, words, ordered)
    made, found = directives_of(frame), list[Directive]()
    for directive in made:
        if directive.deed in _OF_THE_EMPIRE and find("in [EACH A]? (WHICH | CITY WHICH)", words):
            raise Puzzle("this is decided for the whole empire, and not for some cities")
        cases = ALWAYS if directive in frame.prepared else all_of(frame.words)
        variants = [(directive, cases)]
        if cases != ALWAYS and directive.urged and _is_only_when(words):
            # "Attack only with good odds" does not ask for every such attack.
            asks = directive.deed not in (Deed.ATTACK, Deed.BUY)
            ban = replace(directive, urged=False, amount=None, each_city=False)
            variants = [*variants * asks, (ban, negated(cases))]
        for one, whens in variants:
            found += [
                check(lexicon, replace(one, conditions=case)) for case in both((one.conditions,), whens)
            ]
    return found


def objects(words: Words) -> Words:
    """The things that they mention, the last first, but for the subject of a judgment."""
    if judged := find("[UNIT BUILDING KIND TECH GOV] BE [NOT A]* [GOOD BAD]", words):
        words = words[: judged.end()]
    named = (
        name(word.titles) if word.tag in CONDITIONS and word.titles else word for word in reversed(words)
    )
    return [word for word in named if word.tag in OBJECTS]


def _resolved(words: Words, mentioned: Words, follows: bool) -> Words:
    """With its antecedent in the place of a pronoun, or after a verb that lacks an object."""
    if any(word.text == "him" for word in words) and (
        rivals := [one for one in mentioned if one.tag == "RIVAL"]
    ):
        return [rivals[0] if word.text == "him" else word for word in words]
    if has(words, *OBJECTS) or any(word.titles and word.tag not in CONDITIONS for word in words):
        return words
    verb = next((word.tag for word in reversed(words) if word.tag in _TAKEN_BY), "")
    pronouns = [word for word in words if word.tag == "PRONOUN" or word.text == "that"]
    if find("WHICH .* [GET MAKE BUY] NUMBER $", words) and words[-1].text == "one":
        pronouns = words[-1:]
    elided = {
        "MAKE": find("[NUMBER MORE] (?! [CITY GOLD]) | ^ NOT? MAKE $", words) and not has(words, "SITE"),
        "": find("[GET AVOID NEED SET] NUMBER (?! [CITY GOLD]) | (AVOID | NOT GET) $", words)
        and not has(words, "WHEN COUNT"),
        "SWITCH": follows and not has(words, "GOVERNMENT"),
        "REVOLT": follows,
    }.get(verb)
    if find("PRONOUN BE NOT? A? [GOOD BAD] to? [VERB]", words) or not (pronouns or elided):
        return words
    if not has(words, *VERBS, "GOOD BAD NOT MORE FIRST EACH") or find("NUMBER of (?! PRONOUN)", words):
        return words
    if not verb and has(words, "CITY WARS TREATY DEFENCE EXPANSION SITE GOLD") and not has(words, "EACH"):
        return words
    fitting = _TAKEN_BY[verb].split() if verb else OBJECTS
    for word in objects(words) + mentioned:
        if word.tag in fitting or ("TECH" in fitting and "TECH" in word.titles):
            article = [Word("A")] * any(one.text == "one" for one in words)
            return [*(one for one in words if one.text not in ("that", "one")), *article, word]
    if pronouns and verb in ("BUY", "SELL", "UPGRADE"):
        raise Puzzle(f"it is not clear what {quoted(pronouns[:1])} stands for")
    return words


def _judged(words: Words) -> Words:
    """Less what a waste is of, and what a thing is good as. To be bad at one thing is not to be bad."""
    if waste := find("[GOOD BAD] ([OUTPUT GOLD TIME RATE SITE RESEARCH]) (?= [WHEN WHICH] | $)", words):
        words = words[: waste.start(1)] + words[waste.end(1) :]
    uses = "[KIND DEFEND ATTACK DEFENCE OFFENCE]"
    if role := find(f"[UNIT BUILDING] .* [GOOD BAD] ((?: [at for in as] A?)? {uses} .*)", words):
        if is_against(words) and words[role.start(1)].value not in ("units", "buildings", "wonders"):
            raise Puzzle("it finds fault with one use of a thing")
        return words[: role.start(1)] + [word for word in words[role.start(1) :] if word.tag in CONDITIONS]
    if has(words, "TERRAIN SITE") and not has(words, "CITY FOUND IMPROVE JOB"):
        raise Puzzle("it judges a place, and does not say what to do there")
    return words


def _is_only_when(words: Words) -> bool:
    """Whether "only" is about the conditions, as in "only in the capital"."""
    if find("ONLY [in on at with for from A CITY]* [WHEN WHICH] | [WHEN WHICH] CITY? ONLY $", words):
        return True
    return bool(find("ONLY [VERB] .* [WHEN WHICH]", [word for word in words if word.form != "leading"]))
