"""How the build gets and patches Freeciv's source, with a small stand-in for the tarball."""

import hashlib
import http.server
import importlib
import shutil
import subprocess
import sys
import threading
from dataclasses import replace
from pathlib import Path

import pytest

CONTENT = b"a tarball"


class Mirror(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        self.send_response(404 if self.path == "/missing" else 200)
        self.end_headers()
        self.wfile.write(CONTENT if self.path == "/good" else b"something else")

    def log_message(self, *arguments):
        pass


@pytest.fixture
def mirror():
    with http.server.HTTPServer(("127.0.0.1", 0), Mirror) as server:
        server.requests = []
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.fixture
def fetch(monkeypatch, tmp_path, mirror):
    def not_debian(source, scratch):
        raise OSError("this is not Debian 12")

    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "bridge" / "tools")
    module = importlib.import_module("fetch")
    monkeypatch.setenv("CIVREADER_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(module, "from_debian", not_debian)
    return module


@pytest.fixture
def source(fetch, mirror):
    """Like 3.2's, it has two hashes."""
    return fetch.Source(
        title="Something 1.0",
        hashes=("0" * 64, hashlib.sha256(CONTENT).hexdigest()),
        variable="SOMETHING_SOURCE",
        debian_suite="bookworm",
        debian_package="something",
        urls=tuple(f"http://127.0.0.1:{mirror.server_port}/{name}" for name in ("missing", "wrong", "good")),
    )


def test_upstream_is_tried_in_order_and_the_download_is_cached(fetch, source, mirror):
    assert fetch.tarball(source).read_bytes() == fetch.tarball(source).read_bytes() == CONTENT
    assert mirror.requests == ["/missing", "/wrong", "/good"]


def test_a_damaged_cache_is_fetched_again(fetch, source):
    fetch.tarball(source).write_bytes(b"half")
    assert fetch.tarball(source).read_bytes() == CONTENT


def test_a_wrong_hash_stops_the_build_and_leaves_nothing(fetch, source):
    source = replace(source, urls=source.urls[:-1])
    with pytest.raises(fetch.SourceError, match="pinned hash"):
        fetch.tarball(source)
    assert list(fetch.cache_folder().iterdir()) == []


def test_a_named_file_comes_first_and_is_checked_too(fetch, source, mirror, monkeypatch, tmp_path):
    path = tmp_path / "mine.tar.xz"
    path.write_bytes(CONTENT)
    monkeypatch.setenv(source.variable, str(path))
    assert fetch.tarball(source) == path
    path.write_bytes(b"other")
    with pytest.raises(fetch.SourceError, match="is not Something"):
        fetch.tarball(source)
    assert mirror.requests == []


def test_a_patch_applies_exactly_or_not_at_all(fetch):
    unpack = importlib.import_module("unpack")
    patch = b"Why.\n\n--- a/f\n+++ b/f\n@@ -1,2 +1,3 @@\n a\n+new\n b\n@@ -4,2 +5 @@\n-d\n e\n"
    files = {"f": b"a\nb\nc\nd\ne\n"}
    unpack.apply_patch(patch, files)
    assert files == {"f": b"a\nnew\nb\nc\ne\n"}
    with pytest.raises(fetch.SourceError, match="does not fit f at line 1"):
        unpack.apply_patch(patch, files)


@pytest.mark.skipif(shutil.which("cmake") is None, reason="needs cmake")
def test_a_build_goes_on_without_3_2_if_its_source_cannot_be_had(tmp_path):
    """The project's top level, over a stand-in for the bridge that names the engines asked of it."""
    root = Path(__file__).parents[2]
    (tmp_path / "bridge" / "tools").mkdir(parents=True)
    shutil.copy(root / "CMakeLists.txt", tmp_path)
    (tmp_path / "bridge" / "CMakeLists.txt").write_text('message("Building ${version}")')
    (tmp_path / "bridge" / "tools" / "fetch.py").write_text("import sys; sys.exit(sys.argv[1] == '3.2')")
    command = ["cmake", "-S", tmp_path, "-B", tmp_path / "build", "-DCIVREADER_LTO=OFF"]
    command += [f"-DPython_EXECUTABLE={sys.executable}"]
    both = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "Building 3.0" in both and "Building 3.2" not in both and "Going on without Freeciv 3.2" in both
    assert subprocess.run([*command, "-DCIVREADER_ENGINES=3.2"], capture_output=True).returncode == 1
