"""Where each player stands, and what ours has built and learnt."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from civreader.engine.access import reading, run_lua, save_text
from civreader.engine.game import Game
from civreader.world import World

_SCORE = np.dtype([("score", "i4"), ("nation", "S48")])
"""Mirrors `struct standing` in spectator.c."""

# Only a script hears of each thing that a city finishes. A save holds global variables, so the counts are
# local until a copy of the game is asked for them.
_COUNT = """
local counts = {}
local function count(kind, id, city)
  local name, own = string.format("%s_%d", kind, id), counts[city.owner.id] or {}
  counts[city.owner.id], own[name] = own, (own[name] or 0) + 1
end
function civreader_unit_built(unit, city) count("unit_types", unit.utype.id, city) end
function civreader_building_built(building, city) count("buildings", building.id, city) end
function civreader_tell(player)
  for name, count in pairs(counts[player] or {}) do _G["civreader_" .. name] = count end
end
for _, event in ipairs({"unit_built", "building_built"}) do
  if not signal.defined(event, "civreader_" .. event) then signal.connect(event, "civreader_" .. event) end
end
"""


@dataclass(frozen=True, kw_only=True)
class Standing:
    name: str
    ours: bool
    score: int
    citizens: int
    cities: int
    techs: int
    buildings: int


def scores(game: Game, world: World) -> NDArray[np.void]:
    """The `score` and `nation` of each player of the game's present world."""
    rows = np.zeros(world.status.player_count, _SCORE)
    with reading(game) as engine:
        engine.call("cr_standings", rows.ctypes)
    return rows


def standings(game: Game) -> list[Standing]:
    """Every player but barbarians and animals, dead or alive, best score first."""
    world, found = game.world(), []
    cities = world.cities[: world.status.city_count]
    for index, score in enumerate(scores(game, world)["score"].tolist()):
        player, own = world.players[index], cities[cities["owner"] == index]
        if player.name and not player.barbarian:
            standing = Standing(
                name=_text(player.name),
                ours=index == int(world.status.seat),
                score=score,
                citizens=int(own["citizens"].sum()),
                cities=len(own),
                techs=int(player.tech_count),
                buildings=int(own["buildings"].sum()),
            )
            found.append(standing)
    return sorted(found, key=lambda standing: (-standing.score, not standing.ours))


def count_production(game: Game) -> None:
    """Count from now on what cities finish. This changes neither the game's course nor its digest."""
    run_lua(game, _COUNT)


def built(game: Game) -> dict[str, int]:
    """How many of each unit and building our cities have finished since `count_production`, most first."""
    copy, rules = game.clone(), game.rules()
    run_lua(copy, f"civreader_tell({game.world().status.seat})")
    counts: Counter[str] = Counter()
    for table, index, count in re.findall(rb"civreader_(unit_types|buildings)_(\d+)=(\d+)", save_text(copy)):
        counts[_text(getattr(rules, table.decode())[int(index)].name)] += int(count)
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))


def techs(game: Game) -> set[str]:
    """Those that our player knows."""
    rules, world = game.rules(), game.world()
    known = world.players[world.status.seat].techs[: rules.tech_count]
    return {_text(rules.techs[index].name) for index in np.flatnonzero(known).tolist()}


def _text(name: bytes) -> str:
    return name.decode(errors="replace")
