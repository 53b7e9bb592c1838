"""A model in training, as it is kept in the cache under its manual's digest."""

import io
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

import torch
from torch import Tensor

from civreader.errors import InputError
from civreader.files import cache_folder, check_version, replacing
from civreader.manual import Sentence
from civreader.manual.sentence import digest
from civreader.retrieval.lstm.network import Network

FORMAT = "civreader-lstm"
VERSION = 1

Weights = dict[str, Tensor]


@dataclass(kw_only=True)
class Checkpoint:
    """Everything needed to use the model or to train it further."""

    hidden: int
    seed: int
    history: list[dict[str, Any]] = field(default_factory=list)
    """For each epoch: `epoch`, `training` and `validation` perplexity, `cpu_seconds` and a `sample`."""
    best: Weights = field(default_factory=dict)
    """The weights with the lowest validation perplexity."""
    early: list[Weights] = field(default_factory=list)
    """The weights after epochs 1, 2, 4, 8 and so on."""
    trainer: dict[str, Any] = field(default_factory=dict)

    def network(self, weights: Weights) -> Network:
        """A network on the CPU, ready to predict."""
        network = Network(self.hidden)
        network.load_state_dict(weights)
        return network.eval().requires_grad_(False)

    def save(self, path: Path) -> None:
        # Writing to a file itself, PyTorch would turn a full disk into a RuntimeError.
        packed = io.BytesIO()
        torch.save({"format": FORMAT, "version": VERSION, "content": vars(self)}, packed)
        with replacing(path) as scratch:
            scratch.write_bytes(packed.getvalue())

    @classmethod
    def load(cls, path: Path) -> Self:
        """Raises `InputError` if the file is missing, damaged or from a newer release."""
        if not path.exists():
            raise InputError("no language model has been trained on this manual: run civreader manual train")
        packed = path.read_bytes()
        try:
            # PyTorch writes checksums, and does not check them.
            if member := zipfile.ZipFile(io.BytesIO(packed)).testzip():
                raise zipfile.BadZipFile(member)
            stored = torch.load(io.BytesIO(packed), map_location="cpu", weights_only=True)
            check_version(path, FORMAT, stored["version"], VERSION)
            return cls(**stored["content"])
        except InputError:
            raise
        except Exception as error:  # What is raised depends on where the damage is.
            raise InputError(f"{path}: damaged: run civreader manual train --restart") from error


def checkpoint_path(sentences: Sequence[Sentence]) -> Path:
    """Where the model of these sentences is kept."""
    return cache_folder("lstm") / f"{digest(sentences)}.pt"
