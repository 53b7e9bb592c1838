"""The inputs of the opponent's network, which `civreader fit` trains on what the built-in AI does.

This file numbers the network's rows. `empire.py` and `soldiers.py` make the queries.
"""

from enum import IntEnum, auto
from pathlib import Path

from civreader.jit import jit
from civreader.model.opponent.state import Opponent, Outlook, Post
from civreader.nn.mlp import Query, clear, note
from civreader.nn.scaling import lateness, squash
from civreader.nn.weights import RowNames, load_weights
from civreader.world.names import names
from civreader.world.rules import FIRST_BUILDING, MAX_TYPES, Rules
from civreader.world.state import Intent, Skill, World

FOLDER = Path(__file__).parent
LARGE_MAP = 1_500
"""A map of more tiles than this takes the weights that were fitted on standard games, and not on duels."""


class Cue(IntEnum):
    """The features that are the same in every ruleset."""

    # The empire:
    TURN = 0
    BARBARIAN = auto()
    CITIES = auto()
    SOLDIERS = auto()
    MARCHING = auto()
    ARMING = auto()
    POWER = auto()
    GOLD = auto()
    TECHS = auto()
    ENEMY_POWER = auto()
    ENEMY_CITIES = auto()
    ALL_DANGER = auto()
    # A city:
    DANGER = auto()
    DEFENCE = auto()
    OUTMATCHED = auto()
    UNDEFENDED = auto()
    THREAT = auto()
    FRONT = auto()
    FRONT_DEFENCE = auto()
    PREY = auto()
    PRIZE = auto()
    GARRISON = auto()
    SMALL = auto()
    CITIZENS = auto()
    CROWDED = auto()
    SURPLUS = auto()
    STOCK = auto()
    ARMOUR = auto()
    JUST_BUILT = auto()
    # A product or a soldier:
    ATTACK = auto()
    DEFEND = auto()
    PACE = auto()
    COST = auto()
    SPARE_SHIELDS = auto()
    BOUGHT = auto()
    BEST_DEFENDER = auto()
    OUTDATED = auto()
    SETTLER = auto()
    WORKER = auto()
    SHIP = auto()
    BUILDING = auto()
    WONDER = auto()
    HEALTH = auto()
    MOVED = auto()
    IN_CITY = auto()
    BEST_GUARD = auto()
    SECOND_GUARD = auto()
    NEEDED = auto()
    COMPANY = auto()
    # Options:
    FOOD_FIRST = auto()
    SHIELDS_FIRST = auto()
    WAIT = auto()
    PRODUCT = auto()
    TECH = auto()
    GOVERNMENT = auto()
    UNCHANGED = auto()
    LOW_TAX = auto()
    MIDDLE_TAX = auto()
    HIGH_TAX = auto()
    # In large games only:
    WORKERS = auto()
    CITY_SIZE = auto()
    LATER_TECHS = auto()
    ROOM = auto()
    OWNED = auto()


class Errand(IntEnum):
    """What a soldier may do. Each has rows of its own for every `Aspect`."""

    STAY = 0
    ROAM = auto()
    ASSAULT = auto()
    HUNT = auto()
    GUARD = auto()


class Aspect(IntEnum):
    ITSELF = 0
    STEPS = auto()
    ADJACENT = auto()
    IN_REACH = auto()
    RATIO = auto()
    ODDS = auto()
    PROFITABLE = auto()
    EMPTY = auto()
    UNITS = auto()
    VALUE = auto()
    SUPPORT = auto()
    NEAREST = auto()
    ONWARD = auto()
    BACK = auto()


ASPECTS = len(Aspect)
SKILL_ROWS = len(Cue)
INTENT_ROWS = SKILL_ROWS + len(Skill)
NEXT_INTENT_ROWS = INTENT_ROWS + len(Intent)
ERRAND_ROWS = NEXT_INTENT_ROWS + len(Intent)
PRODUCT_ROWS = ERRAND_ROWS + len(Errand) * ASPECTS
TECH_ROWS = PRODUCT_ROWS + 2 * MAX_TYPES
GOVERNMENT_ROWS = TECH_ROWS + MAX_TYPES


def row_names(rules: Rules) -> RowNames:
    named = {int(cue): cue.name for cue in Cue} | {
        SKILL_ROWS + skill: f"skill {skill.name}" for skill in Skill
    }
    for intent in Intent:
        named |= {
            INTENT_ROWS + intent: f"intent {intent.name}",
            NEXT_INTENT_ROWS + intent: f"next {intent.name}",
        }
    for errand in Errand:
        named |= {
            ERRAND_ROWS + errand * ASPECTS + aspect: f"{errand.name} {aspect.name}" for aspect in Aspect
        }
    for kind, first, table in (
        ("unit", PRODUCT_ROWS, rules.unit_types[: rules.unit_type_count]),
        ("building", PRODUCT_ROWS + FIRST_BUILDING, rules.buildings[: rules.building_count]),
        ("tech", TECH_ROWS, rules.techs[: rules.tech_count]),
        ("government", GOVERNMENT_ROWS, rules.governments[: rules.government_count]),
    ):
        named |= {row: f"{kind} {name}" for row, name in names(first, table).items()}
    return named


def file_for(rules: Rules) -> Path:
    """The weights of the likest fitted games. Settlers that take two citizens mark the rules of civ2civ3."""
    if rules.map.tile_count > LARGE_MAP:
        return FOLDER / "large.npz"
    kinds = rules.unit_types[: rules.unit_type_count]
    return FOLDER / ("civ2civ3.npz" if (kinds["citizens"][kinds["founds"]] > 1).any() else "classic.npz")


def new_opponent(rules: Rules) -> Opponent:
    opponent = Opponent.new()
    opponent.large = rules.map.tile_count > LARGE_MAP
    load_weights(file_for(rules), opponent.net, row_names(rules))
    return opponent


@jit
def ask_about_empire(query: Query, world: World, outlook: Outlook, player: int) -> None:
    owner = world.players[player]
    clear(query)
    note(query, SKILL_ROWS + owner.skill, 1)
    note(query, Cue.TURN, lateness(world.status.turn))
    note(query, Cue.BARBARIAN, owner.barbarian)
    note(query, Cue.CITIES, squash(owner.city_count, 4))
    note(query, Cue.SOLDIERS, squash(outlook.soldiers, 1 + owner.city_count))
    note(query, Cue.MARCHING, squash(outlook.marching, 3))
    note(query, Cue.ARMING, 2 * outlook.arming / max(owner.city_count, 1))
    note(query, Cue.POWER, squash(outlook.power, 12))
    note(query, Cue.GOLD, squash(owner.gold, 40))
    note(query, Cue.TECHS, squash(owner.tech_count, 6))
    note(query, Cue.ENEMY_POWER, squash(outlook.enemy_power, 12))
    note(query, Cue.ENEMY_CITIES, squash(outlook.enemy_cities, 4))
    note(query, Cue.ALL_DANGER, squash(outlook.danger, 12))


@jit
def note_census(query: Query, world: World, outlook: Outlook, player: int) -> None:
    owner = world.players[player]
    note(query, Cue.WORKERS, squash(outlook.workers, 1 + owner.city_count))
    note(query, Cue.CITY_SIZE, squash(outlook.citizens, 1 + 4 * owner.city_count))
    note(query, Cue.LATER_TECHS, squash(owner.tech_count, 25))


@jit
def note_post(query: Query, post: Post) -> None:
    note(query, Cue.DANGER, squash(post.danger, 4))
    note(query, Cue.DEFENCE, squash(post.defence, 4))
    note(query, Cue.OUTMATCHED, squash(post.danger, 0.25 + post.defence**2))
    note(query, Cue.UNDEFENDED, post.defence == 0)
    note(query, Cue.THREAT, 2 - squash(post.threat_steps - 1, 2))
    note(query, Cue.FRONT, 2 - min(post.front_steps, 24) / 12)
    note(query, Cue.FRONT_DEFENCE, squash(post.front_defence, 2))
    note(query, Cue.PREY, squash(post.prey, 6))
    note(query, Cue.PRIZE, min(post.prize, 40) / 20)
