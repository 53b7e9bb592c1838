"""Actors, orders and places as a player would say them."""

from civreader.actions.decision import Actor, Candidate, Question, Subject
from civreader.actions.labels import Label
from civreader.actions.vocabulary import Vocabulary
from civreader.model.sight import city_known
from civreader.model.units import find_unit
from civreader.rollout.records import Choice
from civreader.world.orders import AT_A_TILE, AT_A_UNIT, JOBS, Action
from civreader.world.record import NONE
from civreader.world.rules import Job, Rules
from civreader.world.state import World

DEALINGS = {
    Action.DECLARE_WAR: "declare war on",
    Action.CEASEFIRE: "seek a ceasefire with",
    Action.PEACE: "seek peace with",
}


def actor_name(rules: Rules, world: World, choice: Choice) -> str:
    if choice.question == Question.UNIT:
        return rules.unit_types[choice.actor].title.decode(errors="replace")
    if choice.actor == Actor.CITY:
        return world.cities[choice.row].name.decode(errors="replace")
    return Actor(choice.actor).name.lower()


def describe(rules: Rules, vocabulary: Vocabulary, world: World, order: Candidate) -> str:
    """An order as a player would say it. It names nothing that the seat does not know."""
    action, subject = Action(order.action), vocabulary.subjects.get(order.subject, "")
    if action in AT_A_TILE:
        return describe_at(rules, vocabulary, world, action, order.target)
    if action in AT_A_UNIT:
        other = world.units[find_unit(world, order.target)]
        verb = "chase" if action == Action.CHASE else "board"
        return f"{verb} {vocabulary.subjects[other.type]} {whereabouts(rules, world, other.tile)}"
    if action == Action.RATES:
        return f"tax {order.target}%, luxury {order.detail}%, science {100 - order.target - order.detail}%"
    if action == Action.SELL:
        return f"sell {vocabulary.subjects[order.target]}"
    if action in DEALINGS:
        return f"{DEALINGS[action]} {world.players[order.target].name.decode(errors='replace')}"
    if action == Action.CONTINUE:
        return "do not buy" if order.subject == Subject.NOTHING else f"keep {subject}"
    going_on = order.labels >> Label.CONTINUE & 1
    return {
        Action.IDLE: "stay aboard",
        Action.EXPLORE: "keep exploring" if going_on else "explore",
        Action.AUTO_SETTLE: "improve the land as an auto settler",
        Action.DISBAND: "disband",
        Action.UPGRADE: f"upgrade to {subject}" if subject else "upgrade",
        Action.REHOME: "make this city its home",
        Action.BUILD: f"{'keep building' if going_on else 'build'} {subject}",
        Action.FOCUS: f"work tiles for {'production' if subject == 'shield' else subject}",
        Action.RESEARCH: f"{'keep researching' if going_on else 'research'} {subject or 'Future Tech'}",
        Action.REVOLUTION: f"start a revolution for {subject}",
    }.get(action, f"{action.name.lower()} {subject}".strip())


def describe_at(rules: Rules, vocabulary: Vocabulary, world: World, action: Action, tile: int) -> str:
    square, place, where = world.tiles[tile], place_name(rules, world, tile), whereabouts(rules, world, tile)
    if action == Action.ATTACK and square.city == NONE and square.seen and square.first_unit != NONE:
        return f"attack {vocabulary.subjects[world.units[square.first_unit].type]} {where}"
    if action == Action.ROAD:
        missing = int(rules.job_extras[Job.ROAD]) & ~int(square.extras)
        road = rules.extras[(missing & -missing).bit_length() - 1].title if missing else b"road"
        return f"build {road.decode(errors='replace')} {where}"
    if action in JOBS:
        result = rules.terrains[square.terrain].job_result[JOBS.index(action)]
        changed = result not in (NONE, square.terrain)
        into = f" into {rules.terrains[result].title.decode(errors='replace')}" if changed else ""
        return f"{action.name.lower()} {place}{into}"
    return {
        Action.GO: f"go to {place}",
        Action.ATTACK: f"attack {place}",
        Action.FOUND: f"build city {where}",
        Action.JOIN: f"join {place}",
        Action.HELP_WONDER: f"help build the wonder {where}",
        Action.TRADE_ROUTE: f"open a trade route with {place}",
        Action.EMBASSY: f"open an embassy {where}",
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
