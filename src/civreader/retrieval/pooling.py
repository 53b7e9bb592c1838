"""The documents that a judge has to grade."""

import hashlib
from collections.abc import Sequence

from civreader.retrieval.measures import ranking
from civreader.retrieval.trec import Run


def pool(runs: Sequence[Run], query: str, depth: int = 10) -> list[str]:
    """The union of the runs' best `depth` documents, in a fixed order that tells nothing of run or rank."""
    found = {name for run in runs for name in ranking(run.get(query, {}))[:depth]}
    return sorted(found, key=lambda name: hashlib.sha256(f"{query} {name}".encode()).digest())
