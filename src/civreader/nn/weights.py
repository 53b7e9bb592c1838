"""A `MLP`'s file. Rows are stored by name, so that one file serves any ruleset."""

import functools
import io
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from civreader.files import replacing
from civreader.nn.mlp import HEAD, MLP

VERSION = 1
RowNames = Mapping[int, str]


def save_weights(path: Path, net: MLP, names: RowNames, origin: Mapping[str, Any]) -> None:
    """`origin` says how the weights were made, for whoever wants to make them again."""
    rows = [row for row in names if net.rows[row][:].any()]
    packed = io.BytesIO()
    np.savez_compressed(
        packed,
        about=json.dumps({"version": VERSION, **origin}),
        names=[names[row] for row in rows],
        rows=net.rows[:][rows].astype(np.float16),
        head=net.rows[HEAD][:],
    )
    with replacing(path) as scratch:
        scratch.write_bytes(packed.getvalue())


@functools.cache
def stored(path: Path) -> tuple[dict[str, Any], Any]:
    with np.load(path) as file:
        return dict(zip(file["names"].tolist(), file["rows"], strict=True)), file["head"]


def load_weights(path: Path, net: MLP, names: RowNames) -> None:
    """A row that the file lacks, such as that of a unit in another ruleset, is zero."""
    rows, net.rows[HEAD][:] = stored(path)
    for row, name in names.items():
        net.rows[row][:] = rows.get(name, 0)
