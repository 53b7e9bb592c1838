"""The commands under `civreader manual`, each imported only when it is needed."""

import io
import sys

from cyclopts import App

# A manual may hold letters that the terminal's encoding lacks.
if isinstance(sys.stdout, io.TextIOWrapper):
    sys.stdout.reconfigure(errors="backslashreplace")

app = App(name="manual", help="Read, ask and score manuals.")

for name, summary in {
    "sentences": "Print a manual as numbered sentences.",
    "ask": "Find the sentences that answer a question.",
    "run": "Write a TREC run for a corpus and its topics.",
    "score": "Score runs against judgments, and test their differences.",
    "train": "Train the character LSTM on a manual.",
    "judge": "Grade pooled results, blind.",
    "study": "Compare the retrievers on questions in a player's words.",
    "quiz": "Count the players' questions that ask answers.",
    "bench": "Measure the speed of queries and of indexing.",
}.items():
    app.command(f"{__name__}.{name}:{name}", name=name, help=summary)
