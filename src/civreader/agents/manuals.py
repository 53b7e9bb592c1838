"""Which sentences an agent reads."""

from collections.abc import Sequence

from civreader.agents.searching import S, Searcher
from civreader.engine import Game
from civreader.guide import default_manual
from civreader.manual import Sentence, read_manual
from civreader.settings import SearchSettings


class Reader(Searcher[S]):
    """An agent with a manual: the one in its settings, or else Freeciv's help for the game's ruleset."""

    def __init__(self, *, seed: int, settings: SearchSettings) -> None:
        super().__init__(seed=seed, settings=settings)
        path = settings.manual
        self.manual = None if path is None else read_manual(path, encoding=settings.encoding)

    def sentences(self, game: Game) -> Sequence[Sentence]:
        return self.manual or default_manual(game.ruleset, game.engine)
