"""`text`, told the rules that a variant hides. Beside `text` with no manual, it gives the truth's worth.

    civreader arena --agents text,examples.told:Told --scenario variant --variant-manual none --out runs/told

This uses the package's internals, so it belongs to this release alone.
"""

from dataclasses import replace

from civreader import Game
from civreader.agents.reading import Text
from civreader.engine.access import true_rules
from civreader.variants.hiding import SHOWN_STRENGTH, secret_units


class Told(Text):
    def act(self, game):
        position = game.snapshot()
        origin = replace(position.origin, shown_rules=true_rules(game), true_rules=true_rules(game))
        return super().act(Game(replace(position, origin=origin)))

    def prepare(self, game):
        """Give the attacker and its tech the bonus that a perfect reading of the manual would.

        No feature of Q says what a tech allows, and a roll-out mostly ends before the first one is known.
        """
        search, rules = super().prepare(game), game.rules()
        for unit in secret_units(rules):
            if rules.unit_types[unit].attack > SHOWN_STRENGTH:
                for subject in unit, self.vocabulary.leads_to[unit]:
                    self.reader.layers.priors[subject] = self.method.learning.trust
        return search
