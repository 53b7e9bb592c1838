"""The published agents' settings. `docs/method.md` says where they depart from the papers, and why."""

from dataclasses import dataclass

from civreader.rollout.reward import Asset, Reward
from civreader.rollout.settings import RolloutSettings
from civreader.search.montecarlo import Exploration
from civreader.world.rules import Output


@dataclass(frozen=True, kw_only=True)
class Layers:
    """What Q has besides the game's own features."""

    crossed: bool = False
    """The state's labels crossed with the order."""
    latent: bool = False
    """A hidden softmax layer with no text."""
    text: bool = False
    """Sentence relevance, and the features of the sentence drawn."""
    predicates: bool = False
    """Predicate labelling of that sentence."""


@dataclass(frozen=True, kw_only=True)
class Learning:
    passes: int = 1
    rate: float = 0.012
    """For game and text features. A weight's step then falls as one over its visits."""
    hidden_rate: float = 0.001
    gate_rate: float = 0.05
    """For the latent layer's values, and for the scores that draw its state."""
    attention_rate: float = 1.0
    """AdaGrad's rate, for relevance and predicate labelling."""
    trust: float = 2.0
    """The most that the weights of `civreader pretrain` add to Q. With 0 they are not used."""
    l2: float = 0.01
    memory: float = 0.97
    """The share of what was learnt that is kept from one real turn to the next."""
    persistence: float = 0.15
    """Added to Q for keeping the present order."""


@dataclass(frozen=True, kw_only=True)
class Method:
    """Shared by every searching agent but `best`."""

    reward: Reward = Reward()  # noqa: RUF009
    rollouts: RolloutSettings = RolloutSettings(recorded_turns=12)  # noqa: RUF009
    exploration: Exploration = Exploration()  # noqa: RUF009
    learning: Learning = Learning()


PUBLISHED = Method(
    reward=Reward(
        weights={
            **{int(output): 0.1 for output in Output},
            Asset.SCORE: 1.0,
            Asset.UNITS: 0.1,
            Asset.CITIES: 0.2,
            Asset.TECHS: 0.1,
            Asset.ORDER: 0.1,
        },
        geometric=False,
    ),
    rollouts=RolloutSettings(review_every=1, recorded_turns=4, late_epsilon=1),
    exploration=Exploration(epsilon=(0.01, 0.4), noise=0, common_dice=False, final_share=0),
    learning=Learning(memory=0, persistence=0, trust=0),
)
"""The papers' reward and schedule. Step sizes stay ours, since theirs belong to their features' scale."""
