"""Text weights from earlier games, stored by name so that they serve any manual."""

import functools
import io
import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from civreader.files import replacing
from civreader.published.text.indexing import RELEVANCE, Index
from civreader.published.text.stances import Stance
from civreader.published.text.weights import Shared

VERSION = 1
SHIPPED = Path(__file__).with_name("pretrained.npz")
COLUMNS = (RELEVANCE, *(stance.name for stance in Stance))
STEP = 1 / 16
"""A word's weights are stored as whole multiples of this."""


@dataclass(frozen=True)
class Pretrained:
    shared: Mapping[str, float]
    """By the name of a `Shared`, or by a `Key` joined with a space."""
    rows: Mapping[str, int]
    table: NDArray[Any]
    """A row for each stem, with a weight for each of the `COLUMNS`."""

    def weights_for(self, index: Index) -> dict[int, float]:
        found = {int(weight): self.shared[weight.name] for weight in Shared if weight.name in self.shared}
        for (kind, name), weight in index.weights.items():
            if kind in COLUMNS and name in self.rows:
                found[weight] = float(self.table[self.rows[name], COLUMNS.index(kind)])
            elif f"{kind} {name}" in self.shared:
                found[weight] = self.shared[f"{kind} {name}"]
        return found

    def save(self, path: Path, origin: Mapping[str, Any]) -> None:
        """`origin` says how the weights were made, for whoever wants to make them again."""
        packed = io.BytesIO()
        np.savez_compressed(
            packed,
            about=json.dumps({"version": VERSION, **origin}),
            shared=json.dumps(self.shared),
            stems=np.frombuffer("\n".join(self.rows).encode(), np.uint8),
            table=np.round(self.table.T / STEP).astype(np.int16),
        )
        with replacing(path) as scratch:
            scratch.write_bytes(packed.getvalue())

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as file:
            rows = {stem: row for row, stem in enumerate(file["stems"].tobytes().decode().split("\n"))}
            return cls(json.loads(str(file["shared"])), rows, file["table"].T * STEP)


@functools.cache
def shipped() -> Pretrained:
    return Pretrained.load(SHIPPED)
