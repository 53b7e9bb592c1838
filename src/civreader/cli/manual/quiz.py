"""`civreader manual quiz`"""

from civreader.cli.manual.options import with_facts
from civreader.cli.manual.report import print_rows
from civreader.cli.output import JsonFlag, messages, print_json
from civreader.facts.phrasing import phrasing
from civreader.retrieval.answering import Answerer, embeddings_for
from civreader.study.questions import TOP, answer_rates


def quiz(*, json: JsonFlag = False) -> None:
    """Count the players' questions that ask answers in its top three. The answers are model-labelled."""
    prose, facts = with_facts(None)
    rows = []
    for dense in dict.fromkeys([embeddings_for([*prose, *facts]), None]):
        answerer = Answerer(prose, facts, phrasing=phrasing(), dense=dense)
        rows += [{"by": "meaning" if dense else "words"} | row for row in answer_rates(answerer)]
    if json:
        print_json({"labels": "model-labelled", "rates": rows})
        return
    counts = [{key: value for key, value in row.items() if key != "missed"} for row in rows]
    print_rows(f"Answered in the top {TOP}, or if unrelated, not answered", counts)
    messages.print("The answers are model-labelled.")
