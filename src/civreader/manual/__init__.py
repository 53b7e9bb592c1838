"""Manuals as numbered sentences, and sentences as words. Only the names in `__all__` are public."""

from civreader.manual.reading import read_manual
from civreader.manual.sentence import Sentence
from civreader.manual.terms import STOP_WORDS as STOP_WORDS
from civreader.manual.terms import stems as stems
from civreader.manual.terms import words as words

__all__ = ["Sentence", "read_manual"]
