"""The spaces of observations and actions."""

import copy
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from civreader.actions.labels import LABEL_COUNT
from civreader.envs.board import Empire, Plane
from civreader.envs.menu import COLUMNS, ROWS, Answer, Asked
from civreader.world import Rules
from civreader.world.record import NONE, fields_of

Observation = dict[str, NDArray[Any]]


class Choices(spaces.MultiDiscrete):
    """A column for each row. Unlike its parent, it takes an observation's `action_mask` as it is."""

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        if isinstance(mask, np.ndarray) and probability is None:
            allowed = mask.reshape(*self.shape, COLUMNS)
            return (self.np_random.random(allowed.shape) * allowed).argmax(axis=-1)
        return super().sample(mask, probability)


@batch_space.register(Choices)
def _batched(space: Choices, n: int = 1) -> Choices:
    """Gymnasium would make a `Box` of it, which takes no mask."""
    return Choices(np.stack([space.nvec] * n), seed=copy.deepcopy(space.np_random))


def action_space() -> Choices:
    return Choices(np.full(ROWS, COLUMNS))


def observation_space(rules: Rules, bytes_as: Any) -> spaces.Space[Any]:
    """`bytes_as` is the type of the packed labels."""

    def numbers(*shape: int) -> spaces.Box:
        return spaces.Box(NONE, np.iinfo(np.int16).max, shape, np.int16)

    return spaces.Dict(
        map=numbers(len(Plane), int(rules.map.height), int(rules.map.width)),
        empire=spaces.Box(-(2**30), 2**30, (len(fields_of(Empire)),), np.int32),
        techs=spaces.MultiBinary(int(rules.tech_count)),
        actors=numbers(ROWS, len(fields_of(Asked))),
        state_labels=spaces.MultiBinary((ROWS, LABEL_COUNT)),
        choices=numbers(ROWS, COLUMNS, len(fields_of(Answer))),
        choice_labels=spaces.Box(
            np.iinfo(bytes_as).min, np.iinfo(bytes_as).max, (ROWS, COLUMNS, 8), bytes_as
        ),
        action_mask=spaces.MultiBinary((ROWS, COLUMNS)),
    )
