"""Freeciv for reinforcement learning. Importing this registers `civreader/Game-v0` and `Duel-v0`."""

from typing import TYPE_CHECKING, Any

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("the environments need an extra: pip install 'civreader[envs]'") from error

if TYPE_CHECKING:
    from civreader.envs.parallel import ParallelDuel

__all__ = ["parallel_env"]

gymnasium.register("civreader/Duel-v0", entry_point="civreader.envs.single:Duel")
gymnasium.register(
    "civreader/Game-v0",
    entry_point="civreader.envs.single:AnyGame",
    vector_entry_point="civreader.envs.vector:make_vector",
)


def parallel_env(players: int = 2, **options: Any) -> "ParallelDuel":
    """PettingZoo's parallel environment, in which every player learns. The options are Gymnasium's."""
    from civreader.envs.parallel import ParallelDuel

    return ParallelDuel(players, **options)
