"""A player's instructions: which agents take them, and what they come to in a game."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from civreader.errors import InputError

if TYPE_CHECKING:
    from civreader.directives.directive import Directive
    from civreader.engine import Game


def cannot_obey(name: str) -> InputError:
    return InputError(
        f"the agent {name!r} cannot obey instructions: choose best, or your own that takes settings"
    )


def understand(game: "Game", texts: Sequence[str]) -> "list[tuple[Directive, str]]":
    """Each directive with its instruction, or `InputError` if `best` could not obey them all in this game."""
    if not texts:
        return []
    from civreader.directives.language import Lexicon, instructions
    from civreader.planning.plans import MAX_INSTRUCTIONS

    found = instructions(Lexicon.of(game.rules(), game.world("fair")), texts)
    if len(found) > MAX_INSTRUCTIONS:
        raise InputError(
            f"the instructions come to {len(found)} directives, and at most {MAX_INSTRUCTIONS} are kept"
        )
    return found
