"""Where the built library and Freeciv's data are, and where a ruleset is."""

import os
import sys
from pathlib import Path

from civreader.errors import EngineError, InputError

DEFAULT_RULESET = "classic"


def native_folder() -> Path:
    # An editable install keeps what was built apart from the sources, and lists both places.
    for folder in sys.modules["civreader.engine"].__path__:
        if (native := Path(folder) / "native").is_dir():
            return native
    raise EngineError("the engine is not built: run `make engine`, or install the package with pip")


def library_path() -> Path:
    """`CIVREADER_LIBRARY` names another build of the engine, such as that of `make sanitize`."""
    return Path(os.environ.get("CIVREADER_LIBRARY") or native_folder() / "libcivreader.so")


def data_folder() -> Path:
    """Freeciv's data: a folder for each ruleset, `scenarios`, `helpdata.txt` and `HOWTOPLAY`."""
    return native_folder() / "data"


def ruleset_names() -> list[str]:
    return sorted(path.parent.name for path in data_folder().glob("*/game.ruleset"))


def ruleset_folder(ruleset: str) -> Path:
    """The folder of one of Freeciv's rulesets, else the folder at that path, else `InputError`."""
    if ruleset in ruleset_names():
        return data_folder() / ruleset
    try:
        if ruleset and (Path(ruleset) / "game.ruleset").is_file():
            return Path(ruleset).resolve()
    except OSError as error:
        raise InputError(f"cannot read the ruleset {ruleset!r}: {error.strerror}") from error
    raise InputError(
        f"unknown ruleset {ruleset!r}: choose from {', '.join(ruleset_names())},"
        " or name a folder that holds game.ruleset"
    )
