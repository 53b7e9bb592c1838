"""Fair sight, enforced on a user's agent: it gets a game that holds only what its player knows."""

import copy
import hashlib
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Self, cast

import numpy as np

from civreader.agents import Agent
from civreader.engine import Game
from civreader.engine.access import AUTOPLAY, Origin, Position, check_orders, true_rules
from civreader.engine.library import Snapshot, Status
from civreader.errors import InputError
from civreader.settings import MAX_SEED, EngineName, Sight, check_choice, check_range
from civreader.world import Orders, Rules, World
from civreader.world.orders import keep_to_known_land

if TYPE_CHECKING:
    from civreader.rollout.future import Future


class Blindfold:
    """Keeps an agent to what its player knows, and notes if it asks for what only the real game can give."""

    def __init__(self, player: Agent, seed: int) -> None:
        self._player, self._seed = player, seed
        self.slipped = False

    def act(self, game: Game) -> Orders:
        def reveal() -> Snapshot:
            self.slipped = True
            return game.snapshot().snapshot

        known, origin = game.world("fair"), game.snapshot().origin
        status = Status(turn=game.turn, score=game.scores[0], opponent_score=_best_rival(game.rules(), known))
        seed = zlib.crc32(f"{self._seed} {game.turn}".encode()) % MAX_SEED
        moment = Moment(known, status, origin, game.engine, seed, reveal)
        orders = self._player.act(KnownGame(cast(Position, moment)))
        if orders is not None:
            check_orders(orders)
            keep_to_known_land(orders)
            self.slipped |= bool(AUTOPLAY in orders.given[: orders.count]["action"])
        return orders


@dataclass(frozen=True, eq=False)
class Moment:
    """Stands in for a `Position`."""

    known: World
    status: Status
    origin: Origin
    engine: EngineName
    seed: int
    reveal: Callable[[], Snapshot]
    future: "Future | None" = None
    """After a step: the guess that is being played on."""

    @property
    def snapshot(self) -> Snapshot:
        if self.future is not None:
            raise InputError("under fair sight a stepped game is a guess, which Freeciv cannot save or play")
        return self.reveal()

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> Any:
        raise TypeError("a game cannot be pickled: use Game.save and Game.load")


class KnownGame(Game):
    """Shows what the seat knows whatever it is asked for, and steps a guess at the rest on `fast`."""

    @property
    def _moment(self) -> Moment:
        return cast(Moment, self._position)

    @property
    def engine(self) -> EngineName:
        return self._moment.engine

    def world(self, sight: Sight = "fair") -> World:
        check_choice("sight", sight, Sight)
        return copy.copy(self._moment.known)

    def step(self, orders: Orders | None = None) -> None:
        from civreader.rollout.future import Future

        orders = Orders.new() if orders is None else orders
        check_orders(orders)
        if self.over:
            return
        rules, now = true_rules(self), self._moment
        future = (now.future or Future.guessed(rules, now.known, now.seed)).after(orders, now.seed)
        known, status = future.known(), future.status()
        status.opponent_score = _best_rival(rules, known)
        self.restore(cast(Position, replace(now, known=known, status=status, future=future)))

    def restore(self, mark: Position) -> None:
        if not isinstance(cast(object, mark), Moment):
            raise InputError("under fair sight, a game goes back only to its own snapshots")
        self._position = mark

    def clone(self, seed: int | None = None) -> Game:
        if seed is None:
            return KnownGame(self._position)
        check_range("seed", seed, 0, MAX_SEED)
        return KnownGame(cast(Position, replace(self._moment, seed=int(seed))))

    def digest(self) -> str:
        parts = [b"%d" % self._moment.seed, *_values(np.asarray(self._moment.known))]
        return hashlib.sha256(b"".join(parts)).hexdigest()[:32]


def _best_rival(rules: Rules, known: World) -> int:
    from civreader.model.score import rivals_of, scores_of  # Compiled, and `--help` must not wait for Numba.

    return int(scores_of(rules, known)[rivals_of(known)].max(initial=0))


def _values(rows: Any) -> Iterator[bytes]:
    """Field by field, since C leaves anything in the gaps between them."""
    if rows.dtype.names is None:
        yield rows.tobytes()
    for name in rows.dtype.names or ():
        if name != "padding":
            yield from _values(rows[name])
