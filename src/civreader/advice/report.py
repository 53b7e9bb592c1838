"""Advice as lines for a terminal, and as JSON."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from civreader.advice.adviser import Advice, Briefing
from civreader.advice.briefing import counted
from civreader.explain.reasons import Reason
from civreader.world import Rules, World

HEADINGS = {"research": "Empire", "government": "Empire", "city": "Cities", "unit": "Units"}
Line = tuple[str, str]
"""Its text and its style."""


def title(known: World) -> str:
    name = known.players[known.status.seat].name.decode(errors="replace")
    return f"Advice for {name} on turn {known.status.turn}"


def briefing_lines(known: World, briefing: Briefing) -> Iterator[Line]:
    yield from ((title(known), "bold"), (briefing.standing, ""), (briefing.under_way, ""))
    if briefing.dangers:
        yield from (("", ""), ("Danger", "bold"), *((f"  {danger}", "red") for danger in briefing.dangers))
    first = sorted((one for one in briefing.advice if one.priority), key=lambda one: one.priority or 0)
    yield from (("", ""), ("This turn" if first else "No change was found to be better this turn.", "bold"))
    for one in first:
        yield f"  {one.priority}. {_told(one)}", ""
        gain = one.gain and f"Roll-outs gain {one.gain.mean:.1f}% (± {one.gain.error:.1f}) by it."
        if why := " ".join(filter(None, [one.grounds, gain])):
            yield f"      {why}", ""
        yield from _quotation(one)
    if rest := sum(bool(one.gain or one.is_idle) for one in briefing.advice) - len(first):
        yield from (("", ""), (f"--all has {counted(rest, 'more order')}.", "dim"))


def all_lines(known: World, briefing: Briefing) -> Iterator[Line]:
    yield title(known), "bold"
    for heading, group in groupby(briefing.advice, lambda one: HEADINGS[one.kind]):
        yield "", ""
        yield heading, "bold"
        for one in group:
            yield f"  {_told(one)}", ""
            yield from _quotation(one)


def _told(advice: Advice) -> str:
    name = advice.actor.capitalize() if advice.id == 0 else f"{advice.actor} {advice.where}".strip()
    return f"{name}: {advice.order}" + (f" ({advice.note})" if advice.note else "")


def _quotation(advice: Advice) -> Iterator[Line]:
    """The sentence for the main order."""
    if sentence := advice.steps[0].reason.sentence:
        source = f" [{sentence.section.rpartition(' > ')[2]}]" if sentence.section else ""
        yield f"      “{sentence.text}”{source}", "dim"


def as_json(rules: Rules, advice: Advice) -> dict[str, Any]:
    """`value`, `sentence`, `section` and `influence` are those of the main order."""
    place = rules.map.places[advice.tile]
    return {
        "actor": advice.actor,
        **_said(advice.steps[0].reason),
        "order": advice.order,
        "kind": advice.kind,
        "id": advice.id or None,
        "at": [int(place.x), int(place.y)] if advice.id else None,
        "note": advice.note or None,
        "priority": advice.priority,
        "reason": advice.grounds or None,
        "gain": advice.gain and round(advice.gain.mean, 2),
        "steps": [_said(step.reason) | {"alternatives": step.reason.alternatives} for step in advice.steps],
    }


def _said(reason: Reason) -> dict[str, Any]:
    return {
        "order": reason.order,
        "value": reason.value,
        "sentence": reason.sentence and reason.sentence.text,
        "section": reason.sentence and reason.sentence.section,
        "influence": reason.influence,
    }
