"""The names in a ruleset, and which of the page's own drawings stands for each thing."""

from typing import Any

from civreader.agents import NAMES
from civreader.replay.plans import has_plan
from civreader.replay.spectator import Rows
from civreader.world import Rules
from civreader.world.names import names
from civreader.world.rules import FIRST_BUILDING, Job, UnitType


def text(name: bytes) -> str:
    return name.decode(errors="replace")


def scorer(agent: str) -> str:
    """What gave an agent's values and sentences: `best`'s "policy", the papers' "network", or its "own"."""
    if has_plan(agent):
        return "policy"
    return "network" if NAMES.get(agent, agent).startswith("civreader.agents.") else "own"


def legend(rules: Rules, terrain_art: Rows) -> dict[str, Any]:
    units = rules.unit_types[: rules.unit_type_count]
    return {
        "terrains": [
            {
                "name": text(terrain.title),
                "ocean": bool(terrain.ocean),
                "colour": f"#{colour:06x}",
                "tags": [text(tag) for tag in tags],
            }
            for terrain, (colour, *tags) in zip(rules.terrains, terrain_art.tolist(), strict=False)
        ],
        "extras": [
            {"name": text(rules.extras[extra].title), "kind": _extra_kind(rules, extra)}
            for extra in range(rules.extra_count)
        ],
        "units": [
            {"name": text(unit.title), "hp": int(unit.hp), "kind": _unit_kind(rules, unit)} for unit in units
        ],
        "products": names(0, units, "title")
        | names(FIRST_BUILDING, rules.buildings[: rules.building_count], "title"),
        "techs": names(0, rules.techs[: rules.tech_count], "title"),
        "governments": names(0, rules.governments[: rules.government_count], "title"),
    }


def _extra_kind(rules: Rules, extra: int) -> str:
    kinds = {
        "river": rules.rivers,
        "rail" if rules.extras[extra].move_cost == 0 else "road": rules.roads,
        "resource": rules.resources,
        "hut": rules.huts,
        "fort": rules.shelters,
        "irrigation": rules.job_extras[Job.IRRIGATE],
        "mine": rules.job_extras[Job.MINE],
    }
    plain = "resource" if any(rules.extras[extra].output) else "other"
    return next((kind for kind, bits in kinds.items() if int(bits) >> extra & 1), plain)


def _unit_kind(rules: Rules, unit: UnitType) -> str:
    kinds = {
        "aircraft": unit.flies,
        "ship": unit.sails,
        "settler": unit.founds,
        "worker": unit.works,
        "civilian": not unit.military,
        "rider": unit.moves > rules.single_move,
        "siege": unit.attack >= 4 * unit.defence,
        "guard": unit.defence > unit.attack or unit.defence == unit.attack > 1,
    }
    return next((kind for kind, holds in kinds.items() if holds), "soldier")
