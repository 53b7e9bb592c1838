"""`best`'s policy and value networks, and their files. Small games and large ones each have their own."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

from civreader.jit.callbacks import Partial
from civreader.nn.mlp import MLP, Query
from civreader.nn.weights import RowNames, load_weights, save_weights
from civreader.policy import features, value
from civreader.policy.scoring import PolicyWeights, score_by_network
from civreader.policy.value import ValueScratch, value_by_network
from civreader.world import Rules, World

Size = Literal["small", "large"]
SHIPPED = Path(__file__).with_name("weights")
SMALL_TILES = 1_200


class Networks:
    """A `Policy` and an `Evaluator`."""

    def __init__(self) -> None:
        self.policy, self.value = PolicyWeights.new(), MLP.new()
        self.both = self.policy.net, self.value

    def scorer(self) -> Partial:
        return Partial(score_by_network, self.policy, Query.new())

    def valuer(self) -> Partial:
        return Partial(value_by_network, self.value, ValueScratch.new())


def size_of(rules: Rules, world: World) -> Size:
    """A game is large while several rivals share a large map. Any other is played for conquest."""
    players = world.players[: world.status.player_count]
    several = (players["alive"] & ~players["barbarian"]).sum() > 2
    return "large" if several and rules.map.tile_count > SMALL_TILES else "small"


def files_in(folder: Path, size: Size) -> tuple[Path, Path]:
    return folder / f"policy-{size}.npz", folder / f"value-{size}.npz"


def names_for(rules: Rules) -> tuple[RowNames, RowNames]:
    return features.row_names(rules), value.row_names(rules)


def load_networks(nets: Networks, rules: Rules, size: Size) -> None:
    for file, net, names in zip(files_in(SHIPPED, size), nets.both, names_for(rules), strict=True):
        load_weights(file, net, names)


def save_networks(folder: Path, nets: Networks, rules: Rules, size: Size, origin: Mapping[str, Any]) -> None:
    for file, net, names in zip(files_in(folder, size), nets.both, names_for(rules), strict=True):
        save_weights(file, net, names, origin)
