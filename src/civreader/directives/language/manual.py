"""A whole manual: which of its sentences advise, and what."""

import contextlib
import functools
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from civreader.directives.directive import Directive
from civreader.directives.language.grammar.mood import is_question
from civreader.directives.language.grammar.prose import has_cue, may_recommend, recommends
from civreader.directives.language.grammar.sentence import SentenceReader, Understanding, has_deed
from civreader.directives.language.lexicon import Lexicon
from civreader.directives.language.roles import verdicts
from civreader.directives.language.text.spelling import is_english
from civreader.directives.language.text.words import SORTS, VERBS, Puzzle, Word, Words, find, has
from civreader.manual import Sentence

FEW = 20
TIPS = 1 / 8
"""A manual is a list of tips, and not prose, if it has `FEW` sentences or this share clearly advise."""
SHORT = 9
"""Words."""
_TABULAR = re.compile(r"\w+|[^:;]+: [^;]*; [^:;]+: .*")
"""A lone word, or a table's row."""
_FULL = re.compile(r"[.!?][\"')]*$")
_MAY_ADVISE = """[SHOULD NEED ENOUGH] | (^ | [WE EACH STATE] CITY?) MUST | MUST .* [FIRST GOOD]
    | BE [NOT A MORE]* [GOOD BAD] | [GOOD BAD] ([VERB TECHNOLOGY GOVERNMENT KIND to]* BE | STOP | $)
    | (^ | [COMMA STOP THEN BUT SO]) [NOT FIRST NEXT ONLY]* [VERB]
    | ^ [IF UNLESS UNTIL AFTER BEFORE STATE BOUND during from between in at NOT] .* [VERB]"""
_ASIDE = re.compile(r"(?<=\S) \((?!(?:if|unless|only|but|not|except|when)\b)[^()]*\)")
_WARNING = re.compile(
    r"\b(never|avoid|do not|don.?ts?|not to|mistakes?|pitfalls?|blunders?)\b", re.IGNORECASE
)
"""Under such a heading, a bare order may name the very thing not to do."""
_LISTED = re.compile(r"\s(?:-+|[\u2013\u2014])\s|:")


@dataclass(frozen=True)
class Reading:
    """Sentences go by their index in the manual."""

    found: list[tuple[Directive, int]]
    """In the manual's order, after any verdicts on secret units. One that is repeated comes again."""
    puzzling: list[int]
    """Those that seemed to advise, and gave no directive."""


def read(lexicon: Lexicon, sentences: Sequence[Sentence]) -> Reading:
    """The games of one process share a reading, unless the manual names their rivals."""
    text = " ".join(f"{sentence.section} {sentence.text}" for sentence in sentences).casefold()
    rivals = {one: one for one in lexicon.titles["RIVAL"] if any(part in text for part in _names_of(one))}
    reading = _read(replace(lexicon, titles={**lexicon.titles, "RIVAL": rivals}), tuple(sentences))
    return Reading(list(reading.found), list(reading.puzzling))


def _names_of(leader: str) -> list[str]:
    parts = leader.casefold().split()
    return [" ".join(parts), *(part for part in parts if len(part) > 3)]


@functools.lru_cache(maxsize=4)
def _read(lexicon: Lexicon, sentences: tuple[Sentence, ...]) -> Reading:
    found, puzzling, commands = _advice(lexicon, sentences, tips=False)
    if len(sentences) <= FEW or commands >= TIPS * len(sentences):
        found, puzzling, _ = _advice(lexicon, sentences, tips=True)
    elif lexicon.secret:
        # Of a secret unit, any verdict is advice.
        found += [
            one for one in _advice(lexicon, sentences, tips=True)[0] if one[0].subject in lexicon.secret
        ]
        found.sort(key=lambda one: one[1])
        puzzling = sorted(set(puzzling) - {index for _, index in found})
    judged = verdicts({unit: lexicon.needs["UNIT", unit] for unit in lexicon.secret}, sentences)
    understood = {index for _, index in judged}
    # The verdict on a secret unit has weighed every sentence about it, so none may gainsay it.
    secret = {*lexicon.secret, *(tech for unit in lexicon.secret for tech in lexicon.needs["UNIT", unit])}
    banned = {one.subject for one, _ in judged if not one.urged}
    banned |= {tech for unit in lexicon.secret if unit in banned for tech in lexicon.needs["UNIT", unit]}
    kept = [
        (one, index)
        for one, index in found
        if one.subject not in secret or one.urged != (one.subject in banned)
    ]
    return Reading(
        list(dict.fromkeys(judged + kept)), [index for index in puzzling if index not in understood]
    )


def _advice(
    lexicon: Lexicon, sentences: Sequence[Sentence], tips: bool
) -> tuple[list[tuple[Directive, int]], list[int], int]:
    """What is found, what puzzles, and how many sentences advise by themselves."""
    reader, found, puzzling = SentenceReader(lexicon), list[tuple[Directive, int]](), list[int]()
    section, before, heading, commands, warned = "", "", Words(), 0, False
    for index, sentence in enumerate(sentences):
        text = sentence.text
        if sentence.section != section:
            section, before, heading = sentence.section, "", []
            warned = bool(_WARNING.search(section.rpartition(" > ")[2]))
        result = _item(reader, heading, text)
        if result is None and (words := lexicon.tagger.tag(text) if tips else _if_cued(lexicon, text)):
            title = lexicon.tagger.tag(section.rpartition(" > ")[2])
            reader.mentioned = _antecedents(lexicon.tagger.tag(before)) + _names(title)
            if tips:
                result = _as_tip(reader, text, words)
            else:
                result = reader.partly(words, functools.partial(recommends, text, words))
            commands += bool(result.found)
        if warned and result and result.found and all(one.urged for one in result.found):
            result = Understanding(puzzled=True)
        if text.endswith(":") and len(text.split()) <= SHORT:
            warned = bool(_WARNING.search(text))
        found += [(directive, index) for directive in result.found] if result else []
        if text.endswith(":") and (heading := _heading(lexicon.tagger.tag(text))):
            continue
        if result and result.puzzled and not result.found:
            puzzling.append(index)
        before = text
    return found, puzzling, commands


def _names(words: Words) -> Words:
    """Titles first, since "it" after "the Phalanx is a good unit" is the Phalanx."""
    found = [word for word in words if word.tag in (*SORTS, "KIND", "RATE", "HUT", "JOB")]
    return sorted(found, key=lambda word: not word.titles)


def _antecedents(words: Words) -> Words:
    """What the next sentence's pronouns may stand for: anything in a short one, else only a lone subject."""
    found = _names(words)
    if len(words) <= SHORT:
        return found
    alone = found and sum(word.tag == found[0].tag and word.titles != found[0].titles for word in found) == 0
    return found[:1] if alone and found[0] in words[:3] else []


def _if_cued(lexicon: Lexicon, text: str) -> Words:
    """The words of a full sentence of prose that may advise. No slips are guessed at."""
    if not _FULL.search(text) or not has_cue(text) or _TABULAR.fullmatch(text):
        return []
    words = lexicon.tagger.tag(_ASIDE.sub("", text))
    return words if may_recommend(words) and has_deed(words) and not is_question(words) else []


def _as_tip(reader: SentenceReader, text: str, words: Words) -> Understanding:
    """Among tips, a fragment or a verdict is advice too, and a word may be a slip."""
    if _TABULAR.fullmatch(text) or is_question(words):
        return Understanding()
    may_advise = find(_MAY_ADVISE, words)
    unknown = [word.text for word in words if word.tag == "UNKNOWN"]
    # "Math" is a tech after "research", and not after "do".
    slips = [word for word in unknown if reader.lexicon.tagger.may_guess(word)]
    if all(map(is_english, slips)) and not has(words, "MAKE BUY SELL RESEARCH FIRST THEN NOT AVOID"):
        slips = []
    # A reason need not be understood.
    is_clear = len(unknown) == len(slips) or (may_advise and find("BECAUSE | SO | COMMA PRONOUN | to", words))
    if is_clear and (may_advise or len(words) <= SHORT or slips):
        with contextlib.suppress(Puzzle):
            return Understanding(
                reader.wholly(reader.lexicon.tagger.tag(text, guess=True) if slips else words)
            )
    if not may_advise or not has_deed(words):
        return Understanding()
    return reader.partly(reader.lexicon.tagger.tag(_ASIDE.sub("", text)) if "(" in text else words)


def _heading(words: Words) -> Words:
    """The verb of "You should research the following:", which the items of the list then take."""
    found = find("(?: ^ | [SHOULD MUST]) (NOT? [VERB]) [FOLLOWING PRONOUN]", words)
    return [] if found is None else words[found.start(1) : found.end(1)]


def _item(reader: SentenceReader, heading: Words, text: str) -> Understanding | None:
    """A list's item is names alone, perhaps with a gloss after a dash."""
    if not heading:
        return None
    words = reader.lexicon.tagger.tag(_LISTED.split(text)[0])
    if not has(words, *SORTS) or has(words, *VERBS, "BE", "CAN"):
        return None
    while unknown := find("THEN [UNKNOWN]+ $", words):
        words = words[: unknown.start()]
    try:
        return Understanding(reader.wholly([Word("SHOULD"), *heading, *words]))
    except Puzzle:
        return None
