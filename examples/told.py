"""`text`, told which unit of a variant attacks. Beside `text` with no manual, it gives the truth's worth.

    civreader arena --agents text,examples.told:Told --scenario variant --variant-manual none --out runs/told

This uses the package's internals, so it belongs to this release alone.
"""

from civreader.agents.reading import Text
from civreader.engine.access import true_rules
from civreader.variants.hiding import SHOWN_STRENGTH, secret_units


class Told(Text):
    def prepare(self, game):
        """Give the attacker and its tech the bonus that a perfect reading of the manual would.

        Showing it the true rules would not do, since no feature of Q says what a tech allows.
        """
        search, rules = super().prepare(game), true_rules(game)
        for unit in secret_units(rules):
            if rules.unit_types[unit].attack > SHOWN_STRENGTH:
                for subject in unit, self.vocabulary.leads_to[unit]:
                    self.reader.layers.priors[subject] = self.method.learning.trust
        return search
