"""Which of a manual's tips hold up: roll-outs with and without each, all through some games."""

import dataclasses
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy import stats

from civreader.agents.best import Best
from civreader.directives.directive import Directive
from civreader.directives.language import Lexicon, read
from civreader.engine.game import start_game
from civreader.manual import Sentence
from civreader.planning.testing import gains_of_tips
from civreader.settings import GameSettings, SearchSettings

POSITIONS, ENDLESS = 6, 150
"""A game gives a position after each sixth of its turn limit, which is taken as `ENDLESS` if it has none."""

Verdict = Literal["helps", "hurts", "no effect measured", "never applied"]


@dataclass(frozen=True, kw_only=True)
class Finding:
    verdict: Verdict
    gain: float | None
    """The mean, over the positions in which it applied, of the difference in value times 100."""
    interval: tuple[float, float] | None
    """Student's, at 95%, with each position as one observation."""
    positions: int
    """Those in which it changed how some roll-out ended."""


def finding(gains: Sequence[float]) -> Finding:
    if not gains:
        return Finding(verdict="never applied", gain=None, interval=None, positions=0)
    mean, interval = 100 * float(np.mean(gains)), None
    verdict: Verdict = "no effect measured"
    if len(gains) > 1:
        margin = 100 * float(stats.t.ppf(0.975, len(gains) - 1) * stats.sem(gains))
        interval = round(mean - margin, 1), round(mean + margin, 1)
        verdict = "helps" if mean > margin else "hurts" if mean < -margin else verdict
    return Finding(verdict=verdict, gain=round(mean, 1), interval=interval, positions=len(gains))


def try_tips(
    settings: GameSettings, search: SearchSettings, seeds: Sequence[int], after_game: Callable[[], None]
) -> list[tuple[Directive, Sentence, Finding]]:
    """`best` plays on its policy alone. Each tip gets `search.rollouts` in each position."""
    gains, every = (
        defaultdict[tuple[Directive, Sentence], list[float]](list),
        max((settings.turns or ENDLESS) // POSITIONS, 1),
    )
    for seed in seeds:
        game = start_game(settings, seed=seed)
        player = Best(seed=seed, settings=dataclasses.replace(search, rollouts=1, sight="fair"))
        manual = player.sentences(game)
        reading = read(Lexicon.of(game.rules(), game.world("fair")), manual)
        tips = list(dict.fromkeys((directive, manual[index]) for directive, index in reading.found))
        played = 0
        while tips and not game.over and played < (settings.turns or np.inf):
            orders = player.act(game)
            if played % every == 0:
                found = gains_of_tips(player.search_for(game), game, tips, search.rollouts, seed)
                for tip, differences in zip(tips, found, strict=True):
                    gains[tip] += [float(differences.mean())] if differences.any() else []
            game.step(orders)
            played += 1
        after_game()
    return [(directive, sentence, finding(found)) for (directive, sentence), found in gains.items()]
