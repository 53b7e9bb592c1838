"""The search's own settings. `docs/method.md` says where they depart from the papers, and why."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from civreader.search.reward import Asset
from civreader.world.rules import Output


@dataclass(frozen=True, kw_only=True)
class Layers:
    """What Q has besides the game's own features."""

    crossed: bool = False
    """The state's marks crossed with the order."""
    latent: bool = False
    """A hidden softmax layer with no text."""
    text: bool = False
    """Sentence relevance, and the features of the sentence drawn."""
    predicates: bool = False
    """Predicate labelling of that sentence."""


@dataclass(frozen=True, kw_only=True)
class Learning:
    """Shared by every searching agent."""

    reward: Mapping[int, tuple[float, float] | float] = field(
        default_factory=lambda: {
            Asset.CITIES: (1.2, 2.0),
            Asset.CITIZENS: (1.2, 1.4),
            Asset.ARMS: (0.6, 0.2),
            Asset.ARMY: (0.2, 0.2),
            Asset.SIEGE: (0.9, 0.05),
            Asset.UNITS: (0.0, 0.3),
            Asset.TECHS: (0.3, 0.15),
            Asset.GUARDED: (0.05, 0.1),
            Output.SHIELD: (0.3, 0.35),
        }
    )
    """The weight of each asset of ours and of the rivals', or one weight for both."""
    geometric: bool = True
    """The reward is a product of assets, each to the power of its weight, and not a sum of their ratios."""

    epsilon: tuple[float, float] = (0.03, 0.12)
    """Each roll-out draws its rate of exploration from this range."""
    learning_turns: int = 12
    """Decisions this early in a roll-out are learnt from."""
    late_exploration: float = 0.0
    """The share of epsilon that is left after those turns."""
    whim: float = 1.0
    """The most that a roll-out's shared random leanings add to Q."""
    common_dice: bool = True
    """The roll-outs of a batch all meet the same luck."""

    passes: int = 1
    rate: float = 0.012
    """For game features. Each weight's step then falls as one over its visits, which averages out noise."""
    hidden_rate: float = 0.001
    """For features of the sentence or the hidden state."""
    attention_rate: float = 0.05
    """For the layers that draw the sentence, its labels or the hidden state."""
    l2: float = 0.01
    overlap: tuple[float, float, float] = (2.0, 4.0, 1.0)
    """Relevance starts each turn with these weights on naming the action, the subject and the state."""
    reread_every: int = 4
    """The text layers are frozen anew after this many batches."""
    memory: float = 0.97
    """The share of what was learnt that is kept from one real turn to the next."""

    persistence: float = 0.15
    """Added to Q for keeping the present order."""
    review_every: int = 4
    """An actor with an unfinished order thinks again on one real turn in this many, or when threatened."""
    always_alert: bool = False
    """It does so inside roll-outs too, and not only on their first turn."""
    finalists: int = 4
    """How many first moves are tried again with fresh, common dice: the greedy one and the best few."""
    final_share: float = 0.2
    """The share of the roll-outs that this takes. With none, the best roll-out's move is played."""


PUBLISHED = Learning(
    reward={
        **{int(output): 0.1 for output in Output},
        Asset.SCORE: 1.0,
        Asset.UNITS: 0.1,
        Asset.CITIES: 0.2,
        Asset.TECHS: 0.1,
        Asset.ORDER: 0.1,
    },
    geometric=False,
    epsilon=(0.01, 0.4),
    learning_turns=4,
    late_exploration=1,
    whim=0,
    common_dice=False,
    memory=0,
    persistence=0,
    review_every=1,
    final_share=0,
)
"""The papers' reward and schedule. Step sizes stay ours, since theirs belong to their features' scale."""

INSTINCTIVE = Learning(always_alert=True, late_exploration=0.5)
"""For roll-outs by instinct. `late_exploration` is their temperature after the first turn."""
