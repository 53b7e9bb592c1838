"""`text`, shown the rules that a variant hides. Beside `text` with no manual, it gives the truth's worth.

    civreader arena --agents text,examples.told:Told --scenario variant --variant-manual none --out runs/told

This uses the package's internals, so it belongs to this release alone.
"""

from dataclasses import replace

from civreader import Game
from civreader.agents.reading import Text
from civreader.engine.access import true_rules


class Told(Text):
    def act(self, game):
        position = game.snapshot()
        origin = replace(position.origin, shown_rules=true_rules(game), true_rules=true_rules(game))
        return super().act(Game(replace(position, origin=origin)))
