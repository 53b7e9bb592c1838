"""A player's instructions, which are wholly understood or refused."""

import contextlib
import difflib
import itertools
from collections.abc import Iterable, Iterator

from civreader.directives.directive import Deed, Directive
from civreader.directives.language.checks import check, exclude, forbids, restricts, spare_rates, total_rates
from civreader.directives.language.grammar.mood import is_question
from civreader.directives.language.grammar.sentence import MAX_WORDS, SentenceReader
from civreader.directives.language.lexicon import Lexicon
from civreader.directives.language.saying import say
from civreader.directives.language.text.words import Puzzle, Words, has, starts
from civreader.errors import InputError

SUGGESTIONS = 3
_DEEDS = {
    "UNIT": Deed.BUILD,
    "BUILDING": Deed.BUILD,
    "GOV": Deed.GOVERNMENT,
    "TECH": Deed.RESEARCH,
    "RIVAL": Deed.WAR,
}
_EXAMPLES = {
    "Build 2 defenders in each city.": ("MAKE", "KIND", "ARMY"),
    "Found up to 6 cities.": ("FOUND", "PLACE", "CITY", "SITE"),
    "Set the science rate to at least 60%.": ("RATE", "RESEARCH", "SHARE"),
    "Buy defenders when we have at least 100 gold.": ("BUY", "GOLD"),
    "Have citizens favour food.": ("OUTPUT", "WORK"),
    "Make peace with everyone.": ("PEACE", "TREATY", "WAR", "WARS"),
    "Build roads.": ("JOB", "IMPROVE"),
    "Keep 2 soldiers in each city.": ("DEFEND", "DEFENCE"),
    "Attack cities with an army of 4.": ("ATTACK", "OFFENCE", "ENEMY"),
    "Explore the sea.": ("EXPLORE", "HUT", "SEA"),
}
"""Each with the tags that bring it to mind."""


def instructions(lexicon: Lexicon, texts: Iterable[str]) -> list[tuple[Directive, str]]:
    """Each directive with its instruction, in the order given, but with an exception ahead of its rule.

    Raises `InputError` for one that is not wholly understood, cannot be obeyed or contradicts another.
    """
    found = dict[Directive, str]()
    for text in texts:
        for directive in _understood(lexicon, text):
            found.setdefault(directive, text)
    for (one, text), (other, other_text) in itertools.permutations(found.items(), 2):
        # Within one instruction, two governments are steps, and "no wonders but this one" is an exception.
        apart = text != other_text
        banned = forbids(lexicon, one, other) and (apart or one.subject == other.subject)
        if banned or (exclude(one, other) and (apart or one.deed not in (Deed.GOVERNMENT, Deed.WORK))):
            which = (
                f"the instructions {text!r} and {other_text!r} contradict each other"
                if apart
                else f"the instruction {text!r} contradicts itself"
            )
            raise InputError(
                f'{which}: "{say(one)}" rules out "{say(other)}" '
                'Drop one, or give it a condition such as "before turn 50".'
            )
    if (total := total_rates(list(found))) > 100:
        raise InputError(f"the instructions contradict each other: their rates add up to {total}%")
    if spare := spare_rates(list(found)):
        raise InputError(f"the instructions contradict each other: their rates add up to {100 - spare}%")
    ordered = list[Directive]()
    for directive in found:
        rules = (at for at, earlier in enumerate(ordered) if restricts(lexicon, directive, earlier))
        ordered.insert(next(rules, len(ordered)), directive)
    return [(directive, found[directive]) for directive in ordered]


def _understood(lexicon: Lexicon, text: str) -> list[Directive]:
    words = lexicon.tagger.tag(text, guess=True)
    try:
        if is_question(words):
            raise Puzzle("it is a question")
        return SentenceReader(lexicon, ordered=True).wholly(words)
    except Puzzle as puzzle:
        nearest = itertools.islice(dict.fromkeys(_nearest(lexicon, words[:MAX_WORDS])), SUGGESTIONS)
        shown = text if len(text) <= 200 else f"{text[:200]}..."
        raise InputError(
            f"the instruction {shown!r} is not understood: {puzzle}. It would understand: "
            + " ".join(f'"{sentence}"' for sentence in nearest)
        ) from None


def _nearest(lexicon: Lexicon, words: Words) -> Iterator[str]:
    """What is left without the unknown words, then the names that it has or is close to, then examples."""
    with contextlib.suppress(Puzzle):
        known = [word for word in words if word.tag != "UNKNOWN"]
        yield from map(say, SentenceReader(lexicon, ordered=True).wholly(known))
    yield from map(say, SentenceReader(lexicon).partly(words).found)
    titles = {title.lower(): (sort, title) for sort in _DEEDS for title in lexicon.titles[sort]}
    # An unknown verb may be for a thing or against it.
    senses = (True, False) if starts("UNKNOWN", words) else (not starts("[NOT AVOID]", words),)
    # A name's usual deed would be the opposite of selling it.
    for word in [] if has(words, "SELL") else words:
        close = difflib.get_close_matches(word.text, titles, 2) if word.tag == "UNKNOWN" else []
        for sort, title in [*word.titles.items(), *map(titles.__getitem__, close)]:
            with contextlib.suppress(Puzzle):
                if sort in _DEEDS:
                    for urged in senses:
                        yield say(check(lexicon, Directive(_DEEDS[sort], title, urged)))
    tags = {word.tag for word in words}
    yield from sorted(_EXAMPLES, key=lambda example: tags.isdisjoint(_EXAMPLES[example]))
