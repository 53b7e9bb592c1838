"""Facts about buildings and wonders."""

from collections.abc import Iterator

from civreader.facts.datafile import Section
from civreader.facts.ruleset import Ruleset
from civreader.facts.wording import Fact, amount, extremes, needs, noun, series


def facts(ruleset: Ruleset) -> Iterator[Fact]:
    # Coinage is listed as a building, with a cost that is never paid.
    built = [one for one in ruleset.all("building") if "Gold" not in one.values("flags")]
    for building in built:
        for text in _of_building(ruleset, building):
            yield Fact(chapter(building), building.title, text)
    for name in ("Buildings", "Wonders"):
        own, plural = [one for one in built if chapter(one) == name], name.lower()
        yield from extremes(name, own, ruleset.shields, f"The cheapest {plural}, in shields, are", least=True)
        yield from extremes(name, own, ruleset.shields, f"The most expensive {plural}, in shields, are")


def chapter(building: Section) -> str:
    return "Wonders" if building.text("genus") == "GreatWonder" else "Buildings"


def _of_building(ruleset: Ruleset, building: Section) -> Iterator[str]:
    name = building.title
    yield f"{name} costs {amount(ruleset.shields(building), 'shield')} to build."
    upkeep = building.number("upkeep")
    yield f"{name} has {f'an upkeep of {upkeep} gold a turn' if upkeep else 'no upkeep'} to maintain it."
    yield needs(f"Building {name}", ruleset.requirements(building))
    causes = ruleset.requirements(building, "obsolete_by")
    if causes:
        when = series((f"{'with' if one.present else 'without'} {noun(one)}" for one in causes), "or")
        yield f"{name} becomes obsolete, and stops working, {when}."
    else:
        yield f"{name} never becomes obsolete."
    products = (*ruleset.all("building"), *ruleset.all("unit"))
    if allowed := series(one.title for one in products if ruleset.needs(one, "building", name)):
        yield f"Having {name} allows the building of {allowed}."
