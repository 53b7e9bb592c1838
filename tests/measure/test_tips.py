import json

import pytest

from civreader.cli import main
from civreader.measure.tips import finding

BAD, LATE = "Never attack.", "Build Battleships."


def test_a_finding_worked_on_paper():
    # The standard error is 1 / sqrt(3), and Student's factor for two degrees of freedom is 4.303.
    found = finding([0.02, 0.03, 0.04])
    assert (found.verdict, found.gain, found.interval, found.positions) == ("helps", 3.0, (0.5, 5.5), 3)
    assert finding([-0.02, -0.03, -0.04]).verdict == "hurts"
    assert finding([0.01, 0.02, 0.03]).verdict == finding([0.9]).verdict == "no effect measured"


def test_an_author_learns_which_tips_hurt_and_which_never_applied(tmp_path, capfd):
    (guide := tmp_path / "guide.txt").write_text(f"{BAD}\n\n{LATE}\n\nThe sea is blue.")
    command = ["directives", str(guide), "--test", "--games", "2", "--turns", "36", "--rollouts", "4"]
    assert main([*command, "--json"]) == 0
    bad, late = sorted(json.loads(capfd.readouterr().out), key=lambda row: row["polarity"])
    assert (bad["sentence"], bad["verdict"], bad["positions"]) == (BAD, "hurts", 12)
    assert bad["interval"][0] < bad["gain"] < bad["interval"][1] < 0
    assert (late["sentence"], late["verdict"], late["gain"]) == (LATE, "never applied", None)
    assert main([*command[:5], "--turns", "2", "--rollouts", "1"]) == 0
    assert f'Never applied (1):\n  Build Battleship.\n      "{LATE}"' in capfd.readouterr().out


@pytest.mark.parametrize("flag", ["--games=0", "--rollouts=0", "--ruleset=chess"])
def test_bad_options_are_refused(flag, capfd):
    assert main(["directives", "--test", flag]) == 2
    assert flag.strip("-=0").split("=")[-1] in capfd.readouterr().err
