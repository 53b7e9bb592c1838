from collections.abc import Callable
from pathlib import Path

import pytest

from civreader.manual import Sentence, read_manual


@pytest.fixture
def read(tmp_path: Path) -> Callable[..., list[Sentence]]:
    """Write text or bytes to a file, and read it as a manual."""

    def read(content: str | bytes, name: str = "manual.txt") -> list[Sentence]:
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_manual(path)

    return read
