"""An embedding model's files, from a folder or the Hugging Face hub, and how it pools its tokens."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from civreader.errors import InputError
from civreader.manual.extras import needing_extra
from civreader.manual.notices import warn
from civreader.retrieval.base import Scores

MODEL = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
"""Of `MODEL`, which is mean-pooled."""


def _sum(states: Scores, weights: Scores) -> Scores:
    return np.asarray((states * weights[:, :, None]).sum(axis=1))


def _weighted_mean(states: Scores, weights: Scores) -> Scores:
    return np.asarray(_sum(states, weights) / weights.sum(axis=1, keepdims=True))


POOLINGS: dict[str, Callable[[Scores, Scores], Scores]] = {
    "cls": lambda states, mask: states[:, 0],
    "max": lambda states, mask: np.where(mask[:, :, None] > 0, states, -np.inf).max(axis=1),
    "mean": _weighted_mean,
    "mean_sqrt_len_tokens": lambda states, mask: (
        _sum(states, mask) / np.sqrt(mask.sum(axis=1, keepdims=True))
    ),
    "weightedmean": lambda states, mask: _weighted_mean(states, mask * mask.cumsum(axis=1)),
    "lasttoken": lambda states, mask: states[np.arange(len(mask)), mask.sum(axis=1).astype(int) - 1],
}
"""From the tokens' states and a mask that is 0 on the padding, by sentence-transformers' names and order."""


class ModelFiles:
    """A model in a folder, or on the hub as `NAME` or `NAME@REVISION`."""

    def __init__(self, model: str) -> None:
        self.model = model
        self._folder = Path(model) if Path(model).is_dir() else None
        if self._folder:
            networks = filter(None, map(self._optional, ("onnx/model.onnx", "model.onnx")))
            network, tokenizer = next(networks, None), self._optional("tokenizer.json")
            if not network or not tokenizer:
                raise InputError(f"{model}: an embedding model's folder needs model.onnx and tokenizer.json")
            self.network, self.tokenizer = network, tokenizer
        else:
            self.network, self.tokenizer = self._fetch("onnx/model.onnx"), self._fetch("tokenizer.json")

    def pooling(self) -> list[str]:
        """The names in `POOLINGS` of the vectors that, side by side, make the embedding."""
        if self.model == MODEL:
            return ["mean"]
        try:
            modules = {
                part["type"].rpartition(".")[2]: part["path"] for part in self._json("modules.json") or []
            }
            config = self._json(f"{modules.get('Pooling', '1_Pooling')}/config.json")
            modes = ["mean"] if config is None else _modes(config)
            unknown = (set(modes) - POOLINGS.keys()) | (
                modules.keys() - {"Transformer", "Pooling", "Normalize"}
            )
        except (ValueError, TypeError, KeyError, AttributeError) as error:
            raise InputError(f"{self.model}: its pooling configuration cannot be read: {error}") from error
        if unknown or not modes:
            raise InputError(
                f"{self.model}: its configuration asks for {', '.join(sorted(unknown)) or 'no pooling'}, "
                "which is not supported: export it to ONNX with the output sentence_embedding"
            )
        if config is None:
            warn(f"{self.model}: no 1_Pooling/config.json was found, so the mean of its tokens is used")
        return modes

    def _json(self, name: str) -> Any:
        return json.loads(path.read_bytes()) if (path := self._optional(name)) else None

    def _optional(self, name: str) -> Path | None:
        if self._folder:
            return self._folder / name if (self._folder / name).is_file() else None
        try:
            return self._fetch(name)
        except InputError:
            return None

    def _fetch(self, name: str) -> Path:
        with needing_extra("dense"):
            import huggingface_hub as hub
        repository, _, revision = self.model.partition("@")
        wanted = revision or (REVISION if repository == MODEL else None)
        try:
            if isinstance(kept := hub.try_to_load_from_cache(repository, name, revision=wanted), str):
                return Path(kept)
            # Without a network this fails at once, and says why. A download would retry for half a minute.
            hub.get_hf_file_metadata(hub.hf_hub_url(repository, name, revision=wanted))
            return Path(hub.hf_hub_download(repository, name, revision=wanted))
        except Exception as error:  # The hub lets through the errors of whichever HTTP library it uses.
            cause = f"{type(error).__name__}: {str(error).strip().partition(chr(10))[0]:.300}"
            raise InputError(
                f"{self.model!r} is not a folder, and its {name} cannot be fetched from the Hugging Face hub "
                f"({cause})"
            ) from error


def _modes(config: dict[str, Any]) -> list[str]:
    if named := config.get("pooling_mode"):
        return [named] if isinstance(named, str) else list(named)
    flags = [
        key.removeprefix("pooling_mode_") for key in config if key.startswith("pooling_mode_") and config[key]
    ]
    modes = [flag if flag in POOLINGS else flag.partition("_")[0] for flag in flags]
    return sorted(modes, key=lambda mode: [*POOLINGS, mode].index(mode))
