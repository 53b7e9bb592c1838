"""Facts from a ruleset's effects: what a building, a government or a technology does."""

import itertools
from collections.abc import Iterator, Sequence

from civreader.facts.buildings import chapter
from civreader.facts.ruleset import Requirement, Ruleset
from civreader.facts.wording import OUTPUTS, Fact, amount, noun, series

# Each follows its subject. n is the amount without its sign; output and units are what it applies to.
_EFFECTS = {
    "Output_Bonus": "{raises} the city's {output} output by {n}%",
    "Output_Bonus_2": "{raises} the city's {output} output by a further {n}%",
    "Output_Add_Tile": "{raises} the {output} output of each worked tile by {n}",
    "Output_Inc_Tile": "{raises} by {n} the {output} output of each tile that already has some",
    "Output_Inc_Tile_Celebrate": "{raises} by {n} the {output} of a celebrating city's tiles that have some",
    "Output_Per_Tile": "{raises} the {output} output of each worked tile by {n}%",
    "Output_Penalty_Tile": "brings a penalty: a tile with more than {n} of an output loses 1",
    "Output_Waste_Pct": "{lowers} the {output} output lost to corruption or waste by {n}%",
    "Make_Content": "{raises} by {n} the number of unhappy citizens made content",
    "Force_Content": "{raises} by {n} the number of unhappy citizens made content, whatever the cause",
    "Make_Content_Mil": "{raises} by {n} the number of citizens made content about military units abroad",
    "Make_Happy": "{raises} by {n} the number of citizens made happy",
    "No_Unhappy": "leaves no citizen unhappy",
    "Defend_Bonus": "{raises} defense against {units} by {n}%",
    "Veteran_Build": "{raises} the veteran level of new {units} by {n}",
    "HP_Regen": "heals {units} by {n}% of their hit points a turn",
    "Unit_Recover": "heals {units} by {n} more hit points a turn",
    "Move_Bonus": "{raises} the movement points of {units} by {n}",
    "Growth_Food": "keeps {n}% of the food box full when the city grows",
    "Size_Adj": "{raises} the size to which a city can grow by {n}",
    "Size_Unlimit": "lets a city grow without limit",
    "Health_Pct": "{lowers} the risk of plague by {n}%",
    "Pollu_Prod_Pct": "{raises} pollution from production by {n}%",
    "Pollu_Pop_Pct": "{raises} pollution from population by {n}%",
    "Incite_Cost_Pct": "{raises} the cost of inciting a revolt by {n}%",
    "Nuke_Proof": "stops {n}% of nuclear attacks",
    "Unit_No_Lose_Pop": "stops the loss of population when a defender dies",
    "Max_Trade_Routes": "{raises} a city's number of trade routes by {n}",
    "Give_Imm_Tech": "gives at once {n} free technologies",
    "Tech_Parasite": "gives any technology that {n} other players know",
    "Upgrade_Unit": "upgrades {n} of the obsolete units a turn for free",
    "Upkeep_Free": "frees of upkeep the buildings that cost up to {n} gold",
    "Have_Embassies": "gives an embassy with every player",
    "Reveal_Map": "reveals the whole map",
    "Enable_Nuke": "allows nuclear units to be built",
    "Enable_Space": "allows spaceships to be built",
    "Any_Government": "allows any government",
    "No_Anarchy": "lets the government change without anarchy",
    "Rapture_Grow": "lets a celebrating city grow by rapture",
    "Has_Senate": "has a senate, and the senate can forbid declaring war",
    "Revolution_Unhappiness": "falls into anarchy if a city stays in disorder for more than {n} turns",
}
# These make sense only as a government's total. Each is given for the output named, if any.
_TOTALS = [
    ("Max_Rates", "", "the maximum rate of tax, luxury or science is {}%"),
    ("Unit_Upkeep_Free_Per_City", "shield", "each city supports units for free up to a shield upkeep of {}"),
    ("Unit_Upkeep_Free_Per_City", "gold", "each city supports units for free up to a gold upkeep of {}"),
    ("Output_Waste", "trade", "corruption takes a base of {}% of trade"),
    ("Output_Waste", "shield", "waste takes a base of {}% of shields"),
    ("Martial_Law_Each", "", "martial law makes {} of the citizens content for each military unit in a city"),
    ("Martial_Law_Max", "", "at most {} units impose martial law"),
    ("Unhappy_Factor", "", "each military unit abroad makes {} of the citizens unhappy"),
    ("Empire_Size_Base", "", "an empire of more than {} cities has more unhappy citizens"),
    ("Civil_War_Chance", "", "losing the capital brings a base chance of civil war of {}%"),
]
_MADE = (*OUTPUTS, "gold", "luxury", "science")
_OUTPUTS = {"shield": "shield (production)", "gold": "gold (tax)"}

_Group = tuple[str, int, tuple[Requirement, ...]]
"""An effect's type, amount and conditions, less the output or class of unit to which it applies."""


def facts(ruleset: Ruleset) -> Iterator[Fact]:
    for government in ruleset.all("government"):
        for kind, output, text in _TOTALS:
            if value := total(ruleset, kind, government.title, output):
                yield Fact("Government", government.title, f"Under {government.title}, {text.format(value)}.")
    chapters = {("building", one.title): chapter(one) for one in ruleset.all("building")}
    for (kind, value, conditions), targets in _grouped(ruleset).items():
        for subject in _subjects(conditions):
            where = {"gov": "Government", "tech": "Technology"}.get(subject.kind)
            others = [one for one in conditions if one != subject]
            text = f"{subject.name} {_does(kind, value, targets)}{_reach(subject)}{_provided(others)}."
            yield Fact(where or chapters.get(subject[:2], "Buildings"), subject.name, text)
    for specialist in ruleset.all("specialist"):
        made = [(total(ruleset, "Specialist_Output", "", key, specialist.title), key) for key in _MADE]
        if outputs := series(amount(*pair) for pair in made if pair[0]):
            yield Fact("Specialists", specialist.title, f"Each of the {specialist.title} produces {outputs}.")


def total(ruleset: Ruleset, kind: str, government: str = "", output: str = "", specialist: str = "") -> int:
    """The sum of a type's effects that ask about nothing but a government, an output and a specialist."""
    state = {"gov": government.lower(), "outputtype": output, "specialist": specialist.lower()}
    return sum(
        effect.number("value")
        for effect in ruleset.all("effect")
        if effect.text("type").lower() == kind.lower()
        and all(
            (state[one.kind] == one.name.lower()) == one.present if one.kind in state else not one.present
            for one in ruleset.requirements(effect)
        )
    )


def _grouped(ruleset: Ruleset) -> dict[_Group, list[Requirement]]:
    """So that one sentence can say "gold and luxury"."""
    known = {kind.lower(): kind for kind in _EFFECTS}
    groups: dict[_Group, list[Requirement]] = {}
    for effect in ruleset.all("effect"):
        if (kind := known.get(effect.text("type").lower())) and (value := effect.number("value")):
            named = [("outputtype", "{output}"), ("unitclass", "{units}")]
            kinds = [target for target, place in named if place in _EFFECTS[kind]]
            for requirements in itertools.product(
                *(_meant(ruleset, one) for one in ruleset.requirements(effect))
            ):
                targets = [one for one in requirements if one.present and one.kind in kinds]
                conditions = tuple(one for one in requirements if one not in targets)
                groups.setdefault((kind, value, conditions), []).extend(targets)
    return groups


def _meant(ruleset: Ruleset, requirement: Requirement) -> list[Requirement]:
    """Freeciv 3.2 can ask for any building with a flag, which is asking for each in turn."""
    if requirement.kind != "buildingflag" or not requirement.present:
        return [requirement]
    flagged = (one for one in ruleset.all("building") if requirement.name in one.values("flags"))
    return [requirement._replace(kind="building", name=one.title) for one in flagged]


def _subjects(conditions: Sequence[Requirement]) -> list[Requirement]:
    """The buildings that an effect needs; else its government; else its technologies."""
    by_kind = (
        [one for one in conditions if one.present and one.kind == kind]
        for kind in ("building", "gov", "tech")
    )
    return next(filter(None, by_kind), [])


def _does(kind: str, value: int, targets: Sequence[Requirement]) -> str:
    raises, lowers = ("increases", "reduces") if value > 0 else ("reduces", "increases")
    output = series(_OUTPUTS.get(one.name.lower(), one.name.lower()) for one in targets) or "whole"
    units = f"{series(one.name for one in targets)} units".strip()
    # An amount that takes back part of another keeps its sign, unless the verb shows it.
    size = abs(value) if _EFFECTS[kind].startswith(("{raises}", "{lowers}")) else value
    return _EFFECTS[kind].format(n=size, raises=raises, lowers=lowers, output=output, units=units)


def _reach(subject: Requirement) -> str:
    places = {"player": ", for all its owner's cities and units", "world": ", for every player"}
    places["continent"] = ", for its owner's cities on the continent"
    return places.get(subject.range, "") if subject.kind == "building" else ""


def _provided(conditions: Sequence[Requirement]) -> str:
    wanted = series(noun(one) for one in conditions if one.present)
    barred = series((noun(one) for one in conditions if not one.present), "or")
    return (f", with {wanted}" if wanted else "") + (f", except with {barred}" if barred else "")
