"""The course of a hosted game: the agent moves, the guest moves, the turn is played and saved."""

import socket
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from civreader.agents import Agent
from civreader.agents.conduct import agents_code
from civreader.engine.hosted import HostedGame
from civreader.hosting.switchboard import Switchboard
from civreader.settings import GameSettings


@dataclass(frozen=True, kw_only=True)
class Ending:
    """How the game went for a guest."""

    outcome: str
    turns: int
    score: int
    opponent_score: int
    """The agent's."""


class Session:
    def __init__(
        self,
        listener: socket.socket,
        settings: GameSettings,
        *,
        seed: int,
        agent: Agent,
        save: Path,
        tell: Callable[[str], None],
        guests: int = 1,
    ) -> None:
        self._hosted = HostedGame(settings, seed=seed, port=listener.getsockname()[1], guests=guests)
        self._switchboard = Switchboard(listener, self._hosted, tell)
        self._agent, self._save, self._tell = agent, save, tell
        self._first_turn, self._limit = self._hosted.game.turn, settings.turns
        self._present = 0
        self.game = self._hosted.for_agent()
        """The first position, as the agent sees it."""

    def run(self, ready: Callable[[], None], ended: Callable[[list[Ending]], None]) -> None:
        """Play to the end, and stay until the guests have left. The game is saved whatever stops it."""
        hosted, deliver = self._hosted, self._switchboard.deliver
        with closing(self._switchboard):
            try:
                self._begin_turn()
                ready()
                while self._wait_for_guest():
                    deliver(hosted.play_turn())
                    self._begin_turn()
            finally:
                hosted.game.save(self._save)
                self._tell(f"Saved turn {hosted.game.turn} in {self._save}")
            ended([self._ending(seat) for seat in range(hosted.guests)])
            deliver(hosted.end())
            while hosted.visit.lines:
                self._switchboard.serve()

    def _has_ended(self) -> bool:
        game = self._hosted.game
        return game.over or self._hosted.visit.guest_is_out or 0 < self._limit <= game.turn - self._first_turn

    def _begin_turn(self) -> None:
        hosted = self._hosted
        if hosted.visit.we_are_to_move and not self._has_ended():
            with agents_code():
                orders = self._agent.act(hosted.for_agent())
            self._switchboard.deliver(hosted.move(orders))
        hosted.game.save(self._save)

    def _wait_for_guest(self) -> bool:
        """Until every guest's move is done, however long that takes. Returns whether the game goes on."""
        while self._hosted.visit.guest_to_move and not self._has_ended():
            present, guests = self._hosted.visit.lines.bit_count(), self._hosted.guests
            if present != self._present:
                news = "joined" if present > self._present else "left, and the game waits"
                news = f"the player has {news}" if guests == 1 else f"{present} of {guests} players are here"
                self._tell(f"Turn {self._hosted.game.turn}: {news}.")
                self._present = present
            self._switchboard.serve()
        return not self._has_ended()

    def _ending(self, seat: int) -> Ending:
        game, guest = self._hosted.game, self._hosted.guest_status(seat)
        return Ending(
            outcome="loss" if self._hosted.visit.out >> seat & 1 else guest.outcome,
            turns=game.turn - self._first_turn,
            score=guest.score,
            opponent_score=game.scores[0],
        )
