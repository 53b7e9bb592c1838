"""`unpack.py VERSION FOLDER` leaves Freeciv's patched source in FOLDER, and the data to ship in FOLDER/data.

Only files that differ are written, so a changed patch recompiles only what it touches.
"""

import hashlib
import re
import sys
import tarfile
from pathlib import Path

import fetch

RULESETS = "alien|civ1|civ2|civ2civ3|classic|experimental|multiplayer|sandbox"
WANTED = re.compile(
    r"(ai|common|server|utility|dependencies/(cvercmp|lua-5.3|tolua-5.2))/.*\.[ch]"
    rf"|data/({RULESETS}|default|nation|override|scenarios)/(?!.*Makefile).*"
    r"|data/helpdata.txt|doc/HOWTOPLAY"
)
WANTED_OF_LUA = re.compile(r"src/(?!luac?\.c).*\.[ch]")


def read_tarball(source: fetch.Source, wanted: re.Pattern[str]) -> dict[str, bytes]:
    files = {}
    with tarfile.open(fetch.tarball(source), "r|*") as archive:
        for member in archive:
            name = member.name.partition("/")[2]
            if wanted.fullmatch(name) and (file := archive.extractfile(member)):
                files[name] = file.read()
    return files


def read_source(version: str) -> dict[str, bytes]:
    files = read_tarball(fetch.FREECIV[version], WANTED)
    files["data/HOWTOPLAY"] = files.pop("doc/HOWTOPLAY")
    if version in fetch.LUA:
        lua = read_tarball(fetch.LUA[version], WANTED_OF_LUA)
        files |= {f"dependencies/lua-5.4/{name}": content for name, content in lua.items()}
    return files


def apply_patch(patch: bytes, files: dict[str, bytes]) -> None:
    """Apply a unified diff exactly where it says, so that a build needs no `patch` program."""
    parts = re.split(rb"^--- a/.*\n\+\+\+ b/(.*)\n", patch, flags=re.MULTILINE)
    for name, changes in zip(map(bytes.decode, parts[1::2]), parts[2::2], strict=True):
        lines = files[name].splitlines(keepends=True)
        hunks = re.split(rb"^@@ -\S+ \+(\d+)\S* @@.*\n", changes, flags=re.MULTILINE)
        for number, hunk in zip(map(int, hunks[1::2]), hunks[2::2], strict=True):
            old = [line[1:] for line in hunk.splitlines(keepends=True) if not line.startswith(b"+")]
            new = [line[1:] for line in hunk.splitlines(keepends=True) if not line.startswith(b"-")]
            span = slice(number - 1, number - 1 + len(old))
            if lines[span] != old:
                raise fetch.SourceError(f"a patch does not fit {name} at line {number}")
            lines[span] = new
        files[name] = b"".join(lines)


def unpack(version: str, folder: Path) -> None:
    patches = sorted((Path(__file__).parents[1] / version / "patches").glob("*.patch"))
    inputs = b"".join(path.read_bytes() for path in [Path(__file__), Path(fetch.__file__), *patches])
    stamp = folder / f"{hashlib.sha256(inputs).hexdigest()}.stamp"
    if stamp.exists():
        return
    files = read_source(version)
    for patch in patches:
        apply_patch(patch.read_bytes(), files)
    for stale in folder.glob("*.stamp"):
        stale.unlink()
    for name, content in files.items():
        path = folder / name
        if not path.exists() or path.read_bytes() != content:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
    stamp.touch()


if __name__ == "__main__":
    try:
        unpack(sys.argv[1], Path(sys.argv[2]))
    except fetch.SourceError as error:
        sys.exit(str(error))
