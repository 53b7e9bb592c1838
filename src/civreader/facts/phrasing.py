"""How players ask about Freeciv. A language model wrote the synonyms and the questions."""

import re
from pathlib import Path

from civreader.facts.attributes import ATTRIBUTES
from civreader.facts.synonyms import SYNONYMS
from civreader.retrieval.answering import Phrasing


def phrasing() -> Phrasing:
    """That of the default manual, for any ruleset."""
    _, *rows = Path(__file__).with_name("help_questions.tsv").read_text(encoding="utf-8").splitlines()
    return Phrasing(
        SYNONYMS,
        {pattern: _questions(asked) for pattern, asked in ATTRIBUTES.items()},
        {words: _questions(asked) for words, asked in (row.split("\t") for row in rows)},
    )


def _questions(text: str) -> list[str]:
    return [" ".join(question.split()) for question in re.findall(r"[^.?]+[.?]", text)]
