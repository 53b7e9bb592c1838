"""Finds the game's names in a text, by their stems."""

from collections.abc import Iterator, Mapping, Sequence, Set

from civreader.manual.terms import keywords


class Matcher:
    def __init__(self, names: Mapping[int, str]) -> None:
        """`names` is one of a `Vocabulary`'s tables, or a part of it."""
        self.stems = {number: tuple(keywords(name)) for number, name in names.items()}
        self.by_stem: dict[str, list[int]] = {}
        for number, own in self.stems.items():
            for stem in dict.fromkeys(own):
                self.by_stem.setdefault(stem, []).append(number)

    def among(self, stems: Set[str]) -> set[int]:
        """The names that have all their words there, in any order."""
        touched = {number for stem in stems for number in self.by_stem.get(stem, ())}
        return {number for number in touched if stems >= set(self.stems[number])}

    def phrases(self, stems: Sequence[str]) -> Iterator[tuple[int, int]]:
        """The place and number of each name that stands whole. Where two begin alike, the longer is meant."""
        place = 0
        while place < len(stems):
            lengths = {
                number: len(own)
                for number in self.by_stem.get(stems[place], ())
                if (own := self.stems[number]) == tuple(stems[place : place + len(own)])
            }
            longest = max(lengths.values(), default=1)
            yield from ((place, number) for number, length in lengths.items() if length == longest)
            place += longest
