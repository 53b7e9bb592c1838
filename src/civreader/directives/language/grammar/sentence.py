"""Reads one sentence into directives, wholly or as far as is safe."""

import itertools
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from civreader.directives.directive import Deed, Directive, Kind
from civreader.directives.language.grammar.clauses import CONDITIONS, Clause, clauses, is_against
from civreader.directives.language.grammar.conditions import with_conditions
from civreader.directives.language.grammar.meaning import OBJECTS, meaning, objects
from civreader.directives.language.grammar.mood import Mood, mood_of
from civreader.directives.language.grammar.reasons import without_reasons
from civreader.directives.language.grammar.rephrasing import rephrased
from civreader.directives.language.lexicon import Lexicon
from civreader.directives.language.text.words import Puzzle, Words, find, has, quoted, starts

MAX_WORDS = 150
_NOUNS = " ".join((*OBJECTS, "CITY TREATY LAND"))
_STEPS = ("THEN", "BEFORE", "AFTER", "BOUND")
_PREPOSITIONS = "in on at for with without against during as from"
_VAGUE = (None, "units", "buildings")
_ADVERB = re.compile(r"(?!rare|hard|scarce|bare|unlike|sparing|automatic)\w{4,}ly")


@dataclass
class Understanding:
    found: list[Directive] = field(default_factory=list)
    puzzled: bool = False
    """Some clause seemed to advise, and was not understood."""


class SentenceReader:
    """What is `ordered` is a player's instruction, and otherwise it is a manual's advice."""

    def __init__(self, lexicon: Lexicon, ordered: bool = False) -> None:
        self.lexicon, self.ordered = lexicon, ordered
        self.mentioned = Words()
        """What pronouns may refer to outside the sentence, the likeliest first."""

    def wholly(self, words: Words) -> list[Directive]:
        """Raises `Puzzle` unless every word is accounted for."""
        found, mentioned = list[Directive](), self.mentioned
        cut = list(self._clauses(words))
        moods = [mood_of(clause.words, clause.setting, self.ordered) for clause in cut]
        # In a manual, names alone are advice only as steps, and an arrow there may mean "allows".
        stepping = any(clause.link in _STEPS for clause in cut) and not any(
            word.text == "→" for word in words
        )
        named = self.ordered or Mood.FRAGMENT in moods or stepping
        for at, (clause, mood) in enumerate(zip(cut, moods, strict=True)):
            if not _is_preamble(clause, mood, cut[at + 1 :], cut[:at]):
                if unknown := [word for word in clause.words if word.tag == "UNKNOWN"]:
                    raise Puzzle(
                        f"{quoted(unknown[:1])} is neither a word it knows nor a name in this ruleset"
                    )
                if clause.doubt:
                    raise Puzzle(clause.doubt)
                if mood == Mood.DESCRIPTION or (mood == Mood.NAME and not named):
                    raise Puzzle("it describes, and does not say what to do")
                found += meaning(self.lexicon, clause, mood, mentioned, self.ordered)
            mentioned = objects(clause.words) + mentioned
        if not found:
            raise Puzzle("it names nothing to do")
        return _tidy(self._mustered(found) if has(words, "THEN BEFORE") else found)

    def _mustered(self, found: list[Directive]) -> list[Directive]:
        """In "build five soldiers, then attack", the attack waits for them."""
        for at, (one, later) in enumerate(itertools.pairwise(found)):
            is_army = one.subject in (
                Kind.SOLDIERS,
                Kind.ATTACKERS,
            ) or Kind.SOLDIERS in self.lexicon.kinds.get(one.subject or "", ())
            is_built = one.deed == Deed.BUILD and one.urged and not one.each_city
            if is_army and is_built and later.deed == Deed.ATTACK and later.urged and not later.amount:
                found[at + 1] = replace(later, amount=one.amount)
        return found

    def partly(self, words: Words, recommends: Callable[[Clause, Mood], bool] | None = None) -> Understanding:
        """The advice of the clauses that pass `recommends` and are understood, their reasons aside."""
        result, mentioned = Understanding(), self.mentioned
        try:
            cut = list(self._clauses(words))
        except Puzzle:
            return result
        advising = whole = False
        if starts("BEFORE", words):
            return Understanding(puzzled=has(words, "SHOULD"))
        _doubt_the_restricted(cut)
        for at, clause in enumerate(cut):
            mentioned = [] if clause.doubt else mentioned
            clause.words = _without_preface(clause.words)
            mood = mood_of(clause.words, clause.setting, ordered=False)
            # A bare verb after "and" goes on as the clause before did. A bare noun needs that one whole.
            goes_on = at and clause.link in ("AND", "OR", "BUT", "COMMA", "THEN") and not cut[at - 1].is_aside
            goes_on = goes_on and not starts("[WE EACH] | .* BE", clause.words)
            goes_on = goes_on and not (starts("SHOULD", clause.words) and clause.words[0].text != "want to")
            is_subject = mood == Mood.JUDGMENT and starts(f"[{_NOUNS}] [BE NOT A GOOD BAD]+ $", clause.words)
            may = (whole or is_subject) if clause.borrowed else (advising or not goes_on or _is_fresh(clause))
            is_rule = any(word.text in ("have to", "has to", "needs to") for word in clause.words)
            # "Max tax or science is 60%" only begins as an order does.
            listed = itertools.takewhile(lambda later: later.link == "OR", cut[at + 1 :])
            is_rule = is_rule or any(
                starts(f"[{_NOUNS}] .* [BE CAN]", later.said) for later in listed if mood == Mood.ORDER
            )
            advising = mood in (Mood.ORDER, Mood.JUDGMENT) and bool(may) and not is_rule
            found, whole = list[Directive](), False
            advising = advising and (recommends is None or recommends(clause, mood))
            if advising and (not clause.doubt or (clause.in_due_course and not is_against(clause.words))):
                found, whole = self._shortened(clause, mood, mentioned)
            result.found += [one for one in found if one.deed != Deed.BUILD or one.subject not in _VAGUE]
            result.puzzled |= advising and not found and not clause.borrowed and has_deed(clause.words)
            mentioned = objects(clause.words) + mentioned
        result.found = _tidy(result.found)
        return result

    def _clauses(self, words: Words) -> Iterator[Clause]:
        if len(words) > MAX_WORDS:
            raise Puzzle("it is too long: give one instruction at a time")
        words = without_reasons(with_conditions(self.lexicon, rephrased(words)))
        # "If at war, build Walls; otherwise Libraries" is one thought.
        while found := find("STOP [ELSE THEN]", words):
            words = words[: found.start()] + words[found.start() + 1 :]
        for is_stop, part in itertools.groupby(words, lambda word: word.tag == "STOP"):
            kept = list(part)
            if not is_stop and any(word.tag != "REASON" for word in kept):
                yield from clauses(kept)

    def _shortened(self, clause: Clause, mood: Mood, mentioned: Words) -> tuple[list[Directive], bool]:
        """Its directives, less a tail that gives their purpose; and whether it had no such tail."""
        words = clause.words
        for end in range(len(words), 0, -1):
            kept, tail = words[:end], words[end:]
            if has(kept, "UNKNOWN") or (tail and not _is_purpose(kept, tail, mood)):
                continue
            try:
                made = meaning(self.lexicon, replace(clause, words=kept), mood, mentioned, ordered=False)
            except Puzzle:
                continue
            if not tail or all(_stands_alone(one, kept, tail) for one in made):
                return made, not tail
        return [], False


def _tidy(found: list[Directive]) -> list[Directive]:
    """Each once, and without the revolution of "revolt, and choose a government"."""
    chosen = {replace(one, subject=None) for one in found if one.deed == Deed.GOVERNMENT and one.subject}
    return [one for one in dict.fromkeys(found) if not (one.urged and one in chosen)]


def _is_preamble(clause: Clause, mood: Mood, later: list[Clause], earlier: list[Clause]) -> bool:
    """Whether it only leads up to an order: a fact before "so", a topic, or "anything" before "but"."""
    if has(clause.words, "THING") and has(clause.words, "MAKE RESEARCH") and earlier[-1:]:
        return earlier[-1].link == "EXCEPT"
    if later and mood in (Mood.DESCRIPTION, Mood.NAME) and _is_remark(clause, later[0]):
        return True
    if not later or has(clause.words + clause.setting, *CONDITIONS) or clause.doubt:
        return False
    if mood == Mood.NAME:
        return len(clause.words) == 1 and bool(starts("NOT? [GET AVOID] PRONOUN? $", later[0].words))
    return mood == Mood.DESCRIPTION and later[0].link == "SO"


def _is_remark(clause: Clause, later: Clause) -> bool:
    """Whether it states the grounds for the order that follows: "Caesar looks weak. Attack him."."""
    words = clause.words
    stated = starts(f"[{_NOUNS} WE ENEMY CITY]+ (BE | HAVE | [VERB UNKNOWN] .)", words)
    if (
        not stated
        or clause.doubt
        or clause.setting
        or has(words, "SHOULD MUST NEED ENOUGH ONLY NUMBER COUNT")
    ):
        return False
    if later.link == "SO":
        return True
    if later.link not in ("", "COMMA") or later.borrowed:
        return False
    if has(words, *CONDITIONS):
        return bool(starts("WE BE WHEN $", words))
    # What it says of a thing may be a wish in unknown words, unless the order is about that same thing.
    refers = has(later.words, "PRONOUN") or any(word.text == "him" for word in later.words)
    return refers or words[0].tag in ("ENEMY", "RIVAL")


def _doubt_the_restricted(cut: list[Clause]) -> None:
    """Words that are not understood may say where advice holds: "On an island, ...", "..., but only if"."""
    for at, clause in enumerate(cut):
        opening = clause.said[:1]
        if (
            not at
            and has(opening, _PREPOSITIONS, "SHOULD")
            and has(clause.said, "UNKNOWN LAND ENEMY TERRAIN")
        ):
            is_setting = opening[0].text == "should" or (opening[0].tag != "SHOULD" and clause.is_aside)
            restricted = cut[1:] if is_setting else []
        elif has(clause.said, "UNKNOWN") and (clause.link == "EXCEPT" or has(opening, "ONLY")):
            restricted = cut[:at]
        else:
            restricted = []
        for other in restricted:
            other.doubt, other.in_due_course = f"{quoted(clause.said)} may restrict it", False


def _without_preface(words: Words) -> Words:
    """Less adverbs, and what comes before "you should"."""
    lead = find("WE [SHOULD MUST] | PRONOUN (CAN? BE) A? [GOOD BAD] to", words)
    if (
        lead
        and words[lead.start()].text in ("you", "we", "it")
        and not has(words[: lead.start()], "NOT CAN BE", _PREPOSITIONS, *CONDITIONS)
    ):
        words = words[lead.start() :]
    return [word for word in words if not (word.tag == "UNKNOWN" and _ADVERB.fullmatch(word.text))] or words


def _is_fresh(clause: Clause) -> bool:
    """Whether it can only be an order, whatever came before."""
    order = starts(f"NOT? [MAKE RESEARCH SET KEEP AVOID] .* [{_NOUNS}]", clause.words)
    return clause.link in ("COMMA", "BUT", "THEN") and bool(order)


def has_deed(words: Words) -> bool:
    """Whether it is about something that a player can be told to do."""
    things = has(words, *OBJECTS, "CITY GOLD ENEMY TECHNOLOGY GOVERNMENT WARS TREATY DEFENCE SITE TERRAIN")
    return things or has(
        words, "ATTACK DEFEND FOUND BUY SELL RESEARCH MAKE WAR PEACE EXPLORE IMPROVE UPGRADE REVOLT"
    )


def _is_purpose(kept: Words, tail: Words, mood: Mood) -> bool:
    """Whether the end of a clause can go unread: it does not deny, restrict or merely state the rest."""
    if has(tail, "NOT AVOID BAD ONLY without FAR LESS WHEN COUNT LATER") or is_against(kept):
        return False
    if not find(f"[VERB {_NOUNS} SITE SEA SHARE MORE GOOD WHICH PRONOUN ENEMY REASON] $", kept):
        return False
    if find("^ in .* CITY | ^ .? .? .? [BE CAN SHOULD MUST]", tail):
        return False
    if mood == Mood.JUDGMENT and not has(kept, "to"):
        return tail[0].tag == "REASON"
    if has(tail, "NUMBER SHARE TURN WHICH"):
        return False
    return bool(starts("REASON | to [VERB AIM UNKNOWN] . | for (?! [EACH WE]) | as [A PRONOUN WE]", tail))


def _stands_alone(directive: Directive, kept: Words, tail: Words) -> bool:
    """Whether it is still true without the tail."""
    if directive.deed == Deed.FOUND and has(tail, "SITE TERRAIN SEA"):
        return False
    if directive.deed == Deed.RATES and not has(kept, "SHARE RAISE MORE"):
        return False
    if directive.deed in (Deed.BUILD, Deed.IMPROVE) and not has(kept, "MAKE IMPROVE GET NEED GOOD HAVE"):
        return False
    vague = directive.subject in _VAGUE
    return directive.urged and (not vague or has(kept, "CITY LAND ENEMY TREATY"))
