"""Reads one sentence into directives, wholly or as far as is safe."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from civreader.directives.directive import Deed, Directive
from civreader.directives.language.checks import check
from civreader.directives.language.grammar.clauses import (
    CONDITIONS,
    Clause,
    clauses,
    is_against,
    without_reasons,
)
from civreader.directives.language.grammar.conditions import all_of, both, negated, with_conditions, written
from civreader.directives.language.grammar.deeds import directives_of
from civreader.directives.language.grammar.frame import Frame
from civreader.directives.language.grammar.mood import Mood, mood_of
from civreader.directives.language.lexicon import Lexicon
from civreader.directives.language.text.words import (
    ALWAYS,
    VERBS,
    Puzzle,
    Word,
    Words,
    find,
    has,
    quoted,
    starts,
)

MAX_WORDS = 150
_EARLY = Word("WHEN", "early", cases=((written("!turn=50"),),))
_OBJECTS = ("UNIT", "BUILDING", "KIND", "ARMY", "TECH", "GOV", "RATE", "OUTPUT", "JOB", "HUT", "RIVAL")
_NOUNS = " ".join((*_OBJECTS, "CITY", "TREATY", "LAND"))
_OF_THE_EMPIRE = (Deed.RESEARCH, Deed.GOVERNMENT, Deed.RATES, Deed.WAR, Deed.PEACE)
_TAKEN_BY = {
    "MAKE": ("UNIT", "BUILDING", "KIND", "JOB"),
    "BUY": ("UNIT", "BUILDING", "KIND"),
    "SELL": ("BUILDING",),
    "UPGRADE": ("UNIT",),
    "RESEARCH": ("TECH", "GOV"),
    "SWITCH": ("GOV",),
    "REVOLT": ("GOV",),
    "RAISE": ("RATE", "OUTPUT"),
    "LOWER": ("RATE",),
    "VISIT": ("HUT",),
    "EXPLORE": ("HUT",),
    "ATTACK": ("RIVAL",),
    "WAR": ("RIVAL",),
    "PEACE": ("RIVAL",),
    "DEFEND": (),
    "FOUND": (),
    "IMPROVE": (),
}
"""What a pronoun after each verb may stand for."""


@dataclass
class Understanding:
    found: list[Directive] = field(default_factory=list)
    puzzled: bool = False
    """Some clause seemed to advise, and was not understood."""


class SentenceReader:
    """Reads the sentences of one text in turn, and remembers what their pronouns may refer to."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.mentioned = Words()
        """The likeliest antecedent first."""

    def wholly(self, words: Words, ordered: bool = False) -> list[Directive]:
        """Raises `Puzzle` unless every word is accounted for. What is `ordered` may be a bare name."""
        found, mentioned = list[Directive](), self.mentioned
        cut = list(self._clauses(words))
        for at, clause in enumerate(cut):
            later = cut[at + 1] if at + 1 < len(cut) else None
            mood = mood_of(clause.words, clause.setting)
            if (
                mood == Mood.DESCRIPTION
                and later
                and later.link == "SO"
                and not has(clause.setting, *CONDITIONS)
            ):
                mentioned = _objects(clause.words) + mentioned
                continue
            if clause.doubt:
                raise Puzzle(clause.doubt)
            if unknown := [word for word in clause.words if word.tag == "UNKNOWN"]:
                raise Puzzle(f"{quoted(unknown[:1])} is not a word that it knows, or a name in this ruleset")
            stepping = any(one.link in ("THEN", "BEFORE", "AFTER", "BOUND", "INSTEAD") for one in cut)
            listed = any(mood_of(one.words, one.setting) == Mood.FRAGMENT for one in cut)
            if mood == Mood.DESCRIPTION or (mood == Mood.NAME and not (ordered or stepping or listed)):
                raise Puzzle("it describes, and does not say what to do")
            if not (later and _is_blanket(clause)) and not (
                at and _is_blanket(clause) and cut[at - 1].link == "EXCEPT"
            ):
                found += self._directives(clause, mood, mentioned, bool(at))
            mentioned = _objects(clause.words) + mentioned
        if not found:
            raise Puzzle("it names nothing to do")
        return list(dict.fromkeys(found))

    def partly(self, words: Words) -> Understanding:
        """The advice whose meaning the words that are not understood are unlikely to change."""
        result, mentioned, trusted = Understanding(), self.mentioned, True
        try:
            cut = list(self._clauses(words))
        except Puzzle:
            return result
        for clause in cut:
            lead = find("WE [SHOULD MUST NEED] | PRONOUN BE A? [GOOD BAD] to", clause.words)
            if lead and not has(clause.words[: lead.start()], "NOT", "CAN", *CONDITIONS):
                clause.words = clause.words[lead.start() :]
            clause.words = [word for word in clause.words if not _is_adverb(word)]
            mood = mood_of(clause.words, clause.setting)
            found = list[Directive]()
            if mood in (Mood.ORDER, Mood.JUDGMENT) and not clause.doubt and (trusted or not clause.borrowed):
                found, trusted = self._shortened(clause, mood, mentioned)
            else:
                trusted = False
            result.found += found
            is_advice = mood in (Mood.ORDER, Mood.JUDGMENT) and not clause.borrowed
            result.puzzled |= is_advice and not found
            mentioned = _objects(clause.words) + mentioned
        result.found = list(dict.fromkeys(result.found))
        return result

    def _clauses(self, words: Words) -> Iterator[Clause]:
        if len(words) > MAX_WORDS:
            raise Puzzle("it is too long: give one instruction at a time")
        words = without_reasons(with_conditions(self.lexicon, _rephrased(words)))
        # "If at war, build Walls; otherwise Libraries" is one thought.
        words = [
            word
            for at, word in enumerate(words)
            if not (word.tag == "STOP" and starts("[ELSE THEN]", words, at + 1))
        ]
        for is_stop, part in itertools.groupby(words, lambda word: word.tag == "STOP"):
            kept = list(part)
            if not is_stop and any(word.tag != "REASON" for word in kept):
                yield from clauses(kept)

    def _shortened(self, clause: Clause, mood: Mood, mentioned: Words) -> tuple[list[Directive], bool]:
        """Its directives, less unknown adjectives and an idle tail; and whether it had no such tail."""
        words = clause.words
        if not is_against(words) and mood == Mood.ORDER and not clause.borrowed:
            while found := find(f"(?<= [VERB A NUMBER]) [UNKNOWN BIG] (?= [{_NOUNS}])", words):
                words = words[: found.start()] + words[found.end() :]
        for end in range(len(words), 0, -1):
            kept, tail = words[:end], words[end:]
            if has(kept, "UNKNOWN") or (tail and not _only_elaborates(kept, tail, mood, clause.borrowed)):
                continue
            try:
                made = self._directives(replace(clause, words=kept), mood, mentioned, True)
            except Puzzle:
                continue
            if not tail or all(
                one.urged and (one.subject or has(kept, "CITY LAND ENEMY TREATY")) for one in made
            ):
                return made, not tail
        return [], False

    def _directives(self, clause: Clause, mood: Mood, mentioned: Words, follows: bool) -> list[Directive]:
        words = _resolved(clause.words, mentioned, follows) + clause.setting
        if mood == Mood.JUDGMENT:
            words = _judged(words)
        elif has(words, "BAD") and not has(words, "BE"):
            raise Puzzle(
                f"things cannot be singled out as {quoted([word for word in words if word.tag == 'BAD'])}"
            )
        if follows:
            words = [word for word in words if word.tag != "LATER"]
        if has(words, "SOON") and is_against(words):
            words = [*words, _EARLY]
        frame = Frame(self.lexicon, words)
        made, found = directives_of(frame), list[Directive]()
        cases = all_of(frame.words)
        for directive in made:
            if directive.deed in _OF_THE_EMPIRE and find("in [EACH A]? (WHICH | CITY WHICH)", words):
                raise Puzzle("this is decided for the whole empire, and not for some cities")
            own = ALWAYS if directive in frame.prepared else cases
            variants = [(directive, own)]
            if own != ALWAYS and directive.urged and _is_only_when(words, directive):
                ban = replace(directive, urged=False, amount=None, each_city=False)
                variants = [*variants * (directive.deed not in (Deed.ATTACK, Deed.BUY)), (ban, negated(own))]
            for one, whens in variants:
                found += [
                    check(self.lexicon, replace(one, conditions=case))
                    for case in both((one.conditions,), whens)
                ]
        return found


def _rephrased(words: Words) -> Words:
    """Turns of phrase that the grammar knows in another shape."""
    manned, place = [Word("DEFEND"), Word("NUMBER", number=1)], "(STATE? CITY | STATE)"
    for pattern, (last, plain) in {
        # "Never leave a city empty", "keep every city guarded".
        f"(?<! [IF UNLESS]) [NOT AVOID] [SET KEEP SHOULD]* [A EACH]? {place} [SET BE SHOULD]* STATE": (
            "undefended",
            manned,
        ),
        f"KEEP EACH? {place} BE? STATE": ("!undefended", manned[:1]),
        f"{place} [SHOULD MUST] [BE KEEP]+ STATE": ("!undefended", manned[:1]),
        f"{place} [SHOULD MUST] NOT [BE SET]+ STATE": ("undefended", manned),
    }.items():
        if (found := find(pattern, words)) and words[found.end() - 1].value == last:
            before = [word for word in words[: found.start()] if word.tag != "EACH"]
            return [*before, *plain, *words[found.start(1) : found.end(1)], *words[found.end() :]]
    found = find(f"GET A? [{_NOUNS} TERRAIN SITE GOLD] (to) A? [{_NOUNS} TERRAIN SITE GOLD]", words)
    if found and words[found.start()].text == "prefer":
        return [*words[: found.start(1)], Word("than"), *words[found.end(1) :]]
    found = find("NEAR TURN NUMBER", words)
    if found and words[found.start()].text == "by" and not is_against(words):
        # A deadline is best met by starting at once.
        return words[: found.start()] + words[found.end() :]
    return words


def _is_adverb(word: Word) -> bool:
    return word.tag == "UNKNOWN" and bool(
        re.fullmatch(r"(?!rare|hard|scarce|bare|unlike|sparing)\w{4,}ly", word.text)
    )


def _is_blanket(clause: Clause) -> bool:
    """As in "do not build anything", before "but Settlers"."""
    return has(clause.words, "THING") and has(clause.words, "MAKE RESEARCH")


def _objects(words: Words) -> Words:
    return [word for word in reversed(words) if word.tag in _OBJECTS]


def _resolved(words: Words, mentioned: Words, follows: bool) -> Words:
    """With its antecedent in the place of a pronoun, or after a verb that lacks an object."""
    if has(words, *_OBJECTS) or any(word.titles for word in words):
        return words
    verbs = [word.tag for word in words if word.tag in _TAKEN_BY]
    pronouns = [at for at, word in enumerate(words) if word.tag == "PRONOUN" or word.text == "that"]
    if counted := find("NUMBER (?! [CITY GOLD])", words) if "MAKE" in verbs or not verbs else None:
        pronouns.append(counted.start())
    lacking = (verbs[-1:] in (["SWITCH"], ["REVOLT"]) and follows) or (
        has(words, "MORE") and verbs == ["MAKE"] and not has(words, "CITY")
    )
    if find("PRONOUN BE A? [GOOD BAD] [to VERB]", words) or not (pronouns or lacking):
        return words
    if not verbs and has(words, "CITY WARS TREATY DEFENCE EXPANSION") and not has(words, "EACH"):
        return words
    fitting = _TAKEN_BY[verbs[-1]] if verbs else _OBJECTS
    for word in mentioned:
        if word.tag in fitting or ("TECH" in fitting and "TECH" in word.titles):
            rest = [one for one in words if one.tag != "that"]
            return [*rest, word]
    if pronouns and verbs[-1:] in (["BUY"], ["SELL"], ["UPGRADE"]):
        raise Puzzle(f"it is not clear what {quoted([words[pronouns[0]]])} stands for")
    return words


def _judged(words: Words) -> Words:
    """Less what a waste is of, and what a thing is good as. To be bad at one thing is not to be bad."""
    if waste := find("BAD ([OUTPUT GOLD TIME RATE SITE RESEARCH])", words):
        words = words[: waste.start(1)] + words[waste.end(1) :]
    role = find(
        "[UNIT BUILDING] .* [GOOD BAD] ((?: [at for in as] A?)? [KIND DEFEND ATTACK DEFENCE OFFENCE] .*)",
        words,
    )
    if role and is_against(words) and words[role.start(1)].value not in ("units", "buildings", "wonders"):
        raise Puzzle("it finds fault with one use of a thing")
    if role:
        return words[: role.start(1)] + [word for word in words[role.start(1) :] if word.tag in CONDITIONS]
    if has(words, "TERRAIN SITE") and not has(words, "CITY FOUND IMPROVE JOB"):
        raise Puzzle("it judges a place, and does not say what to do there")
    return words


def _is_only_when(words: Words, directive: Directive) -> bool:
    """Whether "only" is about the conditions: "only in the capital", but not "only Archers, if at war"."""
    if find("ONLY [in on at with for from A CITY]* [WHEN WHICH] | [WHEN WHICH] CITY? ONLY $", words):
        return True
    return bool(find("ONLY [VERB] .* [WHEN WHICH]", words)) and words[0].tag not in CONDITIONS


def _only_elaborates(kept: Words, tail: Words, mood: Mood, borrowed: bool) -> bool:
    """Whether the end of a clause can go unread: it does not deny, restrict or merely state the rest."""
    if has(tail, "NOT AVOID BAD ONLY without FAR LESS WHEN COUNT LATER") or is_against(kept):
        return False
    if not (
        kept[-1].tag in VERBS
        or find(f"[{_NOUNS} SITE SEA SHARE MORE GOOD WHICH PRONOUN ENEMY REASON] $", kept)
    ):
        return False
    if find("^ in .* CITY", tail) or has(tail[:4], "BE CAN SHOULD MUST") or has(tail[:1], "NUMBER SHARE of"):
        return False
    if mood == Mood.JUDGMENT and not has(kept, "to"):
        return tail[0].tag in ("for", "REASON") or len(tail) == 1
    return tail[0].tag in ("to", "for", "as", "with", "in", "on", "that", "at", "REASON") or (
        not borrowed
        and tail[0].tag == "UNKNOWN"
        and kept[-1].tag in ("UNIT", "BUILDING", "TECH", "GOV")
        and len(tail) > 1
    )
