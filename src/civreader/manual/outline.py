"""Headings and paragraphs in, numbered sentences out. Every file format is read into an `Outline`."""

import bisect
import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from civreader.errors import InputError
from civreader.manual.decoding import clean
from civreader.manual.sentence import Sentence
from civreader.manual.terms import OTHER_STOPS, WORD

MAX_SENTENCES = 1_000_000

LONGEST_TITLE = 200
_LIKELY_END = re.compile(r"[.!?]\s+[A-Z]")
# The splitter's model takes some whole words, "civilization" among them, for abbreviations.
# Nor does it know the full stops of Chinese, Japanese, Indic scripts, Arabic and Urdu.
_SURE_END = re.compile(
    r"(?<=[a-z]{4}\.)(?<!approx\.)(?<!incl\.)(?<!excl\.)(?<!resp\.) (?=[A-Z][a-z])"
    rf"|(?<=[{OTHER_STOPS}])(?=\s*[\w\u300c\u201c])|(?<=[\u3040-\u9fff][!?])(?=[\u3040-\u9fff])"
)


def check_length(source: Path, sentences: int) -> None:
    """Refuse a manual of more than `MAX_SENTENCES`."""
    if sentences > MAX_SENTENCES:
        raise InputError(f"{source}: longer than the limit of {MAX_SENTENCES:,} sentences")


def check_ends(source: Path, text: str) -> None:
    """Refuse at once a text that has too many sentences by their look. Splitting it would take a minute."""
    check_length(source, sum(1 for _ in itertools.islice(_LIKELY_END.finditer(text), MAX_SENTENCES + 1)))


def split(paragraph: str) -> list[str]:
    """The sentences of a clean paragraph. Abbreviations such as "Mech. Inf." end none."""
    import nupunkt

    return [part.strip() for found in nupunkt.sent_tokenize(paragraph) for part in _SURE_END.split(found)]


@dataclass
class _Heading:
    level: int
    title: str
    page: int | None
    used: bool = False


class Outline:
    """A manual being read from top to bottom.

    A heading becomes part of the section of the sentences under it. One with nothing under it becomes a
    sentence itself, so that no words are lost.
    """

    def __init__(self, source: Path) -> None:
        """`source` is named in a refusal."""
        self.source = source
        self._sentences: list[Sentence] = []
        self._headings: list[_Heading] = []

    def heading(self, level: int, title: str, page: int | None = None) -> None:
        """Start a section. It ends at the next heading whose level is no higher."""
        if len(title := clean(title)) > LONGEST_TITLE:
            self.paged_paragraph([(title, page)])
        elif WORD.search(title):
            self.close(level)
            self._headings.append(_Heading(level, title, page))

    def close(self, level: int = 0) -> None:
        """End the open sections of `level` and deeper."""
        while self._headings and self._headings[-1].level >= level:
            heading = self._headings.pop()
            if not heading.used:
                self.sentence(heading.title, heading.page)

    def paragraph(self, text: str) -> None:
        """Add running text."""
        self.paged_paragraph([(text, None)])

    def paged_paragraph(self, parts: Sequence[tuple[str, int | None]]) -> None:
        """Add running text, given as its part on each page."""
        texts = [clean(text) for text, _ in parts]
        ends = list(itertools.accumulate(len(text) + 1 for text in texts))
        whole, start = " ".join(texts), 0
        for text in split(whole):
            start = max(start, whole.find(text, start))
            self.sentence(text, parts[bisect.bisect_right(ends, start)][1])
            start += len(text)

    def sentence(self, text: str, page: int | None = None) -> None:
        """Add one clean sentence, unless it has no words."""
        if WORD.search(text):
            check_length(self.source, len(self._sentences) + 1)
            for heading in self._headings:
                heading.used = True
            section = " > ".join(heading.title for heading in self._headings)
            self._sentences.append(Sentence(len(self._sentences) + 1, text, section, page))

    def finish(self) -> list[Sentence]:
        """All the sentences, numbered from 1."""
        self.close()
        return self._sentences
