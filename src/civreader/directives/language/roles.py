"""What a manual says of units whose strengths the rules hide: which attacks, which holds, which are duds.

There a judgment is advice, in whatever words. A linear classifier weighs each mention of a unit, and the
verdict on the unit adds them up. `examples/train_roles.py` makes its weights.
"""

import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from civreader.directives.directive import Deed, Directive
from civreader.directives.language.mentions import CHANNELS, Mention, mentions
from civreader.manual import Sentence

WEIGHTS = Path(__file__).with_name("roles.npz")
ATTACKER, HOLDER, DUD, NOTHING = range(4)
MAX_ATTACKERS = 3
SILENCE = 0.1
"""What a mention counts for each role before it is read, which bounds the weight of any one."""
SAYS_SO = 0.2
"""The least chance that some mention tells of a role, for a unit to be tried in it."""
INSISTS = 0.7
"""The same, for a unit to be banned, or tried as the attacker against the balance of what is said."""


@dataclass(frozen=True)
class Classifier:
    stems: Mapping[str, int]
    by_stem: NDArray[np.float32]
    """By stem, channel and class."""
    by_feature: Mapping[str, NDArray[np.float32]]

    def chances(self, mention: Mention) -> NDArray[np.float64]:
        logits = np.zeros(NOTHING + 1)
        for channel, stem in dict.fromkeys(mention.words):
            if stem in self.stems:
                logits += self.by_stem[self.stems[stem], CHANNELS.index(channel)]
        for feature in sorted(mention.features & self.by_feature.keys()):
            logits += self.by_feature[feature]
        odds = np.exp(logits - logits.max())
        return np.asarray(odds / odds.sum())


@functools.cache
def classifier() -> Classifier:
    with np.load(WEIGHTS) as file:
        stems, features = (file[key].tobytes().decode().split("\n") for key in ("stems", "features"))
        by_stem, by_feature = (
            file[key].astype(np.float32) * file["step"] for key in ("by_stem", "by_feature")
        )
    return Classifier(
        {stem: row for row, stem in enumerate(stems)}, by_stem, dict(zip(features, by_feature, strict=True))
    )


def verdicts(
    techs: Mapping[str, Sequence[str]], sentences: Sequence[Sentence]
) -> list[tuple[Directive, int]]:
    """Each with the sentence that says it best: the likeliest attackers first, the holder, then the duds.

    `techs` has each secret unit, with the techs that allow it.
    """
    if not techs:
        return []
    odds, best = dict[str, NDArray[np.float64]](), dict[tuple[str, int], tuple[float, int]]()
    for mention in mentions(techs, sentences):
        chances = classifier().chances(mention)
        odds[mention.unit] = odds.get(mention.unit, 0) + np.log(
            chances[:NOTHING] + chances[NOTHING] + SILENCE
        )
        for role in range(NOTHING):
            best[mention.unit, role] = max(
                best.get((mention.unit, role), (0, 0)), (chances[role], -mention.index)
            )

    def ranked(role: int, least: float, taken: Sequence[str]) -> list[str]:
        margins = {
            unit: own[role] - np.delete(own, role).max() for unit, own in odds.items() if unit not in taken
        }
        told = [unit for unit in margins if best[unit, role][0] >= least]
        first = sorted(told, key=lambda unit: -margins[unit])
        # To miss the attacker loses the game, and to try a dud costs a few roll-outs.
        doubtful = [
            unit
            for unit in first
            if role == ATTACKER and (unit == first[0] or best[unit, role][0] >= INSISTS)
        ]
        return [unit for unit in first if margins[unit] > 0 or unit in doubtful]

    attackers = ranked(ATTACKER, SAYS_SO, [])[:MAX_ATTACKERS]
    holders = ranked(HOLDER, SAYS_SO, attackers)[:1]
    found = [(Directive(Deed.BUILD, unit), unit, ATTACKER) for unit in attackers]
    found += [(Directive(Deed.BUILD, unit, amount=1, each_city=True), unit, HOLDER) for unit in holders]
    found += [
        (Directive(Deed.BUILD, unit, urged=False), unit, DUD) for unit in ranked(DUD, INSISTS, attackers)
    ]
    return [(directive, -best[unit, role][1]) for directive, unit, role in found]
