"""Sentences made from a ruleset's tables: costs, strengths, prerequisites, obsolescence and effects."""

from collections.abc import Iterator

from civreader.facts import buildings, effects, techs, terrain, units
from civreader.facts.ruleset import Ruleset
from civreader.facts.wording import Fact


def facts(ruleset: Ruleset) -> Iterator[Fact]:
    """Every fact, each once, with those about one thing together."""
    by_subject: dict[tuple[str, str], dict[Fact, None]] = {}
    for part in (units, buildings, techs, terrain, effects):
        for fact in part.facts(ruleset):
            by_subject.setdefault((fact.chapter, fact.subject), {})[fact] = None
    for about_one in by_subject.values():
        yield from about_one
