"""Why an order was given, in the game's words: its value, the alternatives, and the sentence it followed."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from civreader.manual import Sentence
from civreader.manual.terms import keywords
from civreader.model.sight import city_known
from civreader.retrieval import LearnedRelevance
from civreader.search import empire_candidates
from civreader.search.decision import Actor, Candidate, Decision, Mark, Subject
from civreader.search.features import Choice
from civreader.search.indexing import Index
from civreader.search.labels import Labels
from civreader.search.montecarlo import MonteCarlo
from civreader.search.network import Network, evaluate
from civreader.search.plans import Plan
from civreader.search.unit_candidates import unit_candidates
from civreader.world import Action, Rules, World
from civreader.world.record import NONE
from civreader.world.rules import Job


@dataclass(frozen=True, kw_only=True)
class Reason:
    actor: str
    """A unit's type, a city's name, "research" or "government"."""
    id: int
    """The unit's or city's; else 0."""
    order: str
    value: float
    """Q, in standard deviations of the roll-outs' log reward; for `best`, its chance by instinct."""
    alternatives: list[tuple[str, float]]
    """The other candidates and their values, best first."""
    sentence: Sentence | None = None
    action_words: tuple[int, ...] = ()
    """Places in `manual.words(sentence.text)`, as are the state words."""
    state_words: tuple[int, ...] = ()


def describe(rules: Rules, labels: Labels, world: World, order: Candidate) -> str:
    """An order as a player would say it. It names nothing that the seat does not know."""
    action, subject = Action(order.action), labels.subjects.get(order.subject, "")
    if Action.GO <= action <= Action.TRANSFORM:
        return describe_at(rules, labels, world, action, order.target)
    if action in (Action.CHASE, Action.BOARD):
        other = world.units[row_of(world.units, world.status.unit_count, order.target)]
        verb = "chase" if action == Action.CHASE else "board"
        return f"{verb} {labels.subjects[other.type]} {whereabouts(rules, world, other.tile)}"
    if action == Action.RATES:
        return f"tax {order.target}%, luxury {order.detail}%, science {100 - order.target - order.detail}%"
    if action == Action.DECLARE_WAR:
        return f"declare war on {world.players[order.target].name.decode(errors='replace')}"
    if action == Action.CONTINUE:
        return "do not buy" if order.subject == Subject.NOTHING else f"keep {subject}"
    going_on = order.marks >> Mark.CONTINUE & 1
    return {
        Action.EXPLORE: "keep exploring" if going_on else "explore",
        Action.AUTO_SETTLE: "improve the land as an auto settler",
        Action.BUILD: f"{'keep building' if going_on else 'build'} {subject}",
        Action.FOCUS: f"work tiles for {'production' if subject == 'shield' else subject}",
        Action.RESEARCH: f"{'keep researching' if going_on else 'research'} {subject or 'Future Tech'}",
        Action.REVOLUTION: f"start a revolution for {subject}",
    }.get(action, f"{action.name.lower()} {subject}".strip())


def describe_at(rules: Rules, labels: Labels, world: World, action: Action, tile: int) -> str:
    square, place, where = world.tiles[tile], place_name(rules, world, tile), whereabouts(rules, world, tile)
    if action == Action.ATTACK and square.city == NONE and square.seen and square.first_unit != NONE:
        return f"attack {labels.subjects[world.units[square.first_unit].type]} {where}"
    if action == Action.ROAD:
        missing = int(rules.job_extras[Job.ROAD]) & ~int(square.extras)
        road = rules.extras[(missing & -missing).bit_length() - 1].title if missing else b"road"
        return f"build {road.decode(errors='replace')} {where}"
    if action >= Action.IRRIGATE:
        result = rules.terrains[square.terrain].job_result[action - Action.IRRIGATE]
        changed = result not in (NONE, square.terrain)
        into = f" into {rules.terrains[result].title.decode(errors='replace')}" if changed else ""
        return f"{action.name.lower()} {place}{into}"
    return {
        Action.GO: f"go to {place}",
        Action.ATTACK: f"attack {place}",
        Action.FOUND: f"build city {where}",
    }.get(action, f"{action.name.lower()} {where}")


def has_known_city(world: World, tile: int) -> bool:
    city = world.tiles[tile].city
    return bool(city != NONE and city_known(world, world.cities[city]))


def place_name(rules: Rules, world: World, tile: int) -> str:
    """A tile's city or terrain, with its native coordinates."""
    square, place = world.tiles[tile], rules.map.places[tile]
    if has_known_city(world, tile):
        name = world.cities[square.city].name
    else:
        name = (
            rules.terrains[square.terrain].title if square.known or not world.status.fair else b"the unknown"
        )
    return f"{name.decode(errors='replace')} ({place.x}, {place.y})"


def whereabouts(rules: Rules, world: World, tile: int) -> str:
    return f"{'in' if has_known_city(world, tile) else 'on'} {place_name(rules, world, tile)}"


def row_of(rows: Any, count: int, id: int) -> int:
    return int(rows[:count]["id"].searchsorted(id))


def offer_again(
    rules: Rules, world: World, decision: Decision, choice: Choice, products: dict[int, int]
) -> str:
    """Fill in the decision that a first-turn choice was made from. Returns the actor's name."""
    action = choice.order.action
    if choice.actor < Actor.CITY:
        unit_candidates(
            rules, world, decision, world.units[row_of(world.units, world.status.unit_count, choice.id)]
        )
        return rules.unit_types[choice.actor].title.decode(errors="replace")
    if choice.actor == Actor.CITY:
        city = row_of(world.cities, world.status.city_count, choice.id)
        if action == Action.BUILD:
            empire_candidates.build_candidates(rules, world, decision, city)
        elif action == Action.FOCUS:
            empire_candidates.focus_candidates(rules, world, decision, city)
        else:
            empire_candidates.buy_candidates(
                rules, world, decision, city, products.get(choice.id, world.cities[city].product)
            )
        return world.cities[city].name.decode(errors="replace")
    if choice.actor == Actor.RESEARCH:
        empire_candidates.research_candidates(rules, world, decision)
    elif action == Action.RATES:
        empire_candidates.rate_candidates(rules, world, decision)
    else:
        empire_candidates.government_candidates(rules, world, decision)
    return Actor(choice.actor).name.lower()


def explain(
    rules: Rules,
    world: World,
    plan: Plan,
    labels: Labels,
    values_of: Callable[[Decision, Choice], Iterable[float]],
) -> list[Reason]:
    """A reason for each order of a plan. `values_of` gives the value of each candidate in a decision."""
    decision, reasons = Decision.new(), []
    products = {choice.id: choice.order.target for choice in plan if choice.order.action == Action.BUILD}
    for choice in plan:
        actor = offer_again(rules, world, decision, choice, products)
        order = describe(rules, labels, world, choice.order)
        orders = [
            describe(rules, labels, world, candidate) for candidate in decision.candidates[: decision.count]
        ]
        if order not in orders:
            # It was open only given the orders before it, or another guess at the unseen.
            decision.candidates[decision.count] = choice.order
            decision.count += 1
            orders.append(order)
        values = {
            name: round(float(value), 3)
            for name, value in zip(orders, values_of(decision, choice), strict=True)
        }
        value = values.pop(order)
        alternatives = sorted(values.items(), key=lambda item: -item[1])
        reasons.append(
            Reason(actor=actor, id=int(choice.id), order=order, value=value, alternatives=alternatives)
        )
    return reasons


def explain_q(search: MonteCarlo, plan: Plan, labels: Labels, index: Index | None) -> list[Reason]:
    """The reasons for the plan that a search has just made, by the network as it ended."""
    network, scratch, trial = search.network, search.final_scratch(), Choice.new()

    def values_of(decision: Decision, choice: Choice) -> Iterator[float]:
        trial.actor, trial.id, trial.state = choice.actor, choice.id, choice.state
        for number, candidate in enumerate(decision.candidates[: decision.count]):
            trial.order = candidate
            evaluate(network, scratch, trial, int(choice.id) + number)
            yield trial.value

    reasons = explain(search.crew.rules, search.crew.view(), plan, labels, values_of)
    if index is None:
        return reasons
    return [
        with_sentence(reason, choice, network, index) for reason, choice in zip(reasons, plan, strict=True)
    ]


def with_sentence(reason: Reason, choice: Choice, network: Network, index: Index) -> Reason:
    number = int(network.document.entries[choice.entry].sentence)
    if number == NONE:
        return reason

    def places(labelled: int) -> tuple[int, ...]:
        return tuple(
            sorted(term.place for bit, term in enumerate(index.terms[number]) if labelled >> bit & 1)
        )

    return replace(
        reason,
        sentence=index.sentences[number],
        action_words=places(choice.action_words),
        state_words=places(choice.state_words),
    )


def learned_relevance(network: Network, index: Index) -> LearnedRelevance:
    """The relevance layer by stems, as a retriever. A word's share assumes a sentence of mean length."""
    text, labels = network.text, index.labels
    share = len(index.terms) / max(sum(map(len, index.terms.values())), 1)
    pairs: dict[str, dict[str, float]] = {}

    def add(label: str, stem: str, weight: float) -> None:
        for own in keywords(label) if abs(weight) > 1e-6 else ():
            row = pairs.setdefault(own, {})
            row[stem] = row.get(stem, 0.0) + float(f"{weight * share:.3g}")

    for (actor, stem), row in index.actor_words.items():
        add(labels.actors[actor], stem, text.actor_words[row].relevance)
    for stem, row in index.words.items():
        for action, label in labels.actions.items():
            add(label, stem, text.words[row].relevance[action])
    general = {
        stem: float(f"{text.words[row].general_relevance * share:.3g}") for stem, row in index.words.items()
    }
    return LearnedRelevance(words=general, pairs=pairs, overlap=float(np.mean(text.overlaps.relevance[:])))
