"""Where each engine's library and data are, and where a ruleset is."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from civreader.engine.versions import VERSIONS
from civreader.errors import InputError
from civreader.settings import DEFAULT_ENGINE, EngineName, check_choice

DEFAULT_RULESET = "classic"


def _built(engine: EngineName) -> list[Path]:
    # An editable install keeps what was built apart from the sources, and lists both places.
    folders = [Path(folder) / "native" / engine for folder in sys.modules["civreader.engine"].__path__]
    return [folder for folder in folders if (folder / "libcivreader.so").is_file()]


def built_engines() -> list[EngineName]:
    return [engine for engine in VERSIONS if _built(engine)]


def native_folder(engine: EngineName = DEFAULT_ENGINE) -> Path:
    check_choice("engine", engine, EngineName)
    for folder in _built(engine):
        return folder
    root = Path(__file__).parents[3]
    command = "pip install --force-reinstall --no-deps --no-cache-dir CIVREADER_SOURCE_FOLDER"
    if (root / "bridge").is_dir():
        command = f"make -C {root} fast-engine ENGINE={engine}"
    raise InputError(f"the engine for Freeciv {engine} is not built. To add it, run: {command}")


def library_path(engine: EngineName) -> Path:
    """`CIVREADER_LIBRARY` names another build of the engine in use, such as that of `make sanitize`."""
    return Path(os.environ.get("CIVREADER_LIBRARY") or native_folder(engine) / "libcivreader.so")


def data_folder(engine: EngineName = DEFAULT_ENGINE) -> Path:
    """Freeciv's data: a folder for each ruleset, `scenarios`, `helpdata.txt` and `HOWTOPLAY`."""
    return native_folder(engine) / "data"


def ruleset_names(engine: EngineName = DEFAULT_ENGINE) -> list[str]:
    return sorted(path.parent.name for path in data_folder(engine).glob("*/game.ruleset"))


def engine_for_ruleset(ruleset: str) -> EngineName:
    """The engine whose format a ruleset's folder declares; the default for one of Freeciv's own names."""
    if not any(ruleset in ruleset_names(engine) for engine in built_engines()):
        # What cannot be read is for `ruleset_folder` or Freeciv to refuse.
        with suppress(OSError, ValueError):
            if (path := Path(ruleset, "game.ruleset")).is_file():
                with path.open("rb") as file:
                    head = file.read(2**16)
                for engine, version in VERSIONS.items():
                    if version.ruleset_format.encode() in head:
                        return engine
    return DEFAULT_ENGINE


def ruleset_folder(ruleset: str, engine: EngineName = DEFAULT_ENGINE) -> Path:
    """The folder of one of the engine's rulesets, else the folder at that path, else `InputError`."""
    if ruleset in ruleset_names(engine):
        return data_folder(engine) / ruleset
    try:
        if ruleset and (Path(ruleset) / "game.ruleset").is_file():
            return Path(ruleset).resolve()
    except OSError as error:
        raise InputError(f"cannot read the ruleset {ruleset!r}: {error.strerror}") from error
    raise InputError(
        f"unknown ruleset {ruleset!r} in Freeciv {engine}: choose from {', '.join(ruleset_names(engine))},"
        " or name a folder that holds game.ruleset"
    )
