"""`stock.py VERSION FOLDER` unpacks Debian's own server and Qt client into FOLDER, for the tests.

They come from a later Debian, so they are not installed. FOLDER/launchers has scripts that start them through
that Debian's dynamic loader, with its libraries.
"""

import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

import fetch

PROGRAMS = ("freeciv-server", "freeciv-qt")
PACKAGES = ("freeciv-server", "freeciv-client-qt", "qt6-qpa-plugins")
LAUNCHER = """#!/bin/sh
export FREECIV_DATA_PATH={data} QT_PLUGIN_PATH={libraries}/qt6/plugins GCONV_PATH={libraries}/gconv
exec {loader} --library-path {libraries}:{libraries}/pulseaudio:{libraries}/libproxy {program} "$@"
"""


def unpack(suite: str, folder: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        archives = Path(name, "archives")
        (archives / "partial").mkdir(parents=True)
        apt = fetch.private_apt(Path(name), "deb", suite)
        download = ["install", "-qq", "--yes", "--download-only", "--no-install-recommends"]
        subprocess.run([*apt, *download, *PACKAGES], check=True)
        folder.mkdir(parents=True, exist_ok=True)
        for package in sorted(archives.glob("*.deb")):
            subprocess.run(["dpkg-deb", "--extract", package, folder], check=True)


def write_launchers(folder: Path) -> None:
    loader = next(folder.glob("usr/lib/*-linux-gnu*/ld-linux*.so.*"))
    (folder / "launchers").mkdir(exist_ok=True)
    for name in PROGRAMS:
        places = {
            "data": folder / "usr/share/games/freeciv",
            "libraries": loader.parent,
            "loader": loader,
            "program": folder / "usr/games" / name,
        }
        path = folder / "launchers" / name
        path.write_text(LAUNCHER.format_map({key: shlex.quote(str(place)) for key, place in places.items()}))
        path.chmod(0o755)


if __name__ == "__main__":
    target = Path(sys.argv[2]).resolve()
    try:
        unpack(fetch.FREECIV[sys.argv[1]].debian_suite, target)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"cannot get Debian's Freeciv {sys.argv[1]}: {error}")
    write_launchers(target)
