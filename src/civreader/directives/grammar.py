"""Finds the advice in an English sentence: what it urges or warns against, and on what condition.

This knows the language and nothing of the game.
"""

import re
from collections.abc import Iterator, Set
from dataclasses import dataclass

from civreader.manual import stems, words

NEGATIONS = {
    "not",
    "never",
    "no",
    "avoid",
    "stop",
    "forget",
    "waste",
    "wasteful",
    "useless",
    "bad",
    "mistake",
    "poor",
}
URGINGS = {"should", "ought", "want", "always", "try", "best", "better", "worth", "wise", "idea", "important"}
OPENERS = {
    "always",
    "also",
    "and",
    "do",
    "first",
    "just",
    "next",
    "now",
    "please",
    "then",
    "directive",
    "only",
}
"""Words that may come before an imperative."""
IMPERATIVES = {
    "be",
    "get",
    "go",
    "keep",
    "make",
    "open",
    "prefer",
    "put",
    "send",
    "set",
    "start",
    "use",
    "begin",
}

CONDITION = re.compile(r"\b(?:if|when|whenever|once|while|as soon as)\b([^,]*),?")
UNCHECKABLE = re.compile(r"\b(?:unless|until|after|before|except)\b")
REASON = re.compile(r"\b(?:because|since|so|in order to|which|as this|as it|(?<!rather )than)\b.*")
RIVAL = re.compile(r"\b(?:instead of|rather than)\b|, not\b")


@dataclass(frozen=True)
class Advice:
    urged: bool
    """Else it warns against."""
    stems: list[str]
    condition: list[str] | None


def is_advice(plain: list[str], verbs: Set[str]) -> bool:
    """Whether a clause commands or judges. `verbs` are the orders' own, in their bare form."""
    first = next((word for word in plain if word not in OPENERS), "")
    judged = bool(
        URGINGS.intersection(plain) or (NEGATIONS - {"not", "no", "never", "stop"}).intersection(plain)
    )
    return (
        judged
        or first in verbs
        or first in IMPERATIVES
        or first in ("never", "stop")
        or "do not" in " ".join(plain[:3])
    )


def advice_in(text: str, verbs: Set[str]) -> Iterator[Advice]:
    if text.rstrip().endswith("?"):
        return
    text = re.sub(r"n['\u2019]t\b", " not", text.lower()).replace("cannot", "can not")
    for clause in re.split(r"[;:()]|\bbut\b", text):
        if UNCHECKABLE.search(clause):
            continue
        found = CONDITION.search(clause)
        condition = None if found is None else words(found[1])
        if condition is not None and NEGATIONS.intersection(condition):
            continue
        main, *rivals = map(words, RIVAL.split(REASON.sub("", CONDITION.sub(" ", clause))))
        if is_advice(main, verbs):
            urged = sum(word in NEGATIONS for word in main) % 2 == 0
            condition = None if condition is None else stems(condition)
            yield Advice(urged, stems(main), condition)
            for rival in rivals:
                yield Advice(not urged, stems(rival), condition)
