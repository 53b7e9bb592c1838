"""Hashes that serve as random numbers: the same seed and key always give the same one."""

from civreader.jit import jit

WORD = 0xFFFFFFFF


@jit
def mix(first: int, second: int) -> int:
    """A 32-bit hash of two numbers. No product overflows 64 bits, so it runs the same uncompiled."""
    value = ((int(first) & WORD) * 0x2C1B3C6D + (int(second) & WORD) * 0x297A2D39 + 0x9E3779B9) & WORD
    value = ((value >> 16 ^ value) * 0x21F0AAAD) & WORD
    value = ((value >> 15 ^ value) * 0x735A2D97) & WORD
    return value >> 15 ^ value


@jit
def uniform(seed: int, key: int) -> float:
    """A hash as a number strictly between 0 and 1."""
    return (mix(seed, key) + 0.5) / (1 << 32)
