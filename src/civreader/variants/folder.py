"""A variant on disk: its ruleset, with its manual beside it."""

import hashlib
import json
from pathlib import Path

from civreader.files import cache_folder, mark_used, prune, replacing
from civreader.settings import VariantManual
from civreader.variants.deal import deal
from civreader.variants.manual import manual_text
from civreader.variants.ruleset import ruleset_files

MANUAL = "manual.txt"


def variant_files(seed: int, kind: VariantManual, data: Path) -> dict[str, str]:
    """`data` is Freeciv's data folder."""
    variant = deal(seed)
    return ruleset_files(variant, data) | {MANUAL: manual_text(variant, kind)}


def write_files(files: dict[str, str], folder: Path) -> None:
    for name, text in files.items():
        file, content = folder / name, text.encode()
        if not file.is_file() or file.read_bytes() != content:
            with replacing(file) as scratch:
                scratch.write_bytes(content)


def cached_variant(seed: int, kind: VariantManual, data: Path) -> Path:
    """The folder in the cache. Its own name is the same for all, since a save and so a digest hold it."""
    files = variant_files(seed, kind, data)
    home = cache_folder("variants") / hashlib.sha256(json.dumps(files).encode()).hexdigest()[:16]
    mark_used(home)
    if not home.exists():
        prune(home.parent, "[0-9a-f]" * len(home.name))
    write_files(files, home / "variant")
    return home / "variant"
