"""The other things that players call a title: its plural, a part of it, a clipping, its initials."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Set

from civreader.directives.language.text.words import TABLE, Phrase, listed, phrases, plural, tokens

Senses = dict[str, str]
"""A title for each sort."""
DETERMINERS = frozenset(word for (word,) in listed(TABLE["words"]["DETERMINER"]))
SHORTEST_CLIPPING = 3


def spelt(title: str) -> Phrase:
    return tuple(word for word in tokens(title) if word not in DETERMINERS and word not in ",.")


def _numbers(phrase: Phrase) -> Iterator[Phrase]:
    """Itself, in the singular and in the plural."""
    *first, last = phrase
    singular = re.sub(r"men$", "man", re.sub(r"(?<!s)s$", "", re.sub(r"ies$", "y", last)))
    for word in (last, singular or last, plural(last), f"{last}s", re.sub(r"man$", "men", last)):
        yield *first, word


def _plain(phrase: Phrase) -> Iterator[Phrase]:
    """With everyday words, run together, or without a word that says little: "Walls", "Bronze"."""
    for everyday, word in TABLE["synonyms"].items():
        if word in phrase:
            yield tuple(everyday if one == word else one for one in phrase)
    if len(phrase) > 1:
        yield ("".join(phrase),)
        if phrase[0] == "city":
            yield phrase[1:]
        if phrase[-1].endswith("ing") and phrase[:-1] not in phrases():
            yield phrase[:-1]


def _parts(phrase: Phrase) -> Iterator[Phrase]:
    for first in range(len(phrase)):
        for end in range(first + 1, len(phrase) + 1):
            if len("".join(phrase[first:end])) >= SHORTEST_CLIPPING:
                yield phrase[first:end]
    if len(phrase) > 1:
        yield ("".join(word[0] for word in phrase),)
        yield from ((*phrase[:-1], *clipped) for clipped in _clippings(phrase[-1:]))
        yield from ((*clipped, *phrase[1:]) for clipped in _clippings(phrase[:1]))
    elif len(phrase[0]) > 2 * SHORTEST_CLIPPING:
        yield from ((phrase[0][:at], phrase[0][at:]) for at in range(SHORTEST_CLIPPING, len(phrase[0]) - 2))


def _clippings(phrase: Phrase) -> Iterator[Phrase]:
    """Of one word: "cat", "arty", and "rax" for its last syllable."""
    if len(phrase) == 1:
        (word,) = phrase
        for end in range(SHORTEST_CLIPPING, len(word)):
            if word[end - 1 : end + 1] not in ("th", "ch", "sh", "ph"):
                yield (word[:end],)
        yield (f"{word[:SHORTEST_CLIPPING]}y",)
        if ending := re.search(r"(.[aeiou])cks$", word):
            yield (f"{ending[1]}x",)


def aliases(titles: Mapping[str, Mapping[str, str]], wonders: Set[str], guess: bool) -> dict[Phrase, Senses]:
    """Those that are sure, or else those that are guesses. One that could be two things of a sort is neither.

    A wonder yields to an ordinary building, as the Great Wall does to City Walls.
    """

    def derived(forms: Callable[[Phrase], Iterable[Phrase]], inflect: bool = True) -> dict[Phrase, Senses]:
        meant = defaultdict[tuple[Phrase, str], set[str]](set)
        for sort, named in titles.items():
            for title, name in named.items():
                for phrase in filter(None, {spelt(title), spelt(name)}):
                    for form in forms(phrase):
                        for alias in _numbers(form) if inflect else [form]:
                            meant[alias, sort].add(title)
        found = defaultdict[Phrase, Senses](dict)
        for (alias, sort), candidates in meant.items():
            if len(candidates := candidates - wonders or candidates) == 1:
                found[alias][sort] = min(candidates)
        return found

    if not guess:
        sure = derived(_plain) | derived(lambda phrase: [phrase])
        for phrase, senses in derived(lambda phrase: [phrase], inflect=False).items():
            sure[phrase] = sure.get(phrase, {}) | senses
        return sure
    guesses = derived(_parts)
    for phrase, senses in derived(_clippings).items():
        guesses[phrase] = senses | guesses.get(phrase, {})
    return {phrase: senses for phrase, senses in guesses.items() if phrase not in phrases()}
