"""The `options` of `reset`."""

import warnings
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from civreader.settings import GameSettings


def with_options(settings: GameSettings, options: Mapping[str, Any] | None, *known: str) -> GameSettings:
    """The settings with the `known` options. Another only gets a warning, as PettingZoo's test passes one."""
    given = dict(options or {})
    if unknown := [name for name in given if name not in known]:
        warnings.warn(
            f"reset does not use the option {unknown[0]!r}: it takes {', '.join(known)}", stacklevel=3
        )
    return replace(settings, **{name: value for name, value in given.items() if name in known})
