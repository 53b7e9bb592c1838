"""Random numbers from a counter, so that a state carries its dice in one field."""

from civreader.jit import jit
from civreader.world.hashing import mix
from civreader.world.state import World


@jit
def seed_rng(world: World, seed: int) -> None:
    world.status.dice = int(seed) << 32


@jit
def rng_for(world: World, purpose: int) -> None:
    """Skip to this turn's dice for one purpose: roll-outs with one seed share luck even as they part."""
    world.status.dice = world.status.dice >> 32 << 32 | mix(world.status.turn, purpose) >> 1


@jit
def roll(world: World, sides: int) -> int:
    """A number from 0 up to, and not including, `sides`."""
    world.status.dice += 1
    return mix(world.status.dice >> 32, world.status.dice) * int(sides) >> 32


@jit
def chance(world: World, probability: float) -> bool:
    return roll(world, 1 << 24) < probability * (1 << 24)
