"""What the player has set that a `World` does not hold: routes, work lists and the research goal."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from civreader.engine import Game
from civreader.engine.access import save_text
from civreader.engine.saves import entry
from civreader.replay.legend import text


@dataclass(frozen=True)
class Commitments:
    routes: dict[int, int]
    """The tile at which each unit's go-to route ends, by the unit's id."""
    work_lists: dict[int, int]
    """How many products wait behind the present one, by the city's id."""
    goal: str | None

    @classmethod
    def of(cls, game: Game) -> Self:
        save, rules, seat = save_text(game), game.rules(), f"player{game.world('fair').status.seat}"

        def end(unit: dict[str, str]) -> int:
            x, y = (unit["goto_x"], unit["goto_y"]) if unit["go"] == "TRUE" else (unit["x"], unit["y"])
            return int(y) * int(rules.map.width) + int(x)

        # A team shares one row of research, where the game pools it.
        pooled = b'\n"team_pooled_research",FALSE' not in save
        number = entry(save, seat, "team_no") if pooled else seat.removeprefix("player")
        goals = {row["goal_name"] for row in rows(save, "research", "r") if row["number"] == number}
        techs = rules.techs[: rules.tech_count]
        return cls(
            {int(unit["id"]): end(unit) for unit in rows(save, seat, "u") if int(unit["orders_length"])},
            {int(city["id"]): count for city in rows(save, seat, "c") if (count := int(city["wl_length"]))},
            next((text(tech.title) for tech in techs if text(tech.name) in goals), None),
        )


def rows(save: bytes, section: str, table: str) -> Iterator[dict[str, str]]:
    """Those of a table, in a save that the engine has just written."""
    body = save.partition(f"\n[{section}]\n".encode())[2].partition(b"\n[")[0].decode(errors="replace")
    found = re.search(rf"^{table}=\{{(.*?)\n\}}", body, re.MULTILINE | re.DOTALL)
    return csv.DictReader(found[1].split("\n") if found else [], escapechar="\\")
