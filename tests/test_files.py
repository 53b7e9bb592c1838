import os
import re

import numba
import pytest

from civreader.files import cache_folder, replacing
from civreader.jit.cache import CodeCache


def write(path, text):
    with replacing(path) as scratch:
        scratch.write_text(text)


def test_a_full_disk_or_ctrl_c_leaves_the_old_file_and_no_other(tmp_path, full_disk):
    write(path := tmp_path / "é b.txt", "old")
    with pytest.raises(OSError, match=re.escape(str(path))), full_disk(2):
        write(path, "newer")
    with pytest.raises(KeyboardInterrupt), replacing(path) as scratch:
        scratch.write_text("half")
        raise KeyboardInterrupt
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_replaced_file_keeps_its_link_and_its_permissions(tmp_path):
    (real := tmp_path / "real").touch(0o600)
    (link := tmp_path / "link").symlink_to(real)
    write(link, "new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (True, "new", 0o600)


def test_what_cannot_be_written_is_named_and_left_alone(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    for path, cause in {pipe: "Not an ordinary file", pipe / "below": "Not a directory"}.items():
        with pytest.raises(OSError, match=re.escape(f"{cause}: '{path}'")):
            write(path, "new")
    assert pipe.is_fifo()


def answer():
    return 0x12345678


answer.__module__ = "civreader.example"


@pytest.fixture
def compiled(tmp_path, monkeypatch):
    """Runs `answer` as a new process would. Gives the result, and whether its code came from the cache."""
    monkeypatch.setenv("CIVREADER_CACHE", str(tmp_path))

    def compiled(key):
        function = numba.njit(answer)
        function._cache = CodeCache(answer, cache_folder("compiled") / f"civreader.test-{key}")
        return function(), bool(function.stats.cache_hits)

    return compiled


def test_changed_machine_code_is_not_run(tmp_path, compiled):
    assert [compiled("a"), compiled("a")] == [(answer(), False), (answer(), True)]
    [file] = tmp_path.rglob("*.nbc")
    file.write_bytes(file.read_bytes().replace(answer().to_bytes(4, "little"), bytes(4)))
    assert compiled("a")[0] == answer()


def test_compiling_prunes_the_code_that_is_long_unused(tmp_path, compiled):
    compiled("used")
    for name in ("civreader.example-unused", "foreign"):
        (tmp_path / "compiled" / name).mkdir()
    for folder in (tmp_path / "compiled").iterdir():
        os.utime(folder, (0, 0))
    assert compiled("used")[1]
    compiled("new")
    left = {folder.name.rpartition("-")[2] for folder in (tmp_path / "compiled").iterdir()}
    assert left == {"used", "new", "foreign"}
