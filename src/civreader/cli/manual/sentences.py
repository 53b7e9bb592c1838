"""`civreader manual sentences`"""

from dataclasses import asdict

from civreader.cli.manual.options import Encoding, Manual, Ruleset, chosen_manual
from civreader.cli.output import JsonFlag, print_json


def sentences(
    path: Manual = None, /, *, ruleset: Ruleset = None, encoding: Encoding = None, json: JsonFlag = False
) -> None:
    """Print a manual as the agents read it: each sentence with its id, under its section."""
    manual = chosen_manual(path, ruleset, encoding)
    if json:
        print_json([asdict(sentence) for sentence in manual])
        return
    section = ""
    for sentence in manual:
        if sentence.section != section:
            section = sentence.section
            print(f"# {section}")
        print(f"{sentence.id}\t{sentence.text}")
