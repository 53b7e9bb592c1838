"""The code of docs/research.md runs as it stands."""

import json
import re
import shlex
from pathlib import Path

from civreader.cli import main

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/research.md").read_text(encoding="utf-8")


def test_its_python(capsys):
    names = {}
    for block in re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL):
        exec(block, names)
    assert names["values"].shape == (len(names["plans"]), 16)
    printed = capsys.readouterr().out.splitlines()
    assert "'size': 1" in printed[-3] and float(printed[-1]) > 1


def test_its_new_agent_gets_a_rating(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(ROOT)
    command = re.search(r"^civreader (arena .*) --games", PAGE, re.MULTILINE)[1].replace("scripted,", "")
    assert (
        main([*shlex.split(command), "--games", "1", "--turns", "2", "--out", str(tmp_path), "--json"]) == 0
    )
    report = json.dumps(json.loads(capsys.readouterr().out))
    assert "HillClimber" in report and "rating_interval" in report
