"""Players' questions about the classic ruleset, each with a pattern that a right answer matches."""

import csv
import re
from collections import defaultdict
from pathlib import Path
from typing import Any

from civreader.retrieval.base import Retriever
from civreader.retrieval.lexical import in_context

QUESTIONS = Path(__file__).with_name("questions.tsv")
"""Model-labelled. An unrelated question has no pattern, and is rightly answered by nothing."""
TOP = 3


def answer_rates(retriever: Retriever) -> list[dict[str, Any]]:
    """For each set and kind of question, how many have a right answer among the first `TOP`."""
    groups: dict[tuple[str, str], dict[str, bool]] = defaultdict(dict)
    with QUESTIONS.open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            found = [in_context(hit.sentence) for hit in retriever.search(row["question"], TOP)]
            right = any(re.search(row["answer"], text) for text in found) if row["answer"] else not found
            groups[row["set"], row["kind"]][row["id"]] = right
    return [
        {"set": name, "kind": kind, "questions": len(marks), "right": sum(marks.values())}
        | {"missed": [number for number, right in marks.items() if not right]}
        for (name, kind), marks in sorted(groups.items())
    ]
