"""A game in which guests play seats through Freeciv's client, and another seat is ours.

The engine has no sockets. It has numbered lines, and whoever has the sockets carries their bytes.
"""

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from civreader.engine.access import apply_orders, changing, reading
from civreader.engine.game import Game, start_game
from civreader.engine.library import Engine, Status
from civreader.errors import InputError
from civreader.settings import GameSettings, Sight, check_range
from civreader.world import Orders, World
from civreader.world.orders import keep_to_known_land

LINES = 8
MOST_GUESTS = 6

# No clock runs, all seats move in the same phase, and a save remembers who has finished moving.
_SERVER = {"timeout": "0", "first_timeout": "-1", "phasemode": "ALL", "turnblock": "ENABLED"}


class Visit(ctypes.Structure):
    """Mirrors `struct visit` in guest.c.

    `lines` has a bit for each line on which a guest plays, and `out` for each seat that is dead or has
    surrendered. `guest_to_move` holds if it does for any guest, and `guest_is_out` if it does for all.
    """

    _fields_ = [
        (name, ctypes.c_int) for name in ("lines", "out", "guest_to_move", "guest_is_out", "we_are_to_move")
    ]


class Mail(NamedTuple):
    """What to send down a line, and whether to hang up afterwards."""

    line: int
    content: bytes
    last: bool


class FairGame(Game):
    """A game that shows only what our player knows, whatever it is asked for."""

    def world(self, sight: Sight = "fair") -> World:
        return super().world("fair")


class HostedGame:
    """Each method that changes the game returns the mail that this caused."""

    def __init__(self, settings: GameSettings, *, seed: int, port: int, guests: int = 1) -> None:
        """`settings.player` is the first guest's. `port` is only shown to the client."""
        check_range("humans", guests, 1, MOST_GUESTS)
        if settings.players is not None and settings.players <= guests:
            raise InputError(f"players must be at least {guests + 1}: the humans, and the agent")
        self.guests = guests
        self.game = start_game(settings, seed=seed, server=_SERVER, seats=guests + 1)
        self.visit = Visit()
        self._lines: set[int] = set()
        self._call("cr_expect_guests", port)

    def for_agent(self) -> Game:
        """A copy, so that nothing that an agent does to it can reach the guest."""
        return FairGame(self.game.snapshot())

    def guest_status(self, seat: int = 0) -> Status:
        with reading(self.game) as engine:
            engine.call("cr_sit", seat)
            return engine.status()

    def connect(self, line: int, address: str) -> list[Mail]:
        self._lines.add(line)
        return self._call("cr_connect", line, address.encode())

    def receive(self, line: int, content: bytes) -> list[Mail]:
        """No bytes at all mean that the client has gone."""
        return self._call("cr_receive", line, content, len(content))

    def move(self, orders: Orders) -> list[Mail]:
        """Give our orders, whose units then find their way by our own map, and end our move."""
        keep_to_known_land(orders)
        with self._delivering() as (engine, mail):
            apply_orders(engine, orders)
            engine.call("cr_end_move")
        return mail

    def play_turn(self) -> list[Mail]:
        return self._call("cr_play_hosted_turn")

    def end(self) -> list[Mail]:
        """Show the guest the final scores and the whole map."""
        return self._call("cr_end_hosted_game")

    def _call(self, name: str, *arguments: object) -> list[Mail]:
        with self._delivering() as (engine, mail):
            engine.call(name, *arguments)
        return mail

    @contextmanager
    def _delivering(self) -> Iterator[tuple[Engine, list[Mail]]]:
        mail: list[Mail] = []
        visit = Visit()
        with changing(self.game) as engine:
            yield engine, mail
            mail += [_collect(engine, line) for line in self._lines]
            engine.call("cr_visit", ctypes.byref(visit))
        self.visit, self._lines = visit, {letter.line for letter in mail if not letter.last}


def _collect(engine: Engine, line: int) -> Mail:
    content, size, is_open = ctypes.c_void_p(), ctypes.c_int(), ctypes.c_bool()
    engine.call("cr_collect", line, *map(ctypes.byref, (content, size, is_open)))
    return Mail(line, ctypes.string_at(content, size.value), not is_open.value)
