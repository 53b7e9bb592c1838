from pathlib import Path

import pytest

from civreader.manual import Sentence


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("CIVREADER_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def manual():
    """Make a manual from its sentences' texts."""
    return lambda *texts: [Sentence(number, text) for number, text in enumerate(texts, start=1)]


@pytest.fixture
def outside_data():
    folder = Path(__file__).parents[3] / "shared/data"
    if not folder.is_dir():
        pytest.skip("the outside collections are not beside the checkout")
    return folder


@pytest.fixture
def write(tmp_path):
    def write(text, name="file.txt", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return write
