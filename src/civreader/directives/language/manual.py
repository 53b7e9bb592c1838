"""A whole manual: which of its sentences advise, and what."""

import contextlib
import functools
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from civreader.directives.directive import Directive
from civreader.directives.language.grammar.sentence import SentenceReader, Understanding, has_deed
from civreader.directives.language.lexicon import Lexicon
from civreader.directives.language.roles import verdicts
from civreader.directives.language.text.spelling import is_english
from civreader.directives.language.text.words import SORTS, VERBS, Puzzle, Word, Words, find, has
from civreader.manual import Sentence

SHORT = 9
"""Words."""
_TABULAR = re.compile(r"\w+|[^:;]+: [^;]*; [^:;]+: .*")
"""A lone word, or a table's row."""
_REQUESTS = ("can you ", "could you ", "how about ", "why not ")
_MAY_ADVISE = """[SHOULD NEED ENOUGH] | (^ | [WE EACH STATE] CITY?) MUST | MUST .* [FIRST GOOD]
    | BE [NOT A MORE]* [GOOD BAD] | [GOOD BAD] ([VERB TECHNOLOGY GOVERNMENT KIND to]* BE | STOP | $)
    | (^ | [COMMA STOP THEN BUT SO]) [NOT FIRST NEXT ONLY]* [VERB]
    | ^ [IF UNLESS UNTIL AFTER BEFORE STATE BOUND during from between in at NOT] .* [VERB]"""
_ASIDE = re.compile(r"(?<=\S) \([^()]*\)")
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
    reader, found, puzzling = SentenceReader(lexicon), list[tuple[Directive, int]](), list[int]()
    section, title, heading = "", Words(), Words()
    for index, sentence in enumerate(sentences):
        if sentence.section != section:
            section, heading = sentence.section, []
            reader.mentioned = title = _names(lexicon.tagger.tag(section.rpartition(" > ")[2]))
        words = lexicon.tagger.tag(sentence.text)
        result = _item(reader, heading, sentence.text) or _understand(reader, sentence.text, words)
        found += [(directive, index) for directive in result.found]
        if sentence.text.endswith(":") and (heading := _heading(words)):
            continue
        if result.puzzled and not result.found:
            puzzling.append(index)
        reader.mentioned = _antecedents(words) + title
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


def _understand(reader: SentenceReader, text: str, words: Words) -> Understanding:
    if _TABULAR.fullmatch(text):
        return Understanding()
    may_advise = find(_MAY_ADVISE, words)
    if text.rstrip("\"')").endswith("?") and not text.lower().startswith(_REQUESTS):
        return Understanding()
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
