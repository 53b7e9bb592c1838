"""The versions of Freeciv that there is an engine for, and all that Python must know of their differences."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from civreader.settings import EngineName


@dataclass(frozen=True, kw_only=True)
class Version:
    release: str
    save_format: int
    """The number that its saves carry. It loads none with a higher one."""
    ruleset_format: str
    """The capability that its rulesets declare."""
    map_shape: Callable[[Sequence[str], Sequence[str]], dict[str, str]]
    """The server settings for a map's wraps (of WRAPX and WRAPY) and its tiles (of ISO and HEX)."""


VERSIONS: dict[EngineName, Version] = {
    "3.0": Version(
        release="3.0.6",
        save_format=40,
        ruleset_format="+Freeciv-3.0-ruleset",
        map_shape=lambda wraps, tiles: {"topology": "|".join([*wraps, *tiles])},
    ),
    "3.2": Version(
        release="3.2.6",
        save_format=60,
        ruleset_format="+Freeciv-3.2-ruleset",
        map_shape=lambda wraps, tiles: {"wrap": "|".join(wraps), "topology": "|".join(tiles)},
    ),
}
"""Oldest first."""
