"""`fetch.py VERSION` finds the tarballs that an engine is built from, and checks them against pinned hashes.

Uses the standard library only.
"""

import hashlib
import http.client
import os
import shutil
import subprocess
import sys
import tempfile
import urllib.request
from dataclasses import dataclass
from pathlib import Path

DEBIAN_SUITES = ("bookworm", "trixie", "forky", "sid")


@dataclass(frozen=True, kw_only=True)
class Source:
    title: str
    hashes: tuple[str, ...]
    """The SHA-256 of upstream's tarball, and of Debian's if that differs."""
    variable: str
    """The environment variable that may name the file."""
    debian_suite: str
    debian_package: str
    urls: tuple[str, ...]


def freeciv_urls(release: str) -> tuple[str, ...]:
    name, series = f"freeciv-{release}.tar.xz", release.rpartition(".")[0]
    return (
        f"https://files.freeciv.org/stable/{name}",
        f"https://downloads.sourceforge.net/project/freeciv/Freeciv%20{series}/{release}/{name}",
    )


FREECIV = {
    "3.0": Source(
        title="Freeciv 3.0.6",
        hashes=("40e701157b957a2eb3c4548e5b819d06521c2ad1d47ae926be5117c7d6ace442",),
        variable="CIVREADER_FREECIV_SOURCE",
        debian_suite="bookworm",
        debian_package="freeciv",
        urls=freeciv_urls("3.0.6"),
    ),
    "3.2": Source(
        title="Freeciv 3.2.6",
        hashes=(
            "b3ce15f54083b1fca146f62837a5f7d41d298537fa34940cca70eeb09c7a9c6e",
            "00ee97fe723d50c9667eb22bebee3f79d3b41ebbb5468919553e52c6f614bd8a",
        ),
        variable="CIVREADER_FREECIV_3_2_SOURCE",
        debian_suite="forky",
        debian_package="freeciv",
        urls=freeciv_urls("3.2.6"),
    ),
}

# Debian leaves Lua out of 3.2's tarball. Taking it from here either way makes both tarballs give one engine.
LUA = {
    "3.2": Source(
        title="Lua 5.4.9",
        hashes=("2335b6c582a52654f94612bf10d2f4672805d05329aa6568b1d8cd9e5c6fb8e6",),
        variable="CIVREADER_LUA_SOURCE",
        debian_suite="forky",
        debian_package="lua5.4",
        urls=("https://www.lua.org/ftp/lua-5.4.9.tar.gz",),
    )
}


class SourceError(Exception):
    """The source cannot be had. The message says what was tried."""


def is_intact(path: Path, source: Source) -> bool:
    return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() in source.hashes


def cache_folder() -> Path:
    """The folder that `civreader.files.cache_folder("source")` names, which a build cannot import."""
    home = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return Path(os.environ.get("CIVREADER_CACHE") or home / "civreader") / "source"


def private_apt(scratch: Path, kind: str, suite: str) -> list[str]:
    """An `apt-get` that reads one suite of the machine's own mirror, and changes nothing outside `scratch`.

    `kind` is `deb` or `deb-src`.
    """
    command = ["apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI) $(RELEASE)"]
    targets = subprocess.run(command, check=True, capture_output=True, text=True).stdout.splitlines()
    mirrors = sorted({line.split()[0] for line in targets if line.split()[-1] in DEBIAN_SUITES})
    if not mirrors:
        raise OSError("this is not Debian 12 or later")
    (scratch / "sources.list").write_text("".join(f"{kind} {mirror} {suite} main\n" for mirror in mirrors))
    (scratch / "lists" / "partial").mkdir(parents=True)
    (scratch / "status").touch()
    apt = [
        "apt-get",
        f"-oDir::Etc::SourceList={scratch}/sources.list",
        "-oDir::Etc::SourceParts=-",
        f"-oDir::State::Lists={scratch}/lists",
        f"-oDir::State::status={scratch}/status",
        f"-oDir::Cache={scratch}",
    ]
    # Another repository of the machine's may lack the suite, so a failure here does not count.
    subprocess.run([*apt, "update"], check=False, capture_output=True)
    return apt


def from_debian(source: Source, scratch: Path) -> Path:
    apt = private_apt(scratch, "deb-src", source.debian_suite)
    command = [*apt, "source", "--download-only", "--tar-only", source.debian_package]
    subprocess.run(command, cwd=scratch, check=False, capture_output=True)
    for path in scratch.glob("*.orig.tar.*"):
        return path
    raise OSError(f"apt-get cannot get {source.debian_package} from {source.debian_suite}")


def from_url(url: str, scratch: Path) -> Path:
    path = scratch / "download"
    with urllib.request.urlopen(url, timeout=60) as response, path.open("wb") as file:
        shutil.copyfileobj(response, file)
    return path


def tarball(source: Source) -> Path:
    """The checked tarball: the file that its variable names, else the cache's, Debian's or upstream's."""
    if named := os.environ.get(source.variable):
        if not is_intact(Path(named), source):
            raise SourceError(f"{source.variable} names {named}, which is not {source.title}'s tarball")
        return Path(named)
    cached = cache_folder() / source.urls[0].rpartition("/")[2]
    if is_intact(cached, source):
        return cached
    cached.parent.mkdir(parents=True, exist_ok=True)
    failures = []
    for origin in ("Debian", *source.urls):
        print(f"Downloading {source.title} from {origin}", file=sys.stderr, flush=True)
        with tempfile.TemporaryDirectory(dir=cached.parent) as name:
            try:
                found = (
                    from_debian(source, Path(name)) if origin == "Debian" else from_url(origin, Path(name))
                )
                if not is_intact(found, source):
                    raise OSError("the download does not have the pinned hash")
                return found.replace(cached)
            except (OSError, subprocess.CalledProcessError, http.client.HTTPException) as error:
                failures.append(f"  {origin}: {error}\n")
    raise SourceError(
        f"cannot get the source of {source.title}:\n{''.join(failures)}"
        f"Download {source.urls[0]} and name it in {source.variable}."
    )


if __name__ == "__main__":
    try:
        for sources in (FREECIV, LUA):
            if sys.argv[1] in sources:
                tarball(sources[sys.argv[1]])
    except SourceError as error:
        sys.exit(str(error))
