"""Typing slips: the one known word that an unknown word is close to."""

from collections import defaultdict
from collections.abc import Iterable

from civreader.directives.language.roles import classifier
from civreader.manual import stems

SHORTEST = 4
TWO_SLIPS_FROM = 8
"""Letters. A shorter word may have one slip."""


def is_english(word: str) -> bool:
    """Whether it is a common word, and so no slip: dragons are not Dragoons."""
    return stems([word])[0] in classifier().stems


def distance(one: str, other: str) -> int:
    """The fewest letters to add, drop, change or swap with a neighbour."""
    before, above = list[int](), list(range(len(other) + 1))
    for row, letter in enumerate(one, 1):
        here = [row]
        for column, wanted in enumerate(other, 1):
            cost = min(above[column] + 1, here[-1] + 1, above[column - 1] + (letter != wanted))
            if row > 1 and column > 1 and (letter, one[row - 2]) == (other[column - 2], wanted):
                cost = min(cost, before[column - 2] + 1)
            here.append(cost)
        before, above = above, here
    return above[-1]


class Speller:
    def __init__(self, known: Iterable[str]) -> None:
        self._by_initial = defaultdict[str, list[str]](list)
        for word in sorted(known):
            self._by_initial[word[0]].append(word)

    def nearest(self, word: str) -> list[str]:
        """The known words that it is fewest slips from, if those are few.

        A changed letter makes another word of a short one ("tanks", "wells"), so it counts only in a long
        one, and never at the start.
        """
        if len(word) < SHORTEST:
            return []
        allowed, letters = 1 + (len(word) >= TWO_SLIPS_FROM), set(word)
        found = {
            known: distance(word, known)
            for known in self._by_initial[word[0]]
            if abs(len(known) - len(word)) <= allowed
            and len(letters.symmetric_difference(known)) <= 2 * allowed
            and (len(word) > SHORTEST + 1 or len(known) > len(word) or set(known) == letters)
        }
        least = min([allowed, *found.values()])
        return [known for known, slips in found.items() if slips == least]
