"""Results go to standard output; progress and warnings go to standard error."""

import json
from typing import Annotated

from cyclopts import Parameter
from rich.console import Console

# Without markup, a name or sentence that holds square brackets stays text.
results = Console(markup=False, highlight=False, emoji=False)
messages = Console(markup=False, highlight=False, emoji=False, stderr=True)

JsonFlag = Annotated[bool, Parameter(name="--json", help="Print the result as one JSON value.")]


def print_json(value: object) -> None:
    print(json.dumps(value, allow_nan=False))
