"""The names in a ruleset's tables, as text.

A row's `name` is what rules, saves and trained weights call it, and its `title` is what a player sees. They
can differ: the Colosseum of `civ2civ3` is shown as an Amphitheater.
"""

from typing import Any, Literal

Naming = Literal["name", "title"]


def names(first: int, rows: Any, naming: Naming = "name") -> dict[int, str]:
    """Each row's name, numbered from `first`."""
    return {first + index: name.decode(errors="replace") for index, name in enumerate(rows[naming])}
