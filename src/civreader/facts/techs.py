"""Facts about technologies: what each needs, costs, allows and makes obsolete."""

import math
from collections.abc import Iterator

from civreader.facts import effects, units
from civreader.facts.datafile import Section
from civreader.facts.ruleset import Ruleset
from civreader.facts.wording import Fact, amount, needs, series

_ALLOWED = {
    "unit": "the unit",
    "building": "the building",
    "government": "the government",
    "extra": "the tile improvement",
}


def facts(ruleset: Ruleset) -> Iterator[Fact]:
    techs = [tech for tech in ruleset.all("advance") if "Never" not in (tech.text("req1"), tech.text("req2"))]
    parents = {tech: _parents(ruleset, tech) for tech in techs}
    scale = effects.total(ruleset, "Tech_Cost_Factor") * ruleset.percent("sciencebox") / 100
    for tech in techs:
        name = f"The technology {tech.title}"
        before = series(parent.title for parent in parents[tech])
        after = series(later.title for later in techs if tech in parents[later])
        texts = [
            f"Researching {tech.title} requires first the prerequisites {before}."
            if before
            else f"Researching {tech.title} requires no prerequisites.",
            _cost(ruleset, tech, scale),
            f"{name} leads to {after}." if after else f"{name} leads to no other.",
            *_of_uses(ruleset, tech),
        ]
        yield from (Fact("Technology", tech.title, text) for text in texts)
    for government in ruleset.all("government"):
        text = needs(f"Changing to the government {government.title}", ruleset.requirements(government))
        yield Fact("Government", government.title, text)


def base_cost(ruleset: Ruleset, tech: Section) -> float | None:
    """In bulbs, by Freeciv's formulas; None where it depends on how many technologies a player knows."""
    research = ruleset.one("research")
    style, base = research.text("tech_cost_style").lower(), research.number("base_tech_cost", 20)
    if style.endswith("+") and tech.number("cost", -1) >= 0:
        return tech.number("cost")
    path = [tech]
    for step in path:
        path += [parent for parent in _parents(ruleset, step) if parent not in path]
    count = len(path)
    costs = {
        "classic": base * (1 + count) ** 1.5 / 2,
        "experimental": base * (count**2 / (1 + math.sqrt(math.sqrt(count + 1))) - 0.5),
        "linear": base * count,
    }
    cost = costs.get(style.removesuffix("+"))
    return None if cost is None else max(cost, research.number("min_tech_cost", base))


def _parents(ruleset: Ruleset, tech: Section) -> list[Section]:
    named = (ruleset.find("tech", tech.text(key)) for key in ("req1", "req2", "root_req"))
    return list(dict.fromkeys(parent for parent in named if parent and parent is not tech))


def _cost(ruleset: Ruleset, tech: Section, scale: float) -> str:
    if (cost := base_cost(ruleset, tech)) is None:
        each = int(ruleset.one("research").number("base_tech_cost", 20) * scale)
        return (
            f"Researching {tech.title} costs {amount(each, 'bulb')} more for each technology already known."
        )
    return f"Researching {tech.title} has a base cost of {amount(int(cost * scale), 'bulb')}."


def _of_uses(ruleset: Ruleset, tech: Section) -> Iterator[str]:
    def is_needed(thing: Section | None, key: str = "reqs") -> bool:
        return ruleset.needs(thing, "tech", tech.title, key)

    allowed = []
    for kind, words in _ALLOWED.items():
        if names := [one.title for one in ruleset.all(kind) if is_needed(one) and units.is_buildable(one)]:
            allowed.append(f"{words}{'s' * (len(names) > 1)} {series(names)}")
    if allowed:
        yield f"The technology {tech.title} unlocks {'; '.join(allowed)}."
    ended = [unit for unit in ruleset.all("unit") if is_needed(units.successor(ruleset, unit))]
    ended += [building for building in ruleset.all("building") if is_needed(building, "obsolete_by")]
    if ended:
        yield f"The technology {tech.title} makes obsolete {series(one.title for one in ended)}."
