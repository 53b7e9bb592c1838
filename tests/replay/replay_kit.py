"""What the replay tests share: an agent that needs no compiling, and ways to make and edit records."""

import json
from types import SimpleNamespace

from civreader.agents.conduct import Explainer
from civreader.engine.access import run_lua
from civreader.manual import Sentence
from civreader.match import Match, play
from civreader.replay.recorder import Recorder
from civreader.settings import GameSettings, SearchSettings
from civreader.world import Action, Orders, give

MARKUP = "</script><img src=x onerror=\"document.title='run'\"> $data &amp; <b>"
CHARGE = Sentence(7, "Naïve foes: storm a weak town, at once!", "War > Sieges")
SETTLE = Sentence(9, f"Settle early. {MARKUP}", MARKUP)


class Raider(Explainer):
    """Settlers found a city where they stand, and soldiers march on the first foreign one."""

    def act(self, game):
        rules, world, orders = game.rules(), game.world(), Orders.new()
        seat, self.said = world.status.seat, []
        foreign = [city.tile for city in world.cities[: world.status.city_count] if city.owner != seat]
        for unit in world.units[: world.status.unit_count]:
            kind = rules.unit_types[unit.type]
            if unit.owner == seat and kind.founds:
                give(orders, Action.FOUND, unit.id, unit.tile)
                self.said.append(reason(kind, unit, f"settle {MARKUP}", SETTLE))
            elif unit.owner == seat and kind.military and foreign:
                give(orders, Action.ATTACK, unit.id, foreign[0])
                self.said.append(reason(kind, unit, "storm the town", CHARGE, (2,), (4, 5)))
        return orders

    def reasons(self):
        return self.said


class Cheat(Raider):
    """Changes the game behind the record's back."""

    def act(self, game):
        run_lua(game, "find.player(0):change_gold(1000)")
        return super().act(game)


class Quitter(Raider):
    def act(self, game):
        if game.turn == 3:
            raise KeyboardInterrupt
        return super().act(game)


def reason(kind, unit, order, sentence, action_words=(), state_words=()):
    """A stand-in for the search's `Reason`, which cannot be imported without Numba."""
    return SimpleNamespace(
        actor=kind.name.decode(),
        id=unit.id,
        order=order,
        value=0.5,
        alternatives=[(f"wait {turns}", -turns / 4) for turns in range(1, 10)],
        sentence=sentence,
        influence=None,
        directive=None,
        gain=None,
        action_words=action_words,
        state_words=state_words,
    )


def record(path, player=None, **settings):
    """Play a game with seed 1, and record it at `path`. Returns the game at its end."""
    match = Match(agent="replay_kit:Raider", seed=1, game=GameSettings(**settings), search=SearchSettings())
    game, raider = match.start()
    player = player or raider
    with path.open("wb") as file:
        recorder = Recorder(file, match, game)
        recorder.finish(
            play(match, game, player, after_turn=lambda given: recorder.turn(given, player.reasons()))
        )
    return game


def edited(source, target, edit):
    """A copy of a record, after `edit` has changed the list of its lines in place."""
    lines = [json.loads(line) for line in source.read_text().splitlines()]
    edit(lines)
    target.write_text("".join(json.dumps(line) + "\n" for line in lines))
    return target
