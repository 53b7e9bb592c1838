"""Tells the user what a ruleset has that the fast simulator lacks. `bridge/gaps.c` finds it."""

import functools
import logging
import warnings

from civreader.world.rules import Rules


def listed(lines: bytes) -> str:
    return ", ".join(lines.decode(errors="replace").splitlines())


@functools.cache
def mention_once(topics: str) -> None:
    logging.getLogger("civreader").warning("the fast simulator leaves out %s", topics)


def warn_of_gaps(rules: Rules) -> None:
    """What nearly every ruleset has gets one line in the log, and anything else a `UserWarning`."""
    if rules.common_gaps:
        mention_once(listed(rules.common_gaps))
    if rules.unmodelled:
        gaps = listed(rules.unmodelled)
        warnings.warn(f"the fast simulator does not model these parts of the ruleset: {gaps}", stacklevel=3)
