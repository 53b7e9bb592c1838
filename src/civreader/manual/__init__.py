"""Manuals as numbered sentences, and sentences as words."""

from civreader.manual.reading import read_manual
from civreader.manual.sentence import Sentence
from civreader.manual.terms import STOP_WORDS, stems, words

__all__ = ["STOP_WORDS", "Sentence", "read_manual", "stems", "words"]
