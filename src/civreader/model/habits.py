"""The fitted habits of the built-in AI, kept in `habits.json` by the names of what it builds and learns."""

import functools
import json
from pathlib import Path
from typing import Any

from civreader.model.sandbox import Sandbox
from civreader.world.names import names
from civreader.world.rules import FIRST_BUILDING, Rules
from civreader.world.state import Skill

FILE = Path(__file__).with_name("habits.json")
VERSION = 1
UNSEEN = 0.1
"""The weight of a product or tech that the fitted games never offered, as in another ruleset."""


@functools.cache
def fitted() -> Any:
    return json.loads(FILE.read_text(encoding="utf-8"))


def named(rules: Rules) -> dict[str, dict[int, str]]:
    """The names in each of the habits' tables, by index."""
    return {
        "products": names(0, rules.unit_types[: rules.unit_type_count])
        | names(FIRST_BUILDING, rules.buildings[: rules.building_count]),
        "techs": names(0, rules.techs[: rules.tech_count]),
        "governments": names(0, rules.governments[: rules.government_count]),
    }


def load_habits(sandbox: Sandbox, rules: Rules) -> None:
    tables = named(rules)
    for skill in Skill:
        habits, level = sandbox.habits[skill], fitted()["levels"][skill.name.lower()]
        habits.projects[:] = level["projects"]
        habits.marching, habits.tax = level["marching"], level["tax"]
        for table, rows in tables.items():
            for index, name in rows.items():
                getattr(habits, table)[index] = level[table].get(
                    name, 0 if table == "governments" else UNSEEN
                )
