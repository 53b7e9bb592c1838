"""A record as the page's data: a frame for the start of each turn, and one for the end of the game."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from civreader.engine import Game
from civreader.manual import Sentence
from civreader.manual.terms import pieces
from civreader.replay import playback
from civreader.replay.layout import layout
from civreader.replay.legend import legend, scorer, text
from civreader.replay.record import ACTIONS, Quote, Record
from civreader.replay.spectator import LOOK, Rows, Sight, Spectator
from civreader.world import World
from civreader.world.record import NONE

UNIT_FIELDS = ["id", "owner", "type", "tile", "hp", "veteran", "action", "target", "fortified"]
CITY_FIELDS = ["id", "owner", "tile", "product", "shield_stock"]


def frames_of(record: Record) -> dict[str, Any]:
    """Play the record again, and give all that the page shows. Raises `Mismatch` if the record is false."""
    game = playback.start(record)
    camera = Camera(game)
    frames = [camera.shoot() for _ in playback.steps(record, game)]
    return assembled(record, camera, [*frames, camera.shoot()])


def assembled(record: Record, camera: "Camera", frames: list[dict[str, Any]]) -> dict[str, Any]:
    """All that the page shows, from a frame for each of the record's turns and one for the end."""
    for frame, turn in zip(frames, [*record.turns, None], strict=True):
        frame["orders"] = (turn and turn.orders) or []
        frame["reasons"] = turn.reasons if turn else []
        frame["plan"] = turn and turn.plan
    return {
        "settings": record.header.settings,
        "scorer": scorer(record.agent),
        "result": record.ending,
        "actions": list(ACTIONS),
        "unitFields": [*UNIT_FIELDS, "watchers"],
        "cityFields": CITY_FIELDS,
        "sentences": [in_pieces(quote) for quote in record.sentences],
        "frames": frames,
        **camera.scenery(),
    }


def in_pieces(quote: Quote | Sentence) -> dict[str, Any]:
    """A sentence as gaps and words by turns, so that word n is piece 2n + 1."""
    return {"id": quote.id, "section": quote.section, "pieces": pieces(quote.text)}


class Camera:
    """Takes the frames of one game. Tiles are given by what has changed since the last frame."""

    def __init__(self, game: Game) -> None:
        self._game, self._spectator, self._rules = game, Spectator(game), game.rules()
        self._last = game.world()
        self._layers: dict[int, Rows] = {}
        self._looks: dict[tuple[Any, ...], int] = {}
        self._players: dict[int, dict[str, Any]] = {}
        self._stage = np.zeros(self._rules.map.tile_count, bool)

    def shoot(self) -> dict[str, Any]:
        """The game as it stands, with what led to it."""
        world = self._game.world()
        frame = {
            "turn": self._game.turn,
            "tiles": self._changes(world),
            "units": self._units(world),
            "cities": _cities(world)[CITY_FIELDS].tolist(),
            "players": list(self._standings(world)),
            "events": [*self._battles(), *_events(self._last, world)],
        }
        self._widen_stage(world)
        self._last = world
        return frame

    def scenery(self) -> dict[str, Any]:
        """What the frames so far refer to."""
        stage = self._stage if self._stage.any() else ~self._stage
        return {
            "seat": int(self._last.status.seat),
            "players": list(self._players.values()),
            "looks": [_describe(look) for look in self._looks],
            "map": layout(self._rules.map, stage) | {"stage": np.flatnonzero(stage).tolist()},
            **legend(self._rules, self._spectator.terrain_art()),
        }

    def _changes(self, world: World) -> dict[int, list[tuple[int, int]]]:
        """For the truth, as viewer `NONE`, and for each player: tiles with their new places in `looks`."""
        players = world.players[: world.status.player_count]
        viewers = [NONE, *np.flatnonzero(players["alive"] & ~players["barbarian"]).tolist()]
        changes = {}
        for viewer, layer in zip(viewers, self._spectator.looks(viewers), strict=True):
            tiles = np.flatnonzero(layer != self._layers.get(viewer, np.zeros(1, LOOK)))
            looks = [self._looks.setdefault(look, len(self._looks)) for look in layer[tiles].tolist()]
            changes[viewer], self._layers[viewer] = list(zip(tiles.tolist(), looks, strict=True)), layer
        return changes

    def _units(self, world: World) -> list[list[Any]]:
        units = world.units[: world.status.unit_count][UNIT_FIELDS].tolist()
        watchers = self._spectator.watchers(world).tolist()
        return [[*unit, bits(seen_by)] for unit, seen_by in zip(units, watchers, strict=True)]

    def _standings(self, world: World) -> Iterator[dict[str, int]]:
        units = world.units[: world.status.unit_count]
        soldiers = units["owner"][self._rules.unit_types[:]["military"][units["type"]]]
        for index, (score, nation) in enumerate(self._spectator.standings(world).tolist()):
            player = world.players[index]
            if player.alive or index not in self._players:
                self._players[index] = {
                    "name": text(player.name),
                    "nation": text(nation),
                    "barbarian": bool(player.barbarian),
                }
            yield {
                "score": score,
                "cities": int((_cities(world)["owner"] == index).sum()),
                "army": int((soldiers == index).sum()),
                "gold": int(player.gold),
                "government": int(player.government),
                "researching": int(player.researching),
            }

    def _battles(self) -> list[dict[str, Any]]:
        return [
            {"kind": "battle", "tile": tile, "loser": loser, "unit": unit, "from": origin, "player": winner}
            for tile, loser, unit, origin, winner in self._spectator.new_battles().tolist()
        ]

    def _widen_stage(self, world: World) -> None:
        """The stage is the land on which anyone has had a city, or we have had a unit."""
        continents = world.tiles[: len(self._stage)]["continent"]
        units = world.units[: world.status.unit_count]
        tiles = [*_cities(world)["tile"], *units["tile"][units["owner"] == world.status.seat]]
        self._stage |= np.isin(continents, continents[tiles]) & (continents > 0)


def _cities(world: World) -> Any:
    return world.cities[: world.status.city_count]


def bits(flags: int) -> list[int]:
    return [bit for bit in range(flags.bit_length()) if flags >> bit & 1]


def extras_on(flags: int, further_extra: int) -> list[int]:
    """A tile's extras, as rows of `Rules.extras`."""
    return bits(flags) + ([further_extra] if further_extra else [])


def _describe(look: tuple[Any, ...]) -> dict[str, Any]:
    extras, further_extra, sight, terrain, owner, city_owner, city_id, citizens, name = look
    city = {"id": city_id, "owner": city_owner, "size": citizens, "name": text(name)} if city_id else None
    sight = Sight(sight).name.lower()
    return {
        "sight": sight,
        "terrain": terrain,
        "extras": extras_on(extras, further_extra),
        "owner": owner,
        "city": city,
    }


def _events(before: World, after: World) -> Iterator[dict[str, Any]]:
    """Cities founded, captured and destroyed, and players who died, between two moments."""
    old, new = (
        {id: rest for id, *rest in _cities(world)[["id", "owner", "tile", "name"]].tolist()}
        for world in (before, after)
    )
    for id, (owner, tile, name) in (old | new).items():
        place = {"tile": tile, "city": text(name)}
        if id not in old:
            yield {"kind": "founding", "player": owner, **place}
        elif id not in new:
            yield {"kind": "ruin", "loser": owner, **place}
        elif old[id][0] != owner:
            yield {"kind": "capture", "player": owner, "loser": old[id][0], **place}
    for index, player in enumerate(before.players[: before.status.player_count]):
        if player.alive and not player.barbarian and not after.players[index].alive:
            yield {"kind": "defeat", "loser": index}
