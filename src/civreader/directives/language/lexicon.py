"""What a ruleset calls things, and the little of its rules that reading needs."""

import functools
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Self

from civreader.directives.directive import Kind, Topic
from civreader.directives.language.text.tagging import Tagger
from civreader.variants.hiding import secret_units
from civreader.world import Rules, World
from civreader.world.record import NONE
from civreader.world.rules import Job, Need

_FLAGS = {
    Kind.SETTLERS: "founds",
    Kind.WORKERS: "works",
    Kind.EXPLORERS: "explores",
    Kind.DEFENDERS: "defender",
    Kind.SOLDIERS: "military",
    Kind.SHIPS: "sails",
    Kind.AIRCRAFT: "flies",
}


def _text(name: bytes) -> str:
    return name.decode(errors="replace")


@dataclass(frozen=True)
class Lexicon:
    """Everything goes by its title. A sort is one of `words.SORTS`."""

    titles: Mapping[str, Mapping[str, str]]
    """By sort: each title, and the other name that the rules have for it."""
    needs: Mapping[tuple[str, str], tuple[str, ...]]
    """By sort and title: the techs that it asks for directly."""
    kinds: Mapping[str, frozenset[Kind]]
    """Of each unit and building."""
    impossible: frozenset[tuple[str, str]]
    """Pairs of a deed or job, and a title that it cannot be done to."""
    secret: tuple[str, ...]
    """The units whose strengths the rules hide."""

    @classmethod
    def of(cls, rules: Rules, world: World | None = None) -> Self:
        """With a world, it also knows the rivals' leaders."""
        units, buildings = rules.unit_types[: rules.unit_type_count], rules.buildings[: rules.building_count]
        governments, terrains = (
            rules.governments[: rules.government_count],
            rules.terrains[: rules.terrain_count],
        )
        techs = {at: tech for at, tech in enumerate(rules.techs[: rules.tech_count]) if tech.valid}

        def tech_titles(indices: Iterable[int]) -> tuple[str, ...]:
            return tuple(_text(techs[at].title) for at in map(int, indices) if at in techs)

        def required(row: Any) -> tuple[str, ...]:
            asked = rules.requirements[row.requirements.first : row.requirements.end]
            return tech_titles(one.value for one in asked if one.need == Need.TECH and one.present)

        tables: dict[str, Iterable[Any]] = {
            "UNIT": units,
            "BUILDING": buildings,
            "GOV": governments,
            "TECH": techs.values(),
            "TERRAIN": terrains,
        }
        titles = {sort: {_text(row.title): _text(row.name) for row in rows} for sort, rows in tables.items()}
        titles["RIVAL"] = {name: name for name in ([] if world is None else _rivals(world))}
        needs = {("UNIT", _text(unit.title)): tech_titles([unit.tech]) for unit in units}
        needs |= {("TECH", _text(tech.title)): tech_titles(tech.parents[:2]) for tech in techs.values()}
        needs |= {
            (sort, _text(row.title)): required(row) for sort in ("BUILDING", "GOV") for row in tables[sort]
        }
        kinds = {
            _text(one.title): frozenset([Kind.WONDERS if one.wonder else Kind.BUILDINGS]) for one in buildings
        }
        for unit in units:
            flagged = (kind for kind, flag in _FLAGS.items() if getattr(unit, flag))
            kinds[_text(unit.title)] = frozenset([Kind.UNITS, *flagged])
        barred: dict[str, Iterable[Any]] = {
            "build": (unit for unit in units if not unit.buildable),
            "upgrade": (unit for unit in units if unit.obsoleted_by == NONE),
            "sell": (one for one in buildings if one.wonder or one.coinage),
            "government": [governments[rules.anarchy]],
            "found": (terrain for terrain in terrains if terrain.no_cities),
            Topic.IRRIGATION: (terrain for terrain in terrains if terrain.job_result[Job.IRRIGATE] == NONE),
            Topic.MINES: (terrain for terrain in terrains if terrain.job_result[Job.MINE] == NONE),
        }
        impossible = frozenset((deed, _text(row.title)) for deed, rows in barred.items() for row in rows)
        return cls(
            titles, needs, kinds, impossible, tuple(_text(units[at].title) for at in secret_units(rules))
        )

    def __hash__(self) -> int:
        return hash(tuple(self.titles["UNIT"]))

    @functools.cached_property
    def tagger(self) -> Tagger:
        return _tagger(self)

    def path(self, sort: str, title: str) -> set[str]:
        """Every tech that must be known before it."""
        found, waiting = set[str](), list(self.needs.get((sort, title), ()))
        while waiting:
            if (tech := waiting.pop()) not in found:
                found.add(tech)
                waiting += self.needs["TECH", tech]
        return found


@functools.lru_cache(maxsize=4)
def _tagger(lexicon: Lexicon) -> Tagger:
    return Tagger(lexicon.titles, {title for title, kinds in lexicon.kinds.items() if Kind.WONDERS in kinds})


def _rivals(world: World) -> list[str]:
    players = enumerate(world.players[: world.status.player_count])
    return [
        _text(one.name) for at, one in players if at != world.status.seat and one.name and not one.barbarian
    ]
