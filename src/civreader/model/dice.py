"""Random numbers from a counter, so that a state carries its dice in one field."""

from civreader.world.jit import jit
from civreader.world.state import World

WORD = 0xFFFFFFFF


@jit
def mix(first: int, second: int) -> int:
    """A 32-bit hash of two numbers. No product overflows 64 bits, so it runs the same uncompiled."""
    value = ((int(first) & WORD) * 0x2C1B3C6D + (int(second) & WORD) * 0x297A2D39 + 0x9E3779B9) & WORD
    value = ((value >> 16 ^ value) * 0x21F0AAAD) & WORD
    value = ((value >> 15 ^ value) * 0x735A2D97) & WORD
    return value >> 15 ^ value


@jit
def luck(seed: int, key: int) -> float:
    """A hash as a number strictly between 0 and 1."""
    return (mix(seed, key) + 0.5) / (1 << 32)


@jit
def seed_dice(world: World, seed: int) -> None:
    world.status.dice = int(seed) << 32


@jit
def dice_for(world: World, purpose: int) -> None:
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
