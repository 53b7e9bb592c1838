"""`civreader manual sentences`"""

import itertools
from dataclasses import asdict

from civreader.cli.manual.options import Encoding, Manual, Ruleset, chosen_manual, with_facts
from civreader.cli.output import JsonFlag, print_json


def sentences(
    path: Manual = None,
    /,
    *,
    ruleset: Ruleset = None,
    no_facts: bool = False,
    encoding: Encoding = None,
    json: JsonFlag = False,
) -> None:
    """Print a manual: each sentence with its id, under its section.

    Parameters
    ----------
    no_facts
        Leave out the sentences made from the ruleset's tables, as the agents and the study do.
    """
    if path is None and not no_facts:
        manual = list(itertools.chain(*with_facts(ruleset)))
    else:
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
