import os
import shutil
import subprocess
import sys

import pytest

from civreader.jit.sources import SOURCES

CALLEE = "from civreader.jit import jit\n\n@jit\ndef answer() -> int:\n    return {}\n"
CALLER = "from civreader.jit import jit\n{}\n\n@jit\ndef ask() -> int:\n    return {}()\n"
FORMS = {
    "from civreader.probe.callee import answer": "answer",
    "from civreader.probe import callee": "callee.answer",
    "from civreader.probe import (\n    callee as other,\n)": "other.answer",
    "import civreader.probe.callee": "civreader.probe.callee.answer",
    "import os, civreader.probe.callee as other": "other.answer",
    "from .callee import answer": "answer",
    "from . import callee": "callee.answer",
    "from ..probe.callee import answer": "answer",
    "try:\n    import no_such\nexcept ImportError:\n    from .callee import answer": "answer",
    "from .relay import answer": "answer",
    "from .package import answer": "answer",
}
ASK = """import importlib
for number in range({}):
    ask = importlib.import_module(f"civreader.probe.caller{{number}}").ask
    print(ask(), sum(getattr(ask, "dispatcher", ask).stats.cache_hits.values()))"""


@pytest.mark.parametrize("stock", ["0", "1"])
def test_an_edit_to_a_callee_is_run_however_it_was_imported(tmp_path, stock):
    package = tmp_path / "civreader"
    shutil.copytree(SOURCES / "civreader", package, ignore=shutil.ignore_patterns("native", "__pycache__"))
    (probe := package / "probe").mkdir()
    (probe / "package").mkdir()
    (probe / "__init__.py").touch()
    (probe / "relay.py").write_text("from . import callee\nanswer = callee.answer\n")
    (probe / "package/__init__.py").write_text("from ..callee import answer\n")
    for number, form in enumerate(FORMS.items()):
        (probe / f"caller{number}.py").write_text(CALLER.format(*form))
    own = {"CIVREADER_CACHE": tmp_path / "cache", "CIVREADER_STOCK_NUMBA": stock}
    # Without `site`, the hook of an editable install cannot send the import back to the checkout.
    own["PYTHONPATH"] = os.pathsep.join([str(tmp_path), *sys.path])

    def answers(value):
        (probe / "callee.py").write_text(CALLEE.format(value))
        command = [sys.executable, "-S", "-B", "-c", ASK.format(len(FORMS))]
        return subprocess.check_output(command, env=os.environ | own, text=True).splitlines()

    assert answers(1) == ["1 0"] * len(FORMS)
    assert answers(1) == ["1 1"] * len(FORMS)
    assert answers(2) == ["2 0"] * len(FORMS)


def test_a_damaged_or_unwritable_cache_only_costs_time(tmp_path):
    code = "from civreader.world.geometry import wrapped; print(wrapped(9, 10))"

    def run(cache):
        environment = os.environ | {"CIVREADER_CACHE": str(cache)}
        return subprocess.check_output([sys.executable, "-c", code], env=environment)

    assert run(tmp_path) == b"-1\n"
    files = list(tmp_path.rglob("*.nb?"))
    assert files
    for file in files:
        file.write_bytes(b"junk")
    assert run(tmp_path) == run(files[0] / "not a folder") == b"-1\n"
