"""The unit that is read, retrieved and judged."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence, list item or table row of a manual."""

    id: int
    """Counted from 1. In a file with a sentence a line it is the line number, so it may skip."""
    text: str
    section: str = ""
    """The headings above the sentence, outermost first, joined by " > "."""
    page: int | None = None
    """Where the sentence starts, counted from 1, if the manual has pages."""


def digest(sentences: Iterable[Sentence]) -> str:
    """A hash of the sentences' order, sections and text."""
    hashed = hashlib.sha256()
    for sentence in sentences:
        hashed.update(f"{sentence.section}\0{sentence.text}\0".encode())
    return hashed.hexdigest()[:24]
