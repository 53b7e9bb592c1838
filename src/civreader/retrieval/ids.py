"""Ids that two files spell differently: 051, 51.0 and MB51 for 51."""

import re
from collections.abc import Iterable, Mapping
from typing import TypeVar

from civreader.manual.notices import listed, warn

Value = TypeVar("Value")

_NUMBERED = re.compile(r"(\D*)(\d.*?)(?:\.0+)?")


def parts(name: str) -> tuple[str, str]:
    """An id's prefix, less case and punctuation; and its number, less leading zeros and a fraction of 0."""
    if found := _NUMBERED.fullmatch(name.casefold()):
        return re.sub(r"[\W_]", "", found[1]), re.sub(r"^0+(?=\d)", "", found[2])
    return "", name.casefold()


def respelt(source: str, by_topic: Mapping[str, Value], known: Iterable[str]) -> dict[str, Value]:
    """`by_topic` under the `known` ids, where just one of those can be meant. Warns of what it renames."""
    known = set(known)
    ours, theirs = _by_number(by_topic.keys() - known), _by_number(known - by_topic.keys())
    names: dict[str, str] = {}
    for number in ours.keys() & theirs.keys():
        pairs = [(a, b) for a in ours[number] for b in theirs[number] if _agree(parts(a)[0], parts(b)[0])]
        if len({a for a, _ in pairs}) == len({b for _, b in pairs}) == len(pairs):
            names.update(pairs)
    if names:
        changes = [f"{old} is taken for {new}" for old, new in sorted(names.items())]
        warn(f"{source}: topic {listed(changes, 3)}")
    return {names.get(name, name): value for name, value in by_topic.items()}


def _by_number(names: Iterable[str]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for name in names:
        found.setdefault(parts(name)[1], []).append(name)
    return found


def _agree(prefix: str, other: str) -> bool:
    return prefix == other or not prefix or not other
