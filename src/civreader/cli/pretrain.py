"""`civreader pretrain`: train the text weights that the agent `text` starts from."""

from pathlib import Path

from civreader.cli.output import JsonFlag, counting, fresh_file, print_json, results
from civreader.errors import InputError
from civreader.settings import seed_range
from civreader.variants.deal import FIRST_HELD_OUT


def pretrain(
    *,
    out: Path,
    variants: int = 40,
    first_seed: int = 2_000,
    json: JsonFlag = False,
) -> None:
    """Train the text layers by reward, on logged roll-outs of variants. Needs the extra dense.

    Parameters
    ----------
    out
        A new file for the weights. The package's own is published/text/pretrained.npz.
    variants
        How many variants to log roll-outs of.
    first_seed
        They take the seeds from here up.
    """
    seeds = seed_range(first_seed, variants)
    if seeds[-1] >= FIRST_HELD_OUT:
        raise InputError(f"seeds from {FIRST_HELD_OUT:,} up are held out from training")
    fresh_file(out)
    from civreader.training.lessons import log_lesson
    from civreader.training.pretraining import Model, PretrainingConfig, pretrain, training_words
    from civreader.training.word_vectors import stem_vectors

    config, lessons = PretrainingConfig(), []
    model = Model(*stem_vectors(training_words()), config)
    with counting("Variants", variants) as advance:
        for seed in seeds:
            lessons.append(log_lesson(seed))
            advance()
    with counting("Epochs", config.epochs) as advance:
        curve = pretrain(lessons, model, config, advance)
    report = {"variants": variants, "first_seed": first_seed, "stems": len(model.rows), "errors": curve}
    model.pretrained().save(out, report)
    if json:
        print_json(report)
    else:
        results.print(
            f"Trained weights for {len(model.rows):,} stems. The error fell from {curve[0]} to {curve[-1]}."
        )
