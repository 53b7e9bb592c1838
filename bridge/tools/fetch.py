"""Finds Freeciv's release tarball, and checks it against the pinned hash. Uses the standard library only."""

import hashlib
import http.client
import os
import shutil
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

VERSION = "3.0.6"
SHA256 = "40e701157b957a2eb3c4548e5b819d06521c2ad1d47ae926be5117c7d6ace442"
UPSTREAM = (
    f"https://files.freeciv.org/stable/freeciv-{VERSION}.tar.xz",
    f"https://downloads.sourceforge.net/project/freeciv/Freeciv%203.0/{VERSION}/freeciv-{VERSION}.tar.xz",
)
VARIABLE = "CIVREADER_FREECIV_SOURCE"


class SourceError(Exception):
    """The source cannot be had. The message says what was tried."""


def is_intact(path: Path) -> bool:
    return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == SHA256


def cache_folder() -> Path:
    """The folder that `civreader.files.cache_folder("source")` names, which a build cannot import."""
    home = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return Path(os.environ.get("CIVREADER_CACHE") or home / "civreader") / "source"


def from_debian(scratch: Path) -> Path:
    """Download Debian's copy from the machine's own mirror, with private lists so that nothing changes."""

    def apt(*arguments: str) -> str:
        command = ["apt-get", *arguments]
        return subprocess.run(command, cwd=scratch, check=True, capture_output=True, text=True).stdout

    targets = apt("indextargets", "--no-release-info", "--format", "$(REPO_URI) $(RELEASE)").splitlines()
    mirrors = sorted({line for line in targets if line.endswith(" bookworm")})
    if not mirrors:
        raise OSError("this is not Debian 12")
    (scratch / "sources.list").write_text("".join(f"deb-src {line} main\n" for line in mirrors))
    (scratch / "lists" / "partial").mkdir(parents=True)
    private = (
        f"-oDir::Etc::SourceList={scratch}/sources.list",
        "-oDir::Etc::SourceParts=-",
        f"-oDir::State::Lists={scratch}/lists",
        f"-oDir::Cache={scratch}",
    )
    apt(*private, "update")
    apt(*private, "source", "--download-only", "freeciv")
    return scratch / f"freeciv_{VERSION}.orig.tar.xz"


def from_url(url: str, scratch: Path) -> Path:
    path = scratch / "download"
    with urllib.request.urlopen(url, timeout=60) as response, path.open("wb") as file:
        shutil.copyfileobj(response, file)
    return path


def tarball() -> Path:
    """The checked tarball: the file that `VARIABLE` names, else the cache's, Debian's or upstream's."""
    if named := os.environ.get(VARIABLE):
        if not is_intact(Path(named)):
            raise SourceError(f"{VARIABLE} names {named}, which is not Freeciv {VERSION}'s release tarball")
        return Path(named)
    cached = cache_folder() / f"freeciv-{VERSION}.tar.xz"
    if is_intact(cached):
        return cached
    cached.parent.mkdir(parents=True, exist_ok=True)
    failures = []
    for origin in ("Debian", *UPSTREAM):
        print(f"Downloading Freeciv {VERSION} (43 MB) from {origin}", file=sys.stderr, flush=True)
        with tempfile.TemporaryDirectory(dir=cached.parent) as scratch:
            try:
                found = from_debian(Path(scratch)) if origin == "Debian" else from_url(origin, Path(scratch))
                if not is_intact(found):
                    raise OSError("the download does not have the pinned hash")
                return found.replace(cached)
            except (OSError, subprocess.CalledProcessError, http.client.HTTPException) as error:
                failures.append(f"  {origin}: {error}\n")
    raise SourceError(
        f"cannot get Freeciv's source:\n{''.join(failures)}Download {UPSTREAM[0]} and name it in {VARIABLE}."
    )
