"""Advice as one frame for the replay viewer. It is made from the player's known world alone."""

from typing import Any

import numpy as np

from civreader.advice.adviser import Advice, Briefing
from civreader.advice.report import title, why
from civreader.engine import Game
from civreader.explain.reasons import Reason
from civreader.manual import Sentence
from civreader.replay.frames import CITY_FIELDS, UNIT_FIELDS, extras_on, in_pieces
from civreader.replay.layout import layout
from civreader.replay.legend import legend, scorer, text
from civreader.replay.record import ACTIONS
from civreader.replay.recorder import ALTERNATIVES
from civreader.replay.spectator import Spectator
from civreader.rollout.records import Choice
from civreader.world import Action, World
from civreader.world.record import NONE


def picture(game: Game, briefing: Briefing, *, watched: bool = False) -> dict[str, Any]:
    advice = briefing.advice
    rules, known, spectator = game.rules(), game.world("fair"), Spectator(game.clone())
    status, seat = known.status, int(known.status.seat)
    tiles, units = known.tiles[: rules.map.tile_count], known.units[: status.unit_count]
    cities, player = known.cities[: status.city_count], known.players[seat]
    charted = np.flatnonzero(tiles["known"]).tolist()
    layer = [(tile, look) for look, tile in enumerate(charted)]
    sentences: dict[Sentence, int] = {}
    frame = {
        "turn": game.turn,
        "tiles": {NONE: layer, seat: layer},
        "units": [[*unit, [seat]] for unit in units[UNIT_FIELDS].tolist()],
        "cities": cities[cities["owner"] == seat][CITY_FIELDS].tolist(),
        "players": {seat: {name: int(player[name]) for name in ("gold", "government", "researching")}},  # type: ignore[index]
        "events": [],
        "orders": [_order(step.choice) for one in advice for step in one.steps],
        "reasons": [_decision(one, sentences) for one in advice],
    }
    met = {seat, *(int(owner) for rows in (tiles, units, cities) for owner in np.unique(rows["owner"]))}
    nations = spectator.standings(known)["nation"]
    # The page opens on the player's cities, since one far-off ship would shrink them to dots.
    homes = [one.tile for one in advice if one.kind == "city"]
    stage = _around(game, homes or [one.tile for one in advice if one.id] or [0])
    return {
        "advice": title(known),
        "briefing": {name: getattr(briefing, name) for name in ("standing", "plan", "under_way", "dangers")},
        "watched": watched,
        "scorer": scorer("best"),
        "actions": list(ACTIONS),
        "unitFields": [*UNIT_FIELDS, "watchers"],
        "cityFields": CITY_FIELDS,
        "sentences": [in_pieces(sentence) for sentence in sentences],
        "frames": [frame],
        "seat": seat,
        "players": [
            _player(known, index, nations[index]) if index in met else {} for index in range(max(met) + 1)
        ],
        "looks": [_look(known, tile) for tile in charted],
        "map": layout(rules.map, np.isin(range(len(tiles)), stage)) | {"stage": stage},
        **legend(rules, spectator.terrain_art()),
    }


def _around(game: Game, tiles: list[int]) -> list[int]:
    near = game.rules().map.places[:]["near"][tiles, :21]
    return list(np.unique(near[near != NONE]).tolist())


def _player(known: World, index: int, nation: bytes) -> dict[str, Any]:
    player = known.players[index]
    return {"name": text(player.name), "nation": text(nation), "barbarian": bool(player.barbarian)}


def _look(known: World, tile: int) -> dict[str, Any]:
    square, city = known.tiles[tile], None
    if square.city != NONE:
        town = known.cities[square.city]
        city = {
            "id": int(town.id),
            "owner": int(town.owner),
            "size": int(town.citizens),
            "name": text(town.name),
        }
    return {
        "sight": "seen" if square.seen else "remembered",
        "terrain": int(square.terrain),
        "extras": extras_on(int(square.extras), int(square.further_extra)),
        "owner": int(square.owner),
        "city": city,
    }


def _order(choice: Choice) -> list[Any]:
    order = choice.order
    return [Action(order.action).name.lower(), int(choice.id), int(order.target), int(order.detail)]


def _decision(advice: Advice, sentences: dict[Sentence, int]) -> dict[str, Any]:
    steps = [_step(step.reason, sentences) for step in advice.steps]
    return {
        "actor": advice.actor,
        "id": advice.id,
        "order": advice.order,
        "note": advice.note,
        "why": why(advice),
        "priority": advice.priority,
        "steps": steps,
    }


def _step(reason: Reason, sentences: dict[Sentence, int]) -> dict[str, Any]:
    """Numbers the reason's sentence in `sentences`, if it is new."""
    step = {
        "order": reason.order,
        "value": reason.value,
        "alternatives": reason.alternatives[:ALTERNATIVES],
        "others": len(reason.alternatives[ALTERNATIVES:]),
        "action_words": reason.action_words,
        "state_words": reason.state_words,
    }
    if reason.sentence is not None:
        step["sentence"] = sentences.setdefault(reason.sentence, len(sentences))
        step["influence"] = reason.influence
    return step
