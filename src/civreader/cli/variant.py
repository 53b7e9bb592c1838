"""`civreader variant`: write out the rules and the manual of one variant."""

import json as json_module
from pathlib import Path

from civreader.cli.output import JsonFlag, print_json, results
from civreader.engine import data_folder
from civreader.errors import InputError
from civreader.settings import MAX_SEED, VariantManual, check_range
from civreader.variants.deal import deal
from civreader.variants.folder import variant_files, write_files


def variant(
    *, out: Path, seed: int = 0, variant_manual: VariantManual = "true", json: JsonFlag = False
) -> None:
    """Write the ruleset, manual.txt and truth.json of the game that --scenario variant plays on a seed.

    Parameters
    ----------
    out
        A folder for them, which --ruleset then takes.
    seed
        Decides the units' names and roles, and the manual's words.
    variant_manual
        The true manual, another seed's in this seed's names, the true one's words in random order, or none.
    """
    check_range("seed", seed, 0, MAX_SEED)
    truth = deal(seed).truth()
    files = variant_files(seed, variant_manual, data_folder()) | {
        "truth.json": json_module.dumps(truth) + "\n"
    }
    for name, text in files.items():
        if (out / name).exists() and (out / name).read_bytes() != text.encode():
            raise InputError(f"{out} already holds another {name}: choose another folder, or remove it")
    write_files(files, out)
    if json:
        print_json(truth)
    else:
        results.print(
            f"Wrote {out}. The attacker is the {truth['attacker']}, and the defender the {truth['defender']}."
        )
