"""A whole manual: which of its sentences advise, and what."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from civreader.directives.directive import Directive
from civreader.directives.language.grammar.sentence import SentenceReader, Understanding
from civreader.directives.language.lexicon import Lexicon
from civreader.directives.language.roles import verdicts
from civreader.directives.language.text.words import SORTS, VERBS, Puzzle, Word, Words, find, has
from civreader.manual import Sentence

MAX_GUESSES = 3
"""A sentence with more unknown words than this is not one with typing slips."""
_OF_THE_GAME = (
    *SORTS,
    *(
        "CITY",
        "KIND",
        "ARMY",
        "RATE",
        "GOLD",
        "OUTPUT",
        "JOB",
        "HUT",
        "ENEMY",
        "TECHNOLOGY",
        "GOVERNMENT",
        "WARS",
    ),
    *(
        "TREATY",
        "DEFENCE",
        "ATTACK",
        "DEFEND",
        "EXPLORE",
        "FOUND",
        "BUY",
        "SELL",
        "RESEARCH",
        "MAKE",
        "WAR",
        "PEACE",
    ),
)
_LISTED = re.compile(r"\s(?:-+|[\u2013\u2014])\s|:")


@dataclass(frozen=True)
class Reading:
    """Sentences go by their index in the manual."""

    found: list[tuple[Directive, int]]
    """In the manual's order, after any verdicts on secret units. One that is repeated comes again."""
    puzzling: list[int]
    """Those that seemed to advise, and gave no directive."""


def read(lexicon: Lexicon, sentences: Sequence[Sentence]) -> Reading:
    reader, found, puzzling = SentenceReader(lexicon), list[tuple[Directive, int]](), list[int]()
    section, title, heading = "", Words(), Words()
    for index, sentence in enumerate(sentences):
        if sentence.section != section:
            section, heading = sentence.section, []
            reader.mentioned = title = _names(lexicon.tagger.tag(section.rpartition(" > ")[2]))
        words = lexicon.tagger.tag(sentence.text)
        result = _item(reader, heading, sentence.text) or _understand(reader, sentence.text, words)
        found += [(directive, index) for directive in result.found]
        if result.puzzled and not result.found and has(words, *_OF_THE_GAME):
            puzzling.append(index)
        if sentence.text.endswith(":"):
            heading = _heading(words)
        reader.mentioned = _names(words) + title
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
    return [word for word in words if word.tag in (*SORTS, "KIND", "RATE", "HUT", "JOB")]


def _understand(reader: SentenceReader, text: str, words: Words) -> Understanding:
    if text.rstrip("\"')").endswith("?"):
        return Understanding()
    unknown = sum(word.tag == "UNKNOWN" for word in words)
    if unknown <= MAX_GUESSES:
        try:
            return Understanding(
                reader.wholly(reader.lexicon.tagger.tag(text, guess=True) if unknown else words)
            )
        except Puzzle:
            pass
    may_advise = (
        "[SHOULD MUST NEED GOOD BAD] | (^ | [COMMA STOP THEN BUT SO AND NOT FIRST NEXT ONLY STATE]) [VERB]"
    )
    return reader.partly(words) if find(may_advise, words) else Understanding()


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
