"""`civreader manual ask`"""

from collections.abc import Sequence
from dataclasses import asdict

from rich.padding import Padding
from rich.text import Text

from civreader import retrieval
from civreader.cli.manual.options import Depth, Encoding, Manual, Model, Ruleset, Weights, chosen_manual
from civreader.cli.output import JsonFlag, messages, print_json, results
from civreader.errors import InputError
from civreader.manual import Sentence
from civreader.manual.decoding import clean
from civreader.manual.terms import WORD, keywords
from civreader.retrieval.named import DEFAULT, Name


def ask(
    question: str,
    /,
    *,
    manual: Manual = None,
    ruleset: Ruleset = None,
    retriever: Name = DEFAULT,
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
    retriever
        What ranks the sentences. dense and hybrid are the best, and need the extra dense.
    generate
        With lstm: show text that the model makes up from the question, as published, not real sentences.
    """
    if generate and retriever != "lstm":
        raise InputError("only the lstm retriever can generate: add --retriever lstm")
    sentences, question = chosen_manual(manual, ruleset, encoding), clean(question)
    if generate:
        _show_samples(sentences, question, k, json=json)
        return
    hits = retrieval.retriever(retriever, sentences, weights=weights, model=model).search(question, k)
    if json:
        print_json([asdict(hit.sentence) | {"score": hit.score} for hit in hits])
        return
    if not hits:
        messages.print("No sentence matches.")
    wanted = set(keywords(question))
    for rank, hit in enumerate(hits, start=1):
        sentence = hit.sentence
        place = [sentence.section, sentence.page and f"page {sentence.page}", f"sentence {sentence.id}"]
        heading = f"{rank}. {', '.join(part for part in place if part)} (score {hit.score:.2f})"
        results.print(Text(heading, style="cyan"))
        results.print(Padding.indent(_marked(sentence.text, wanted), 3))


def _marked(text: str, wanted: set[str]) -> Text:
    """The matching words in bold, or between asterisks where there are no styles."""
    if not results.is_terminal:
        return Text(WORD.sub(lambda word: f"*{word[0]}*" if wanted & {*keywords(word[0])} else word[0], text))
    marked = Text(text)
    for word in WORD.finditer(text):
        if wanted & {*keywords(word[0])}:
            marked.stylize("bold yellow", *word.span())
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
