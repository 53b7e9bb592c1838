"""What the Gymnasium and PettingZoo environments share: all but the shape of their calls."""

import copy
import functools
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, ClassVar, Literal, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from civreader.actions.vocabulary import Vocabulary
from civreader.engine import Game
from civreader.engine.game import start_game
from civreader.envs import picture, spaces
from civreader.envs.board import Plane
from civreader.envs.observer import Observer, Offer
from civreader.envs.simulations import Exact, Fast
from civreader.envs.spaces import Observation
from civreader.errors import InputError
from civreader.guide import default_manual
from civreader.manual import read_manual
from civreader.replay.spectator import Spectator
from civreader.settings import (
    MAX_SEED,
    EngineName,
    GameSettings,
    Level,
    Scenario,
    Simulator,
    VariantManual,
    check_choice,
    check_range,
)
from civreader.world import Orders

REWARDS = {"win": 1.0, "loss": -1.0, "undecided": 0.0}
METADATA = {"render_modes": ["rgb_array"], "render_fps": 4}


class Step(NamedTuple):
    """What one seat is told."""

    observation: Observation
    reward: float
    terminated: bool
    truncated: bool
    info: dict[str, Any]


class Episodes:
    """Games in which the first `seats` players learn. With one seat, the built-in AI has the rest."""

    planes: ClassVar = tuple(plane.name.lower() for plane in Plane)
    _SCENARIOS: ClassVar[object] = Literal["duel", "variant"]
    _BYTES: ClassVar[type] = np.uint8

    def __init__(
        self,
        seats: int,
        further: Mapping[str, Any],
        /,
        *,
        scenario: Scenario = "duel",
        variant_manual: VariantManual = GameSettings.variant_manual,
        simulator: Simulator = "exact",
        turns: int = GameSettings.turns,
        ruleset: str | None = None,
        opponent: Level | None = None,
        engine: EngineName | None = None,
        manual: str | Path | None = None,
        encoding: str | None = None,
        render_mode: str | None = None,
    ) -> None:
        """`further` has any other fields of `GameSettings`."""
        check_choice("scenario", scenario, self._SCENARIOS)
        check_choice("simulator", simulator, Simulator)
        if render_mode not in (None, "rgb_array"):
            raise InputError(f"unknown render_mode {render_mode!r}: choose rgb_array, or None")
        if not isinstance(manual, str | os.PathLike | None):
            raise InputError(f"manual must be the path of a file or folder, not {manual!r}")
        self.render_mode = render_mode
        self._seats, self._simulator = seats, simulator
        self._settings = GameSettings(
            scenario=scenario,
            variant_manual=variant_manual,
            ruleset=ruleset,
            opponent=opponent,
            turns=turns,
            engine=engine,
            **further,
        )
        lines = None if manual is None else read_manual(manual, encoding=encoding)
        self._manual = None if lines is None else tuple(line.text for line in lines)
        game = self._new_game(0)
        self._name(game)
        self._colours = Spectator(game).terrain_art()["colour"].tolist()
        self._observations = spaces.observation_space(game.rules(), self._BYTES)
        self._observers = [Observer() for _ in range(seats)]
        self._simulation: Exact | Fast | None = None
        self._offers: dict[int, Offer] = {}
        self._maps: dict[int, NDArray[np.int16]] = {}

    @property
    def sentences(self) -> tuple[str, ...]:
        """The manual. A variant has another, and other `labels`, after each reset."""
        return self._manual or _default_sentences(self._ruleset, self._engine)

    def describe(self, observation: Observation, row: int, column: int = 0) -> str:
        """In the manual's words, a row's actor and the labels of its state, and one of its choices."""
        check_range("row", row, 0, len(observation["actors"]) - 1)
        check_range("column", column, 0, int(observation["action_mask"][row].sum()) - 1)
        labels, (action, subject, _, _) = self.labels, observation["choices"][row, column]
        marks = np.unpackbits(observation["choice_labels"][row, column].view(np.uint8), bitorder="little")
        words = [labels.actors.get(observation["actors"][row, 1])]
        words += [labels.marks.get(int(mark)) for mark in observation["state_labels"][row].nonzero()[0]]
        if column:
            words += [labels.actions[action], labels.subjects.get(subject)]
            words += [labels.marks.get(int(mark)) for mark in marks.nonzero()[0]]
        return " ".join(filter(None, words))

    def clone(self, seed: int | None = None) -> Self:
        """An independent copy at the same moment, with new dice if `seed` is given."""
        other = copy.deepcopy(self)
        if seed is not None:
            check_range("seed", seed, 0, MAX_SEED)
            other._running().reseed(int(seed))
        return other

    def _new_game(self, seed: int) -> Game:
        return start_game(self._settings, seed=seed, seats=self._seats)

    def _name(self, game: Game) -> None:
        """Take the names and the manual of a game."""
        self.labels = Vocabulary.of(game.rules())
        self._ruleset, self._engine = game.ruleset, game.engine

    def _running(self) -> Exact | Fast:
        if self._simulation is None:
            raise InputError("there is no game yet: call reset")
        return self._simulation

    def _begin(self, seed: int | None, rng: np.random.Generator) -> dict[int, Step]:
        """A seed that `Game.new` would take gives that game's map. Any other is drawn from `dice`."""
        self._seed = seed if seed is not None and seed <= MAX_SEED else int(rng.integers(MAX_SEED + 1))
        game, seats = self._new_game(self._seed), self._seats
        if game.ruleset != self._ruleset:
            self._name(game)
        self._simulation = Exact(game, seats) if self._simulator == "exact" else Fast(game, seats, self._seed)
        self._played = 0
        return self._tell(list(range(seats)))

    def _play(self, actions: Mapping[int, Any]) -> dict[int, Step]:
        """Play a turn, given an action for each seat that is still in. The seats take turns to move first."""
        simulation, seats = self._running(), list(self._offers)
        if not seats:
            raise InputError("the game has ended: call reset")
        first = self._played % len(seats)
        simulation.step({seat: self._orders(seat, actions[seat]) for seat in seats[first:] + seats[:first]})
        self._played += 1
        return self._tell(seats)

    def _orders(self, seat: int, action: Any) -> Orders:
        return self._observers[seat].orders(self._offers[seat], action)

    def _tell(self, seats: list[int]) -> dict[int, Step]:
        simulation, steps, self._offers = self._running(), {}, {}
        for seat in seats:
            view = simulation.views[seat]
            observation, offer = self._observers[seat].observe(simulation.rules, view, self._observations)
            over, outcome, score, opponent_score = simulation.standings[seat]
            truncated = not over and 0 < self._settings.turns <= self._played
            if not (over or truncated):
                self._offers[seat] = offer
            if self.render_mode is not None:
                self._maps[seat] = observation["map"].copy()
            info = {"seed": self._seed, "outcome": outcome, "score": score, "opponent_score": opponent_score}
            steps[seat] = Step(observation, REWARDS[outcome], over, truncated, info)
        return steps

    def _picture(self) -> NDArray[np.uint8] | None:
        """What each seat knows, side by side."""
        if self.render_mode is None:
            return None
        self._running()
        return np.hstack([picture.draw(planes, self._colours) for planes in self._maps.values()])

    def _end(self) -> None:
        self._simulation, self._offers = None, {}


@functools.lru_cache(maxsize=1)
def _default_sentences(ruleset: str, engine: EngineName) -> tuple[str, ...]:
    return tuple(sentence.text for sentence in default_manual(ruleset, engine))
