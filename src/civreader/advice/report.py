"""Advice as lines for a terminal, and as JSON."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from civreader.advice.adviser import Advice, Briefing, Step
from civreader.advice.briefing import counted
from civreader.advice.drafting import Basis
from civreader.explain.reasons import Reason
from civreader.world import Rules, World

HEADINGS = {"research": "Empire", "government": "Empire", "city": "Cities", "unit": "Units"}
Line = tuple[str, str]
"""Its text and its style."""


def title(known: World) -> str:
    name = known.players[known.status.seat].name.decode(errors="replace")
    return f"Advice for {name} on turn {known.status.turn}"


def why(advice: Advice) -> str:
    """The game's numbers, the part of the plan that the order serves, and what roll-outs measured."""
    reasons = [step.reason for step in advice.news if step.reason.directive]
    sentences = [
        advice.grounds,
        *dict.fromkeys(f"It follows from the plan: {one.directive}" for one in reasons),
    ]
    if not reasons and any(step.basis == Basis.INSTRUCTED for step in advice.steps):
        sentences.append("Your instructions call for it.")
    counts = Counter(advice.likewise)
    others = ", ".join(name if count == 1 else f"{count} {name}" for name, count in counts.items())
    if advice.gain:
        sentences.append(
            f"Roll-outs gain {advice.gain} by it{others and ', together with the changes for '}{others}."
        )
    elif others:
        sentences.append(f"Likewise for {others}.")
    return " ".join(filter(None, sentences))


def briefing_lines(known: World, briefing: Briefing) -> Iterator[Line]:
    yield from (
        (title(known), "bold"),
        (briefing.standing, ""),
        (briefing.plan, ""),
        (briefing.under_way, ""),
    )
    if briefing.dangers:
        yield from (("", ""), ("Danger", "bold"), *((f"  {danger}", "red") for danger in briefing.dangers))
    first = sorted((one for one in briefing.advice if one.priority), key=lambda one: one.priority or 0)
    yield from (("", ""), ("This turn" if first else "No change was found to be better this turn.", "bold"))
    for one in first:
        yield f"  {one.priority}. {_told(one)}", ""
        if reason := why(one):
            yield f"      {reason}", ""
        yield from _quotation(one.news[0])
    if rest := sum(bool(one.news) for one in briefing.advice) - len(first):
        yield from (("", ""), (f"--all has {counted(rest, 'more order')}.", "dim"))


def all_lines(known: World, briefing: Briefing) -> Iterator[Line]:
    yield title(known), "bold"
    for heading, group in groupby(briefing.advice, lambda one: HEADINGS[one.kind]):
        yield "", ""
        yield heading, "bold"
        for one in group:
            yield f"  {_told(one)}", ""
            yield from _quotation(one.steps[0])


def _told(advice: Advice) -> str:
    name = advice.actor.capitalize() if advice.id == 0 else f"{advice.actor} {advice.where}".strip()
    return f"{name}: {advice.order}" + (f" ({advice.note})" if advice.note else "")


def _quotation(step: Step) -> Iterator[Line]:
    if sentence := step.reason.sentence:
        source = f" [{sentence.section.rpartition(' > ')[2]}]" if sentence.section else ""
        followed = "Followed: " * (step.reason.influence == "followed")
        yield f"      {followed}“{sentence.text}”{source}", "dim"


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
        "reason": why(advice) or None,
        "gain": advice.gain and round(advice.gain.mean, 2),
        "new": bool(advice.news),
        "steps": [_said(step.reason) | {"alternatives": step.reason.alternatives} for step in advice.steps],
    }


def _said(reason: Reason) -> dict[str, Any]:
    return {
        "order": reason.order,
        "value": reason.value,
        "sentence": reason.sentence and reason.sentence.text,
        "section": reason.sentence and reason.sentence.section,
        "influence": reason.influence,
        "directive": reason.directive,
    }
