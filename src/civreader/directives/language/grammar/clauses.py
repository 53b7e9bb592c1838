"""Cuts a sentence into clauses that stand alone, each with the verb, negation and conditions it shares."""

import itertools
from dataclasses import dataclass, field, replace

from civreader.directives.language.grammar.conditions import SUBORDINATORS, all_of, negated
from civreader.directives.language.text.words import VERBS, Puzzle, Word, Words, has, quoted, starts

LINKS = (
    "ELSE",
    "INSTEAD",
    "EXCEPT",
    "BOUND",
    "than",
    *SUBORDINATORS,
    "THEN",
    "SO",
    "BUT",
    "OR",
    "AND",
    "COMMA",
)
"""Of several in a row, the earliest here counts."""
CONDITIONS = ("WHEN", "WHICH", "COUNT")
MOODS = ("SHOULD", "MUST", "CAN", "BE", "GOOD", "BAD", "ENOUGH")
NEGATIONS = ("NOT", "AVOID", "BAD")
PRODUCTS = ("UNIT", "BUILDING", "KIND", "ARMY")
_SETTING = {
    "WHEN",
    "WHICH",
    "COUNT",
    "REASON",
    "EACH",
    "CITY",
    "ONLY",
    "NOT",
    "FIRST",
    "NEXT",
    "A",
    "in",
    "for",
    "at",
}
_NOT = Word("NOT")


@dataclass
class Clause:
    link: str
    """What joins it to the clause before."""
    words: Words
    borrowed: bool = False
    """Its verb is another clause's."""
    doubt: str = ""
    """Why it cannot be trusted: it hangs on a condition that was not understood."""
    in_due_course: bool = False
    """That condition only says that something else comes first: "once the first cities stand"."""
    said: Words = field(default_factory=list)
    """Its own words, before it borrowed any."""
    setting: Words = field(default_factory=list)
    """Conditions that it shares with others."""

    @property
    def is_aside(self) -> bool:
        """Whether it is too short to be a statement: "Remember, ...", "At this stage, ..."."""
        return not self.has_head

    @property
    def has_head(self) -> bool:
        return any(_is_head(word) for word in self.words)

    @property
    def is_setting(self) -> bool:
        """Whether it says only when or where."""
        placed = has(self.words, *CONDITIONS, "EACH", "REASON", "FIRST", "NEXT")
        return placed and all(word.tag in _SETTING for word in self.words)


def _is_head(word: Word) -> bool:
    return word.tag in VERBS or word.tag in MOODS


def clauses(words: Words) -> list[Clause]:
    """Of words that have no stop among them, in the order in which their deeds are to be done."""
    cut = _cut(words)
    _share_heads([clause for clause in cut if not clause.is_setting])
    return _in_order(_share_settings(cut))


def _cut(words: Words) -> list[Clause]:
    found, links = list[Clause](), [""]
    for word in words:
        if word.tag in LINKS and (word.tag != "BOUND" or word.text in ("over", "above", "more than")):
            links.append("AFTER" if word.value == "once" and not found else word.tag)
        elif links:
            found.append(Clause(next((link for link in LINKS if link in links), ""), [word]))
            links = []
        else:
            found[-1].words.append(word)
    for clause in found:
        clause.said = list(clause.words)
    if found and set(links) - {"COMMA", "THEN", "AND", "BUT"}:
        raise Puzzle(f"it ends with {quoted(words[-1:])}, which needs more after it")
    return found


def _head(clause: Clause) -> Words:
    return [word for word in clause.words if _is_head(word) or word.tag in ("NOT", "ONLY", "WE", "LESS")]


def _positive(words: Words) -> Words:
    swapped = {"AVOID": Word("GET"), "BAD": Word("GOOD")}
    return [swapped.get(word.tag, word) for word in words if word.tag != "NOT"]


def is_against(words: Words) -> bool:
    return sum(word.tag in NEGATIONS for word in words) % 2 == 1


def _share_heads(cut: list[Clause]) -> None:
    for at in range(len(cut) - 2, -1, -1):
        clause, later = cut[at], cut[at + 1]
        if not any(one.has_head or has(one.words, "NOT") for one in cut[: at + 1]) and later.has_head:
            # "Temples and Libraries are a waste", "Instead of Warriors, build Archers".
            is_subject = (later.link in ("AND", "OR", "COMMA") and later.borrowed) or (
                later.link in ("AND", "OR") and not _is_head(later.words[0]) and later.words[0].tag != "NOT"
            )
            if is_subject or clause.link == "INSTEAD":
                clause.words, clause.borrowed = clause.words + _head(later), True
        elif later.link in ("AND", "OR") and clause.words[-1].tag in ("MAKE", "BUY", "SELL", "RESEARCH"):
            clause.words += [word for word in later.words if not _is_head(word)]
    if cut and cut[0].link == "INSTEAD":
        cut[0].words = [Word("SHOULD"), _NOT, *_positive(cut[0].words)]
    for earlier, clause in itertools.pairwise(cut):
        _borrow(earlier, clause)


def _borrow(earlier: Clause, clause: Clause) -> None:
    words, head = clause.words, _head(earlier)
    verb = next((word for word in words if word.tag in VERBS), None)
    manner = [word for word in head if word.tag not in VERBS or word.tag == "AVOID"]
    if not clause.has_head or (verb and verb.form in ("s", "noun") and len(words) == 1):
        if has(words, "NOT MORE ONLY LESS"):
            head = [word for word in _positive(head) if word.tag not in ("LOWER", "RAISE", "LESS")]
        if has(words, "A NUMBER") and has(head, "RESEARCH"):
            head = [Word("GET")]
        if has(words, "TERRAIN SITE") and all(
            word.tag in ("TERRAIN", "SITE", "NEAR", "on", "in", "LAND", "NOT", "A", "WHEN") for word in words
        ):
            head += [word for word in earlier.words if word.tag in ("CITY", "JOB", "KIND", "FAR")]
        clause.words, clause.borrowed = head + words, True
    elif verb is words[0] and verb.form == "ing":
        # The steps of "after building Warriors" and "before attacking" are urged too.
        stepping = clause.link in ("AFTER", "BEFORE")
        clause.words = [Word("SHOULD"), *words] if stepping else [*manner, *head[:1] * (not manner), *words]
        clause.borrowed = True
    elif verb is words[0] and not verb.form and clause.link in ("OR", "INSTEAD", "AND", "than"):
        # "Do not build or buy", and "Workers can irrigate and build roads", which is no order.
        subject = [word for word in earlier.words[:1] if not _is_head(word) and word.tag not in _SETTING]
        kept = manner if clause.link != "AND" or has(head, "CAN") else _positive(manner)
        lead = [Word("CAN")] if subject and not has(head, "SHOULD MUST NEED") else []
        clause.words = [
            *lead,
            *(word for word in kept if word.tag in ("NOT", "AVOID", "CAN", "SHOULD")),
            *words,
        ]
    elif (
        verb is words[0]
        and clause.link in ("COMMA", "THEN")
        and has(head, "CAN")
        and earlier.link not in SUBORDINATORS
    ):
        clause.words = [Word("CAN"), *words]
    opposed = clause.link in ("INSTEAD", "EXCEPT") or (
        clause.link == "BUT" and clause.borrowed and not has(words, "NOT FIRST") and _is_sweeping(earlier)
    )
    if opposed:
        clause.link = "INSTEAD" if clause.link == "INSTEAD" else "EXCEPT"
        clause.words = [_NOT] * (not is_against(earlier.words)) + _positive(clause.words)


def _is_sweeping(clause: Clause) -> bool:
    return is_against(clause.words) or has(clause.words, "THING ANYONE")


def _share_settings(cut: list[Clause]) -> list[Clause]:
    """A condition that comes first covers all that follows; one that comes last, the objects of its verb."""
    found, leading, doubt, in_due_course = list[Clause](), Words(), "", False
    for at, clause in enumerate(cut):
        last = at + 1 == len(cut)
        if clause.link in ("BUT", "ELSE") or (clause.link == "THEN" and found and has(clause.words, "WHEN")):
            leading = []
        if _is_unread(clause, found):
            problem = f"the condition {quoted(clause.said)} is not one that can be tested"
            for earlier in _group(found) if not doubt else []:
                earlier.doubt = problem
            in_due_course = clause.link == "AFTER" and not found and (in_due_course or not doubt)
            doubt = problem
        elif clause.is_setting and (not found or (not last and _leads(clause, cut[at + 1]))):
            leading = [word for word in leading if not found] + _setting_of(clause)
        elif clause.is_setting and clause.link in ("AND", "OR") and not has(clause.words, "NOT ONLY"):
            for earlier in _group(found):
                kept = [word for word in earlier.words if word.tag not in CONDITIONS]
                found.append(Clause("COMMA", kept + clause.words, doubt=earlier.doubt, setting=leading))
        elif clause.is_setting:
            for earlier in _group(found):
                earlier.setting = earlier.setting + _setting_of(clause)
        else:
            opening = starts("ONLY? [WHEN COUNT]+", clause.words)
            if opening and not clause.borrowed:
                leading, clause.words = clause.words[: opening.end()], clause.words[opening.end() :]
            clause.setting = [replace(word, form="leading") for word in leading]
            clause.doubt = clause.doubt or doubt
            clause.in_due_course = in_due_course
            if found and clause.link in ("THEN", "ELSE"):
                clause.setting += _otherwise(found[-1], clause)
            found.append(clause)
    for at in range(len(found) - 1, 0, -1):
        clause, earlier = found[at], found[at - 1]
        listed = clause.borrowed and clause.link in ("AND", "OR", "COMMA", "INSTEAD", "BOUND")
        if listed and not has(earlier.words, *CONDITIONS, "EACH") and not has(clause.words[-1:], "UNKNOWN"):
            shared = [word for word in clause.words + clause.setting if word.tag in (*CONDITIONS, "EACH")]
            earlier.setting = earlier.setting + [word for word in shared if word not in earlier.setting]
    if not found and cut:
        return [Clause("", [word for clause in cut for word in clause.words], doubt=doubt)]
    return found


def _is_unread(clause: Clause, earlier: list[Clause]) -> bool:
    """Whether it is a condition that was not understood."""
    if clause.link in ("BEFORE", "AFTER"):
        is_step = clause.borrowed or (clause.words[0].form == "ing" and not earlier) or not clause.has_head
        return not is_step or (bool(earlier) and is_against(earlier[-1].words) and not _waits(earlier[-1]))
    return clause.link in SUBORDINATORS


def _waits(clause: Clause) -> bool:
    return all(word.tag in ("AVOID", "SHOULD", "WE", *CONDITIONS) for word in clause.words)


def _leads(setting: Clause, later: Clause) -> bool:
    """Whether a condition between two clauses belongs to the later."""
    joined = setting.link in ("AND", "BUT", "THEN") and not has(setting.words, "ONLY NOT")
    return joined and later.link in ("COMMA", "THEN") and not later.is_setting


def _setting_of(clause: Clause) -> Words:
    """With "not in the capital" and "but the capital" turned round."""
    conditions = [word for word in clause.words if word.tag in ("WHEN", "WHICH")]
    excepted = clause.link == "EXCEPT" or (clause.link == "BUT" and clause.words[0].tag == "WHICH")
    if conditions and (excepted or has(clause.words, "NOT")):
        return [replace(conditions[0], cases=negated(all_of(conditions)))]
    return clause.words


def _group(found: list[Clause]) -> list[Clause]:
    """The last clause, and those that share its verb."""
    start = max((at for at, clause in enumerate(found) if not clause.borrowed), default=0)
    return found[start:]


def _otherwise(earlier: Clause, clause: Clause) -> Words:
    """In "A until C, then B" and "A if C, otherwise B", B is for when A is not."""
    conditions = [word for word in earlier.words + earlier.setting if word.tag in ("WHEN", "WHICH")]
    if clause.link == "THEN":
        conditions = [word for word in conditions if word.value == "UNTIL" and word.form != "leading"]
    elif not conditions:
        raise Puzzle('"otherwise" follows no condition')
    return [Word("WHEN", cases=negated(all_of(conditions)))] if conditions else []


def _in_order(found: list[Clause]) -> list[Clause]:
    ordered = list[Clause]()
    for at, clause in enumerate(found):
        earlier = found[at - 1] if at else None
        if (
            earlier
            and _waits(earlier)
            and clause.link in ("BEFORE", "THEN")
            and has(earlier.words, *CONDITIONS)
        ):
            # "Wait until turn 50 before attacking."
            ordered[-1] = replace(
                clause, words=earlier.words + clause.words, setting=earlier.setting, borrowed=False
            )
        elif clause.link in ("BOUND", "than") and earlier and not is_against(earlier.words):
            # What is preferred comes first, and that is all that "A over B" asks.
            if has(clause.words, "UNKNOWN") or not clause.borrowed:
                earlier.doubt = (
                    earlier.doubt or f"the comparison with {quoted(clause.words)} is not understood"
                )
        elif clause.link in ("BOUND", "than"):
            for one in ordered[-1:] or [clause]:
                one.doubt = "the comparison is not understood"
        elif earlier and (clause.link in ("AFTER", "EXCEPT") or (earlier.link == "BEFORE" and at == 1)):
            ordered.insert(max(len(ordered) - 1, 0), clause)
        elif has(clause.words + clause.setting, "FIRST") and not (
            has(clause.words, "PRONOUN") or any(has(one.words + one.setting, "FIRST") for one in ordered)
        ):
            ordered.insert(0, clause)
        else:
            if not earlier and clause.link in ("AFTER", "BEFORE"):
                clause.words = [Word("SHOULD"), *clause.words]
            ordered.append(clause)
    return ordered
