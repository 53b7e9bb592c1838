"""Print the dependencies, with those of the extras named or else of all, each pinned to its lower bound."""

import sys
import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
extras = project["optional-dependencies"]
# The tools of the tests are no promise to users, so any version will do. The linters would raise others.
linters = ("import-linter", "mypy", "ruff", "scipy-stubs", "types-")
print(*(tool for tool in extras.pop("dev") if not tool.startswith(linters)), sep="\n")
for requirement in project["dependencies"] + [one for name in sys.argv[1:] or extras for one in extras[name]]:
    if ">=" not in requirement.partition(";")[0]:
        sys.exit(f"{requirement} has no lower bound")
    print(requirement.replace(">=", "==", 1))
