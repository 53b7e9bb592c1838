"""The files of `best`'s instincts and prospects. Small games and large ones each have their own."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

from civreader.model.perceptron import Perceptron
from civreader.model.weights import RowNames, load_weights, save_weights
from civreader.search import facts, prospects
from civreader.world import Rules, World

Size = Literal["small", "large"]
Networks = tuple[Perceptron, Perceptron]
"""The instincts, then the prospects."""
SHIPPED = Path(__file__).with_name("weights")
SMALL_TILES = 1_200
LAST_TURN = 120
"""No practice game goes further."""


def size_of(rules: Rules, world: World) -> Size:
    """A game is large while several rivals share a large map. Any other is played for conquest."""
    players = world.players[: world.status.player_count]
    several = (players["alive"] & ~players["barbarian"]).sum() > 2
    return "large" if several and rules.map.tile_count > SMALL_TILES else "small"


def files_in(folder: Path, size: Size) -> tuple[Path, Path]:
    return folder / f"instincts-{size}.npz", folder / f"prospects-{size}.npz"


def names_for(rules: Rules) -> tuple[RowNames, RowNames]:
    return facts.row_names(rules), prospects.row_names(rules)


def load_networks(nets: Networks, rules: Rules, size: Size) -> None:
    for file, net, names in zip(files_in(SHIPPED, size), nets, names_for(rules), strict=True):
        load_weights(file, net, names)


def save_networks(folder: Path, nets: Networks, rules: Rules, size: Size, origin: Mapping[str, Any]) -> None:
    for file, net, names in zip(files_in(folder, size), nets, names_for(rules), strict=True):
        save_weights(file, net, names, origin)
