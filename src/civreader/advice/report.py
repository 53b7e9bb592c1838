"""Advice as lines for a terminal, and as JSON."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from civreader.advice.adviser import Advice
from civreader.explain.reasons import Reason
from civreader.world import Rules, World

HEADINGS = {"research": "Empire", "government": "Empire", "city": "Cities", "unit": "Units"}


def title(known: World) -> str:
    name = known.players[known.status.seat].name.decode(errors="replace")
    return f"Advice for {name} on turn {known.status.turn}"


def lines(known: World, advice: list[Advice]) -> Iterator[tuple[str, str]]:
    """Each line with its style. Under an actor's orders stands the sentence for the main one."""
    yield title(known), "bold"
    for heading, group in groupby(advice, lambda one: HEADINGS[one.kind]):
        yield "", ""
        yield heading, "bold"
        for one in group:
            name = one.actor.capitalize() if heading == "Empire" else f"{one.actor} {one.where}".strip()
            yield f"  {name}: {one.order}" + (f" ({one.note})" if one.note else ""), ""
            if sentence := one.steps[0].reason.sentence:
                source = f" [{sentence.section.rpartition(' > ')[2]}]" if sentence.section else ""
                yield f"      “{sentence.text}”{source}", "dim"


def as_json(rules: Rules, advice: Advice) -> dict[str, Any]:
    """`value`, `sentence` and `section` are those of the main order."""
    place = rules.map.places[advice.tile]
    return {
        "actor": advice.actor,
        **_said(advice.steps[0].reason),
        "order": advice.order,
        "kind": advice.kind,
        "id": advice.id or None,
        "at": [int(place.x), int(place.y)] if advice.id else None,
        "note": advice.note or None,
        "steps": [_said(reason) | {"alternatives": reason.alternatives} for _, reason in advice.steps],
    }


def _said(reason: Reason) -> dict[str, Any]:
    return {
        "order": reason.order,
        "value": reason.value,
        "sentence": reason.sentence and reason.sentence.text,
        "section": reason.sentence and reason.sentence.section,
    }
