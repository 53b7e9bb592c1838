"""`civreader manual train`"""

from pathlib import Path

from civreader.cli.manual.options import Encoding, Manual, Ruleset, chosen_manual
from civreader.cli.output import JsonFlag, messages, print_json, results
from civreader.manual.decoding import clean
from civreader.settings import MAX_SEED, check_range

_BASELINE_SYMBOLS = 2_000_000


def train(
    *,
    manual: Manual = None,
    ruleset: Ruleset = None,
    epochs: int = 150,
    hidden: int = 256,
    seed: int = 0,
    prompt: str = "settlers",
    restart: bool = False,
    plot: Path | None = None,
    encoding: Encoding = None,
    json: JsonFlag = False,
) -> None:
    """Train the character LSTM on a manual, or go on from where it stopped.

    Parameters
    ----------
    epochs
        Stop when this many are done in all.
    hidden
        Cells in the LSTM.
    seed
        Decides the first weights and the dropout.
    prompt
        The words that each epoch's sample starts from.
    restart
        Replace this manual's model by a new one.
    plot
        The PNG, SVG or PDF file for the plot of perplexity; else one beside the model.
    """
    check_range("epochs", epochs, 1, 100_000)
    check_range("hidden", hidden, 1, 4_096)
    check_range("seed", seed, 0, MAX_SEED)
    sentences = chosen_manual(manual, ruleset, encoding)

    from civreader.retrieval import plots
    from civreader.retrieval.lstm.ngram import baselines
    from civreader.retrieval.lstm.training import Trainer

    trainer = Trainer(sentences, hidden=hidden, seed=seed, restart=restart)
    plot = plots.checked(plot or trainer.path.with_suffix(".png"))
    history = trainer.checkpoint.history
    messages.print(f"Training on the {trainer.device.type.upper()}, with {len(history)} epochs done.")
    for entry in trainer.run(epochs, clean(prompt)):
        line = "{epoch:4}  training {training:5.2f}  validation {validation:5.2f}  {sample}".format(**entry)
        messages.print(line, soft_wrap=True)
    best = min(history, key=lambda entry: entry["validation"])
    ngrams = baselines(trainer.training[:_BASELINE_SYMBOLS], trainer.held_out[: _BASELINE_SYMBOLS // 9])
    order = min(ngrams, key=ngrams.__getitem__)
    plots.plot_perplexity(history, order, ngrams[order], plot)
    if json:
        summary = {"perplexity": best["validation"], "best_epoch": best["epoch"], "ngram_perplexity": ngrams}
        print_json(summary | {"published_perplexity": plots.PUBLISHED_PERPLEXITY, "epochs": history})
        return
    results.print(f"Held-out perplexity {best['validation']:.3f}, at epoch {best['epoch']}")
    results.print(f"Best Kneser-Ney n-gram {ngrams[order]:.3f}, at order {order}")
    results.print(f"Published, on another manual, {plots.PUBLISHED_PERPLEXITY}")
    results.print(f"Model: {trainer.path}\nPlot: {plot}", soft_wrap=True)
