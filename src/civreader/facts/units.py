"""Facts about types of unit."""

import math
from collections.abc import Iterator
from operator import methodcaller

from civreader.facts.datafile import Section
from civreader.facts.ruleset import Ruleset
from civreader.facts.wording import Fact, amount, extremes, needs, series

_CHAPTER = "Units"
# Flags whose meaning Freeciv fixes, or that all its own rulesets give the same one.
_ABILITIES = {
    "Cities": "can found a city",
    "AddToCity": "can join an existing city, which adds to its population",
    "IgZOC": "ignores zones of control",
    "IgTer": "ignores the movement cost of terrain",
    "Marines": "can attack from a ship",
    "CityBuster": "has double firepower against a city",
    "OneAttack": "ends its turn when it attacks",
    "Paratroopers": "can paradrop",
    "Partial_Invis": "is hidden from units that are not next to it",
    "CoastStrict": "must stay near the coast",
    "Unique": "is limited to one for each player",
}


def facts(ruleset: Ruleset) -> Iterator[Fact]:
    for unit in ruleset.all("unit"):
        for text in (*_of_building(ruleset, unit), *_of_using(unit), *_of_succession(ruleset, unit)):
            yield Fact(_CHAPTER, unit.title, text)
    built = list(filter(is_buildable, ruleset.all("unit")))
    yield from _of_extremes(ruleset, built, "")
    for kind in ruleset.all("unitclass"):
        members = [one for one in built if ruleset.find("unitclass", one.text("class")) is kind]
        if len(members) > 3:
            yield from _of_extremes(ruleset, members, f"{kind.title} ")
    yield from _of_classes(ruleset)


def is_buildable(unit: Section) -> bool:
    return not {"NoBuild", "BarbarianOnly"} & set(unit.values("flags")) and unit.text("tech_req") != "Never"


def successor(ruleset: Ruleset, unit: Section) -> Section | None:
    """The type that makes this one obsolete."""
    return ruleset.find("unit", unit.text("obsolete_by"))


def _of_building(ruleset: Ruleset, unit: Section) -> Iterator[str]:
    if not is_buildable(unit):
        yield f"The {unit.title} unit cannot be built by a player, at any cost."
        return
    people = f", and {unit.number('pop_cost')} population from the city" if unit.number("pop_cost") else ""
    yield f"The {unit.title} unit costs {amount(ruleset.shields(unit), 'shield')} to build{people}."
    yield needs(f"Building the {unit.title} unit", ruleset.requirements(unit))


def _of_using(unit: Section) -> Iterator[str]:
    name, number = f"The {unit.title} unit", unit.number
    yield (
        f"{name} has attack strength {number('attack')}, defense strength {number('defense')}, "
        f"{amount(number('hitpoints'), 'hit point')} and firepower {number('firepower')}."
    )
    yield f"{name} has a speed of {amount(number('move_rate'), 'movement point')} a turn."
    yield f"{name} sees as far as {amount(math.isqrt(max(0, number('vision_radius_sq'))), 'tile')}."
    upkeep = series(
        amount(cost, kind) for kind in ("shield", "food", "gold") if (cost := number(f"uk_{kind}"))
    )
    yield f"{name} has a base upkeep of {upkeep} a turn." if upkeep else f"{name} needs no upkeep."
    if capacity := number("transport_cap"):
        yield f"{name} can carry {amount(capacity, series(unit.values('cargo'), 'or') + ' unit')} on board."
    if fuel := number("fuel"):
        yield f"{name} has fuel for {amount(fuel, 'turn')}, and is lost unless it lands by then."
    yield from (f"{name} {_ABILITIES[flag]}." for flag in unit.values("flags") if flag in _ABILITIES)


def _of_succession(ruleset: Ruleset, unit: Section) -> Iterator[str]:
    if later := successor(ruleset, unit):
        techs = series(one.name for one in ruleset.requirements(later) if one.kind == "tech" and one.present)
        when = f", which comes with {techs}" if techs else ""
        yield f"The {unit.title} unit is made obsolete by, and upgrades to, the {later.title} unit{when}."
    else:
        yield f"The {unit.title} unit never becomes obsolete, and has no upgrade."
    if earlier := series(one.title for one in ruleset.all("unit") if successor(ruleset, one) is unit):
        yield f"The {unit.title} unit replaces {earlier}."


def _of_extremes(ruleset: Ruleset, units: list[Section], kind: str) -> Iterator[Fact]:
    yield from extremes(
        _CHAPTER, units, ruleset.shields, f"The cheapest {kind}units, in shields, are", least=True
    )
    yield from extremes(_CHAPTER, units, ruleset.shields, f"The most expensive {kind}units, in shields, are")
    for key, lead in [
        ("attack", f"The strongest {kind}units, with the highest attack, are"),
        ("defense", f"The best {kind}defenders, with the highest defense, are"),
        ("move_rate", f"The fastest {kind}units, with the most movement points, are"),
    ]:
        yield from extremes(_CHAPTER, units, methodcaller("number", key), lead)


def _of_classes(ruleset: Ruleset) -> Iterator[Fact]:
    if classes := series(
        one.title for one in ruleset.all("unitclass") if "CanOccupyCity" in one.values("flags")
    ):
        text = (
            f"Military {classes} units capture an enemy city by moving into it once it is empty of defenders."
        )
        yield Fact(_CHAPTER, "", text)
    if any(unit.number("fuel") for unit in ruleset.all("unit")):
        yield Fact(
            _CHAPTER, "", "An aircraft that runs out of fuel away from a city, base or carrier is lost."
        )
