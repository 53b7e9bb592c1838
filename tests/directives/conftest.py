from dataclasses import replace

import pytest

from civreader import Game
from civreader.directives.language import Lexicon


@pytest.fixture(scope="session")
def lexicon():
    classic = Lexicon.of(Game.new().rules())
    return replace(
        classic, titles={**classic.titles, "RIVAL": {name: name for name in ("Caesar", "Hammurabi")}}
    )
