"""The memory in which one thread imagines games."""

from civreader.model.outlook import Outlook
from civreader.model.paths import Paths
from civreader.model.perceptron import Perceptron, Query
from civreader.world.record import Bits, Record
from civreader.world.state import World


class Sandbox(Record):
    habits: Perceptron
    query: Query
    seed: Bits
    imagined: Bits
    """Under fair sight, the seed with which `start` was drawn from `known`."""
    engine_reset: Bits
    """With `engine_step`, the addresses of the bridge's roll-out functions, for the exact simulator."""
    engine_step: Bits
    outlook: Outlook
    known: World
    start: World
    world: World
    paths: Paths
