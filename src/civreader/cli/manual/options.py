"""Options that several `manual` commands share."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from civreader.errors import InputError
from civreader.manual import Sentence, read_manual
from civreader.settings import EngineName

if TYPE_CHECKING:
    from civreader.retrieval.corpus import Corpus

Manual = Annotated[Path | None, Parameter(help="A manual's file or folder; else Freeciv's own help.")]
Ruleset = Annotated[
    str | None, Parameter(help="The ruleset, by name or folder, whose help is read; else classic.")
]
Weights = Annotated[Path | None, Parameter(help="For learned: the relevance.json that play --out writes.")]
Model = Annotated[
    str | None, Parameter(help="For dense and hybrid: an ONNX model's folder or name on the hub.")
]
Encoding = Annotated[
    str | None, Parameter(help="The encoding of the text files given, such as cp1250; else it is detected.")
]
Depth = Annotated[int, Parameter(name="-k", help="The most results for a query.")]


def chosen_manual(
    path: Path | None, ruleset: str | None = None, encoding: str | None = None
) -> list[Sentence]:
    """The user's manual, or else the default one."""
    if path is None:
        from civreader.guide import default_manual

        return default_manual() if ruleset is None else default_manual(ruleset)
    if ruleset is not None:
        raise InputError("ruleset picks Freeciv's own help, so it cannot go with another manual")
    return read_manual(path, encoding=encoding)


def with_facts(
    ruleset: str | None, settings: Mapping[str, int] | None = None, engine: EngineName | None = None
) -> tuple[list[Sentence], list[Sentence]]:
    """Freeciv's help, and the sentences from the ruleset's tables, whose ids follow its own."""
    from civreader.engine.data import DEFAULT_RULESET
    from civreader.guide import default_manual, fact_sentences

    prose = default_manual(name := DEFAULT_RULESET if ruleset is None else ruleset, engine)
    return prose, fact_sentences(name, engine, first_id=len(prose) + 1, settings=settings)


def chosen_corpus(path: Path | None, encoding: str | None) -> "Corpus":
    """The user's documents, or else the default manual."""
    from civreader.retrieval.corpus import Corpus, read_corpus

    return read_corpus(path, encoding) if path else Corpus.of_manual(chosen_manual(None))
