"""The names in a ruleset's tables, as text."""

from typing import Any


def names(first: int, rows: Any) -> dict[int, str]:
    """Each row's name, numbered from `first`."""
    return {first + index: name.decode(errors="replace") for index, name in enumerate(rows["name"])}
