"""The search's own settings. `docs/method.md` says where they depart from the papers, and why."""

from dataclasses import dataclass, field

from civreader.search.reward import Asset
from civreader.world.rules import Output

PUBLISHED_REWARD = {
    **{int(output): 0.1 for output in Output},
    Asset.SCORE: 1.0,
    Asset.UNITS: 0.1,
    Asset.CITIES: 0.2,
    Asset.TECHS: 0.1,
    Asset.ORDER: 0.1,
}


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
    epsilon: tuple[float, float] = (0.01, 0.4)
    """Each roll-out draws its rate of exploration from this range."""
    learning_turns: int = 4
    """Decisions this early in a roll-out are learnt from."""
    passes: int = 1
    rate: float = 0.06
    """For game features; each weight's step falls with the square root of the steps it has taken."""
    hidden_rate: float = 0.005
    """For features of the sentence or the hidden state."""
    attention_rate: float = 0.05
    """For the layers that draw the sentence, its labels or the hidden state."""
    l2: float = 0.01
    persistence: float = 0.0
    """Added to Q for keeping the present order."""
    overlap: tuple[float, float, float] = (2.0, 4.0, 1.0)
    """Relevance starts with these weights on naming the action, the subject and the state."""
    memory: float = 0.0
    """The share of the weights that is kept from one real turn to the next."""
    finalists: int = 0
    """How many of the best roll-outs' first moves are tried again with fresh, common dice."""
    final_share: float = 0.25
    reread_every: int = 4
    """The text layers are frozen anew after this many batches."""
    reward: dict[int, float] = field(default_factory=lambda: dict(PUBLISHED_REWARD))
