"""How each word of an English sentence bears on each thing that the sentence names.

"Catapults are stronger than Warriors" says "stronger" of Catapults, and its reverse of Warriors. This knows
clauses, negation and contrast, and nothing of what any word is worth: that is learnt.
"""

import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum, auto
from typing import NamedTuple

from civreader.manual import STOP_WORDS
from civreader.manual.terms import pieces, words


class Stance(IntEnum):
    PLAIN = 0
    REVERSED = auto()
    PLAIN_BEFORE = auto()  # these two stand before the name, which is then often the object
    REVERSED_BEFORE = auto()
    CONCEDED = auto()  # said of it, and then outweighed: "it looks strong, but ..."; or only asked
    OTHER = auto()  # said of something else


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


QUANTIFIERS = _set("no nothing none nobody few")
NEGATORS = QUANTIFIERS | _set("not t never cannot neither nor hardly scarcely barely rarely seldom nope")
CONTRASTS = _set("than unlike instead without except versus vs compared beside besides")
TURNS = _set("but yet however")
NEW_SEGMENT = TURNS | _set("while whereas")
CONCESSIONS = _set("although though despite")
NEW_CLAUSE = CONCESSIONS | _set("because since if when unless so")
JOINERS = _set("and or nor")
FILLERS = _set("the a an your our to of with any other even those these that")
NO_CONTENT = STOP_WORDS | NEGATORS | CONTRASTS | NEW_SEGMENT | NEW_CLAUSE | {"rather", "alike"}


class Name(NamedTuple):
    """Where a sentence names something, or -1 for its unspoken subject. Rivals are of one kind."""

    first: int
    last: int
    kind: int


@dataclass(eq=False)
class Clause:
    segment: int
    places: list[int] = field(default_factory=list)
    names: list[Name] = field(default_factory=list)
    content: dict[int, bool] = field(default_factory=dict)
    """Whether each word that means something is negated, by its place."""
    conceded: bool = False


def stances(text: str, names: Sequence[Name]) -> list[dict[int, Stance]]:
    """For each of the names, which come in order: the stance of each meaningful word, by its place."""
    plain = words(text)
    if not plain or not names:
        return [{} for _ in names]
    clauses = _clauses(plain, pieces(text)[::2], names)
    homes = {name: clause for clause in clauses for name in clause.names}
    flipped = {name: _is_contrasted(plain, clause, name) for name, clause in homes.items()}
    for name in names:
        if not homes[name].content and (donor := _donor(clauses, homes[name], flipped[name])):
            # A later item of a list is spoken of as the item before it is.
            if not flipped[name] and donor.names and donor.names[-1] < name:
                flipped[name] = flipped[donor.names[-1]]
            homes[name] = donor
    topics = [name for name in names if not flipped[name]]
    found: list[dict[int, Stance]] = [{} for _ in names]
    for clause in clauses:
        # A clause that names nothing goes on about the last topic, or leads up to the first.
        earlier = [name for name in topics if name.first < clause.places[0]]
        topic = None if clause.names or not topics else earlier[-1] if earlier else topics[0]
        for name, own in zip(names, found, strict=True):
            about = homes[name] is clause or (topic and name in topics and homes[name] is homes[topic])
            for place, negated in clause.content.items():
                reverse = negated != flipped[name]
                if not about or (clause.conceded and reverse):
                    own[place] = Stance.OTHER
                elif clause.conceded:
                    own[place] = Stance.CONCEDED
                elif place < name.first:
                    own[place] = Stance.REVERSED_BEFORE if reverse else Stance.PLAIN_BEFORE
                else:
                    own[place] = Stance.REVERSED if reverse else Stance.PLAIN
    return found


def _clauses(plain: list[str], gaps: list[str], names: Sequence[Name]) -> list[Clause]:
    """`gaps` has what stands before each word."""
    starts = {name.first: name for name in names}
    named = {place for name in names for place in range(name.first, name.last + 1)}
    clauses, negated = [Clause(0, names=[name for name in names if name.first < 0])], False
    for place, (word, gap) in enumerate(zip(plain, gaps, strict=False)):
        following = next(
            (later for later in range(place + 1, len(plain)) if plain[later] not in FILLERS), None
        )
        new_segment = word in NEW_SEGMENT or ";" in gap
        new_clause = word in NEW_CLAUSE or (word in JOINERS and following in starts)
        if clauses[-1].places and (new_segment or new_clause or re.search(r"[,:(\u2013\u2014]| - ", gap)):
            clauses.append(Clause(clauses[-1].segment + new_segment))
            negated = False
        clause = clauses[-1]
        clause.places.append(place)
        clause.conceded |= word in CONCESSIONS or "?" in gaps[-1]
        if place in starts:
            clause.names.append(starts[place])
        if word in NEGATORS and plain[place : place + 2] != ["not", "only"]:
            negated = word == "nor" or not negated
        elif word not in NO_CONTENT and place not in named:
            clause.content[place] = negated
    for clause, after in itertools.pairwise(clauses):
        clause.conceded |= plain[after.places[0]] in TURNS and not after.names
    return [clause for clause in clauses if clause.places]


def _is_contrasted(plain: list[str], clause: Clause, name: Name) -> bool:
    """Whether a name is the other side of what its clause says: "than X", "Y beats X", "nothing stops X"."""
    before = [plain[place] for place in clause.places if place < name.first and plain[place] not in FILLERS]
    if any(other.kind == name.kind and other < name for other in clause.names):
        return True
    if before and (before[-1] in CONTRASTS or (before[-1] == "not" and not clause.content)):
        return True
    return len(before) > 1 and before[0] in QUANTIFIERS


def _donor(clauses: list[Clause], bare: Clause, contrasted: bool) -> Clause | None:
    """The clause that speaks for a bare name: the next for a list's item, and the last for a contrast."""
    at = clauses.index(bare)
    before, after = clauses[:at][::-1], clauses[at + 1 :]
    near = [clause for clause in (before + after if contrasted else after + before) if clause.content]
    return min(near, key=lambda clause: clause.segment != bare.segment, default=None)
