"""`civreader manual ask`"""

import itertools
import re
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from rich.padding import Padding
from rich.text import Text

from civreader import retrieval
from civreader.cli.manual.options import (
    Depth,
    Encoding,
    Manual,
    Model,
    Ruleset,
    Weights,
    chosen_manual,
    with_facts,
)
from civreader.cli.output import JsonFlag, messages, print_json, results
from civreader.engine import saves
from civreader.engine.data import DEFAULT_RULESET, ruleset_names
from civreader.engine.game import engine_of
from civreader.errors import InputError
from civreader.facts.phrasing import phrasing
from civreader.manual import Sentence
from civreader.manual.decoding import clean
from civreader.manual.notices import listed
from civreader.manual.terms import keywords, pieces
from civreader.retrieval import Hit
from civreader.retrieval.answering import Answerer, embeddings_for
from civreader.retrieval.base import check_depth
from civreader.retrieval.dense import Dense
from civreader.retrieval.named import Name
from civreader.settings import EngineName, GameSettings


def ask(
    question: str,
    /,
    *,
    manual: Manual = None,
    ruleset: Ruleset = None,
    save: Path | None = None,
    engine: EngineName | None = None,
    retriever: Name | None = None,
    k: Depth = 10,
    generate: bool = False,
    weights: Weights = None,
    model: Model = None,
    encoding: Encoding = None,
    json: JsonFlag = False,
) -> None:
    """Find the sentences that answer a question.

    Parameters
    ----------
    question
        What you want to know, in your own words.
    save
        A saved game, whose ruleset is answered for.
    engine
        The version of Freeciv whose help and rules answer; else that of the save, or 3.0.
    retriever
        One of the plain retrievers; else the best that is installed, which uses the extra dense.
    generate
        With lstm: show text that the model makes up from the question, as published, not real sentences.
    """
    check_depth(k)
    if generate and retriever != "lstm":
        raise InputError("only the lstm retriever can generate: add --retriever lstm")
    if manual and (save or engine):
        raise InputError("save and engine pick Freeciv's own help, so they cannot go with another manual")
    question, about = clean(question), {}
    facts: list[Sentence] = []
    if manual:
        prose = chosen_manual(manual, ruleset, encoding)
    else:
        name, settings, source = _ruleset(ruleset, save)
        engine = engine_of(GameSettings(load=save, ruleset=name, engine=engine))
        prose, facts = with_facts(name, settings, engine)
        about = {"ruleset": name}
        messages.print(clean(f"Ruleset: {name}{source}"), style="dim", soft_wrap=True)
    if generate:
        _show_samples(prose, question, k, json=json)
        return
    # A language model belongs to the very sentences that it was trained on.
    sentences = prose if retriever == "lstm" else [*prose, *facts]
    with messages.status("Indexing the manual, which is done once"):
        if retriever:
            ranker = retrieval.retriever(retriever, sentences, weights=weights, model=model)
        else:
            dense = Dense(sentences, model) if model else embeddings_for(sentences)
            ranker = Answerer(prose, facts, phrasing=None if manual else phrasing(), dense=dense)
    hits = ranker.search(question, k)
    if isinstance(ranker, Answerer) and not manual and (unknown := ranker.unknown_words(question)):
        messages.print(f"The manual never says: {listed(unknown, 5)}.", soft_wrap=True)
    if not hits:
        messages.print("No sentence matches: nothing in the manual fits the question.", soft_wrap=True)
    if json:
        print_json([asdict(hit.sentence) | {"score": hit.score} | about for hit in hits])
    else:
        _show_hits(hits, set(keywords(question)))


def _ruleset(given: str | None, save: Path | None) -> tuple[str, dict[str, int], str]:
    """The ruleset to answer for, the game's settings that scale its costs, and where these came from."""
    if save is None:
        return (
            (DEFAULT_RULESET, {}, " (--ruleset or --save picks another)")
            if given is None
            else (given, {}, "")
        )
    text = saves.read(save)
    scales = re.findall(rb'(?m)^"(shieldbox|sciencebox)",(\d{1,5})\b', text)
    settings = {name.decode(): int(value) for name, value in scales}
    own = saves.ruleset_of(text)
    if given is not None:
        return given, settings, "" if own in (None, Path(given).name) else f", although {save} asks for {own}"
    if own is None:
        return DEFAULT_RULESET, settings, f", since {save} names none"
    if own not in ruleset_names(saves.engine_for(text)):
        raise InputError(
            f"{save} needs the ruleset {own!r}, which is not Freeciv's own: give its folder as --ruleset"
        )
    return own, settings, f", from {save}"


def _show_hits(hits: Sequence[Hit], wanted: set[str]) -> None:
    for rank, hit in enumerate(hits, start=1):
        sentence = hit.sentence
        place = [sentence.section, sentence.page and f"page {sentence.page}", f"sentence {sentence.id}"]
        heading = f"{rank}. {', '.join(part for part in place if part)} (score {hit.score:.2f})"
        results.print(Text(heading, style="cyan"))
        results.print(Padding.indent(_marked(sentence.text, wanted), 3))


def _marked(text: str, wanted: set[str]) -> Text:
    """The matching words in bold, or between asterisks where there are no styles."""
    marked = Text()
    # Letters of a script without spaces are words side by side, and share their marks.
    for matches, run in itertools.groupby(
        filter(None, pieces(text)), lambda piece: bool(wanted & {*keywords(piece)})
    ):
        stretch = "".join(run)
        if not matches:
            marked.append(stretch)
        elif results.is_terminal:
            marked.append(stretch, "bold yellow")
        else:
            marked.append(f"*{stretch}*")
    return marked


def _show_samples(sentences: Sequence[Sentence], question: str, k: int, *, json: bool) -> None:
    from civreader.retrieval.lstm.sampling import samples

    made = samples(sentences, question, k)
    if json:
        print_json([{"id": None, "generated": True} | asdict(sample) for sample in made])
        return
    for rank, sample in enumerate(made, start=1):
        results.print(f"{rank}. generated, not in the manual", style="cyan")
        results.print(Padding.indent(Text.assemble((question, "dim"), sample.text), 3))
