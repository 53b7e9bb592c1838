"""The replay page: one HTML file that holds the viewer and a game, and fetches nothing."""

import base64
import gzip
import hashlib
from pathlib import Path
from string import Template
from typing import Any

import msgspec

from civreader.files import replacing
from civreader.replay.frames import frames_of
from civreader.replay.record import Record

VIEWER = Path(__file__).with_name("viewer")
_SIGNATURE = b'<meta name="generator" content="civreader">'


def write(record: Record, path: Path) -> None:
    """Play `record` again and put its page at `path`, atomically, or raise `Mismatch` if it is false."""
    publish(frames_of(record), path)


def publish(shown: dict[str, Any], path: Path) -> None:
    """Put the viewer with its frames at `path`, atomically. A `watched` page reloads when it is replaced."""
    # As base64, no name or sentence can be taken for markup.
    data = base64.b64encode(gzip.compress(msgspec.json.encode(shown), 6, mtime=0)).decode()
    # Only main.js uses another file as it loads.
    scripts = sorted(VIEWER.rglob("*.js"), key=lambda file: (file.name == "main.js", file))
    script = '"use strict";\n' + "\n".join(map(_source, scripts))
    page = Template(_source(VIEWER / "page.html")).substitute(
        style=_source(VIEWER / "style.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        data=data,
        frames="'self' file:" if shown.get("watched") else "'none'",
    )
    with replacing(path) as scratch:
        scratch.write_text(page, encoding="utf-8")


def is_page(path: Path) -> bool:
    """Whether a file is one that `write` made."""
    with path.open("rb") as file:
        return _SIGNATURE in file.read(256)


def _source(file: Path) -> str:
    return file.read_text(encoding="utf-8")
