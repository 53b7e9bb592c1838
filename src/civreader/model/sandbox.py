"""The memory in which one thread imagines games."""

from civreader.model.paths import Paths
from civreader.world.record import Bits, Record
from civreader.world.state import World


class Sandbox(Record):
    seed: Bits
    """Of the simulator's dice, and under fair sight of all that is unseen."""
    start_seed: Bits
    """Under fair sight, the seed with which `start` was guessed."""
    failed: bool
    """Only the exact simulator can fail."""
    start: World
    world: World
    paths: Paths
    """Across `start`."""
