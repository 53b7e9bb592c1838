"""The words for actors, orders and states: the only link between the game and a manual."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from civreader.actions.decision import Actor, Subject
from civreader.actions.labels import LABEL_COUNT, Label
from civreader.world.names import Naming, names
from civreader.world.orders import BASIC_ACTIONS, Action
from civreader.world.rules import FIRST_BUILDING, Need, Output, Rules

ACTION_WORDS = {action: action.name.lower().replace("_", " ") for action in Action} | {
    Action.GO: "move",
    Action.FOUND: "build city",
    Action.CHASE: "attack",
    Action.AUTO_SETTLE: "improve",
    Action.FOCUS: "work",
    Action.RATES: "rate",
    Action.DECLARE_WAR: "war",
    Action.REHOME: "home city",
}

LABEL_WORDS = {label: label.name.lower().replace("_", " ") for label in Label if label != Label.TERRAIN} | {
    Label.GOOD_ODDS: "weak",
    Label.FAIR_ODDS: "equal",
    Label.BAD_ODDS: "strong",
    Label.HOPELESS: "stronger",
    Label.HUNGRY: "food",
    Label.RICH: "gold",
    Label.POOR: "treasury",
    Label.ATTACKER: "offensive",
    Label.DEFENDER: "defensive",
    Label.BUILDING: "improvement",
    Label.CROWDED: "overlap",
}


@dataclass(frozen=True)
class Vocabulary:
    """The text of each actor, action, subject and label that a ruleset has, by its number."""

    actors: dict[int, str]
    actions: dict[int, str]
    subjects: dict[int, str]
    marks: dict[int, str]
    """The labels. The environments show this table by this name."""
    leads_to: dict[int, int] = field(default_factory=dict)
    """For a unit, a building or a government, the tech that allows it. Both are subjects."""

    @classmethod
    def of(cls, rules: Rules, naming: Naming = "title") -> "Vocabulary":
        """By default in the words that a player sees, which are those of a manual."""
        units = names(0, rules.unit_types[: rules.unit_type_count], naming)
        return cls(
            actors=units | {int(actor): actor.name.lower() for actor in Actor},
            actions={int(action): ACTION_WORDS[action] for action in BASIC_ACTIONS},
            subjects=units
            | names(FIRST_BUILDING, rules.buildings[: rules.building_count], naming)
            | names(Subject.TECH + 1, rules.techs[1 : rules.tech_count], naming)
            | names(Subject.GOVERNMENT, rules.governments[: rules.government_count], naming)
            | {Subject.OUTPUT + output: output.name.lower() for output in Output},
            marks={int(label): words for label, words in LABEL_WORDS.items()}
            | names(
                Label.TERRAIN, rules.terrains[: min(rules.terrain_count, LABEL_COUNT - Label.TERRAIN)], naming
            ),
            leads_to={subject: Subject.TECH + tech for subject, tech in techs_needed(rules) if tech > 0},
        )


def techs_needed(rules: Rules) -> Iterator[tuple[int, int]]:
    """Each subject that needs a tech, with that tech."""
    for number, kind in enumerate(rules.unit_types[: rules.unit_type_count]):
        if kind.buildable:
            yield number, int(kind.tech)
    for first, rows in (
        (FIRST_BUILDING, rules.buildings[: rules.building_count]),
        (int(Subject.GOVERNMENT), rules.governments[: rules.government_count]),
    ):
        for number, row in enumerate(rows, first):
            needs = rules.requirements[row.requirements.first : row.requirements.end]
            yield from (
                (number, int(need.value)) for need in needs if need.need == Need.TECH and need.present
            )
