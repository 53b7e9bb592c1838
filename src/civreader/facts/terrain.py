"""Facts about terrain, its resources, and what workers can do to it."""

from collections.abc import Iterator
from operator import methodcaller

from civreader.facts.datafile import Section
from civreader.facts.ruleset import Ruleset
from civreader.facts.wording import OUTPUTS, Fact, amount, extremes, needs, series

_CHAPTER = "Terrain"
# A job's key, its name, and the output that it adds. Cultivating and planting came with Freeciv 3.1.
_JOBS = [
    ("irrigation", "Irrigating", "food"),
    ("mining", "Mining", "shield"),
    ("cultivate", "Cultivating", ""),
    ("plant", "Planting", ""),
    ("transform", "Transforming", ""),
]


def facts(ruleset: Ruleset) -> Iterator[Fact]:
    terrains = ruleset.all("terrain")
    for terrain in terrains:
        for text in (*_of_terrain(ruleset, terrain), *_of_jobs(ruleset, terrain)):
            yield Fact(_CHAPTER, terrain.title, text)
    for resource in ruleset.all("resource"):
        if extra := ruleset.find("extra", resource.text("extra")):
            adds = series(amount(resource.number(key), key) for key in OUTPUTS if resource.number(key))
            places = series(one.title for one in terrains if extra in _resources(ruleset, one))
            gives = f"produces {adds or 'nothing'} more on a tile of {places or 'any terrain'}"
            yield Fact(_CHAPTER, extra.title, f"The special resource {extra.title} {gives}.")
    for extra in ruleset.all("extra"):
        yield from (Fact(_CHAPTER, extra.title, text) for text in _of_extra(ruleset, extra))
    lead = "The best defensive terrains, with the highest defense bonus in percent, are"
    yield from extremes(_CHAPTER, terrains, lambda one: one.number("defense_bonus"), lead)
    for key in OUTPUTS:
        lead = f"The terrains with the highest {key} output are"
        yield from extremes(_CHAPTER, terrains, methodcaller("number", key), lead)


def _resources(ruleset: Ruleset, terrain: Section) -> list[Section]:
    return [extra for name in terrain.values("resources") if (extra := ruleset.find("extra", name))]


def _of_terrain(ruleset: Ruleset, terrain: Section) -> Iterator[str]:
    name = terrain.title
    yield f"A tile of {name} produces {series(amount(terrain.number(key), key) for key in OUTPUTS)}."
    yield f"Moving onto {name} costs {amount(terrain.number('movement_cost'), 'movement point')}."
    bonus = terrain.number("defense_bonus")
    yield f"A unit on {name} gets {f'a defense bonus of {bonus}%' if bonus else 'no defense bonus'}."
    if resources := series((extra.title for extra in _resources(ruleset, terrain)), "or"):
        yield f"{name} may have the special resource {resources}."


def _of_jobs(ruleset: Ruleset, terrain: Section) -> Iterator[str]:
    name = terrain.title
    for key, doing, output in _JOBS:
        turns, result = terrain.number(f"{key}_time"), terrain.text(f"{key}_result", "yes")
        if not turns or result.lower() == "no":
            continue
        takes = f"{doing} {name} takes {amount(turns, 'turn')} of work"
        if (becomes := ruleset.find("terrain", result)) and becomes is not terrain:
            yield f"{takes}, and turns it into {becomes.title}."
        elif output:
            yield f"{takes}, and adds {amount(terrain.number(f'{key}_{output}_incr'), output)}."
    if turns := terrain.number("road_time"):
        gains = series(key for key in OUTPUTS if terrain.number(f"road_{key}_incr_pct"))
        takes = f"Building a road on {name} takes {amount(turns, 'turn')} of work"
        yield f"{takes}, and adds {gains or 'no output'}."


def _of_extra(ruleset: Ruleset, extra: Section) -> Iterator[str]:
    if extra.text("category") == "Infra" and extra.text("buildable", "TRUE").upper() == "TRUE":
        wanted = [one for one in ruleset.requirements(extra) if one.kind in ("tech", "extra", "building")]
        # Without a requirement here, an action or an effect may still ask for a technology.
        if any(one.kind == "tech" for one in wanted):
            yield needs(f"Building {extra.title}", wanted)
        if turns := extra.number("build_time"):
            yield f"Building {extra.title} takes {amount(turns, 'turn')} of work."
    if bonus := extra.number("defense_bonus"):
        yield f"{extra.title} gives a defense bonus of {bonus}%."
