import os
import shutil
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from civreader.manual.cache import cached

# Long enough for NumPy to read an array's header before the zip file's checksum is due.
ARRAYS = {"a": np.arange(1_200, dtype=np.int32), "b": np.ones(2)}


@pytest.fixture(autouse=True)
def indexes(tmp_path, monkeypatch):
    monkeypatch.setenv("CIVREADER_CACHE", str(tmp_path))
    return tmp_path / "indexes"


def lists(arrays):
    return {name: values.tolist() for name, values in arrays.items()}


def test_the_stored_sample_of_format_1_opens_and_a_newer_file_is_left_alone(indexes):
    shutil.copytree(Path(__file__).with_name("format-1"), indexes)
    assert lists(cached("sample", "1", pytest.fail)) == {"numbers": [0, 1, 2]}
    newer = (indexes / "sample-1.v1.npz").rename(indexes / "sample-1.v2.npz")
    assert lists(cached("sample", "1", lambda: ARRAYS)) == lists(ARRAYS)
    assert newer.exists()


@given(st.data())
def test_any_damage_gives_the_same_arrays(indexes, damaged, data):
    cached("kind", "key", lambda: ARRAYS)
    [file] = indexes.iterdir()
    whole = file.read_bytes()
    file.write_bytes(data.draw(st.just(whole.replace(b"(1200,)", b"(100 ,)")) | damaged(whole)))
    assert lists(cached("kind", "key", lambda: ARRAYS)) == lists(ARRAYS)


def test_a_full_disk_only_costs_time(indexes, full_disk):
    with full_disk(100):
        assert cached("kind", "key", lambda: ARRAYS) is ARRAYS
    assert not list(indexes.iterdir())


def test_what_is_long_unused_is_pruned(indexes):
    for key in ("used", "unused"):
        cached("kind", key, lambda: ARRAYS)
    (indexes / "notes.txt").touch()
    for file in indexes.iterdir():
        os.utime(file, (0, 0))
    cached("kind", "used", pytest.fail)
    cached("kind", "new", lambda: ARRAYS)
    assert {file.name for file in indexes.iterdir()} == {"kind-used.v1.npz", "kind-new.v1.npz", "notes.txt"}
