"""The words for actors, orders and states: the only link between the game and a manual."""

from dataclasses import dataclass

from civreader.search.decision import MARKS, Actor, Mark, Subject
from civreader.world.names import Naming, names
from civreader.world.orders import Action
from civreader.world.rules import FIRST_BUILDING, Output, Rules

ACTION_WORDS = {action: action.name.lower().replace("_", " ") for action in Action} | {
    Action.GO: "move",
    Action.FOUND: "build city",
    Action.CHASE: "attack",
    Action.AUTO_SETTLE: "improve",
    Action.FOCUS: "work",
    Action.RATES: "rate",
    Action.DECLARE_WAR: "war",
}

MARK_WORDS = {mark: mark.name.lower().replace("_", " ") for mark in Mark if mark != Mark.TERRAIN} | {
    Mark.GOOD_ODDS: "weak",
    Mark.FAIR_ODDS: "equal",
    Mark.BAD_ODDS: "strong",
    Mark.HOPELESS: "stronger",
    Mark.HUNGRY: "food",
    Mark.RICH: "gold",
    Mark.POOR: "treasury",
    Mark.ATTACKER: "offensive",
    Mark.DEFENDER: "defensive",
    Mark.BUILDING: "improvement",
    Mark.CROWDED: "overlap",
}


@dataclass(frozen=True)
class Labels:
    """The text of each actor, action, subject and mark that a ruleset has, by its number."""

    actors: dict[int, str]
    actions: dict[int, str]
    subjects: dict[int, str]
    marks: dict[int, str]

    @classmethod
    def of(cls, rules: Rules, naming: Naming = "title") -> "Labels":
        """By default in the words that a player sees, which are those of a manual."""
        units = names(0, rules.unit_types[: rules.unit_type_count], naming)
        return cls(
            actors=units | {int(actor): actor.name.lower() for actor in Actor},
            actions={int(action): words for action, words in ACTION_WORDS.items()},
            subjects=units
            | names(FIRST_BUILDING, rules.buildings[: rules.building_count], naming)
            | names(Subject.TECH + 1, rules.techs[1 : rules.tech_count], naming)
            | names(Subject.GOVERNMENT, rules.governments[: rules.government_count], naming)
            | {Subject.OUTPUT + output: output.name.lower() for output in Output},
            marks={int(mark): words for mark, words in MARK_WORDS.items()}
            | names(Mark.TERRAIN, rules.terrains[: min(rules.terrain_count, MARKS - Mark.TERRAIN)], naming),
        )
