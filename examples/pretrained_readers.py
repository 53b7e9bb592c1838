"""Two readers built on pretrained models, for `read_directives.py` to compare the patterns with."""

import contextlib
from dataclasses import replace

import spacy

from civreader.directives.language.grammar.clauses import Clause
from civreader.directives.language.grammar.conditions import with_conditions
from civreader.directives.language.grammar.meaning import meaning
from civreader.directives.language.grammar.mood import Mood
from civreader.directives.language.text.words import Puzzle
from civreader.retrieval.dense import Encoder
from civreader.retrieval.models import MODEL


def by_neighbours(lexicon, known):
    """Copies the directives of the nearest labelled sentence, with this one's names and numbers put in."""

    def slots(text):
        words = [word for word in lexicon.tagger.tag(text, guess=True) if word.titles or word.number]
        for word in words:
            text = text.lower().replace(word.text, "five" if word.number else f"the {word.tag.lower()}")
        return text, words

    masked = [slots(text) for text, _ in known]
    encoder = Encoder(MODEL)
    vectors = encoder.encode([text for text, _ in masked])

    def reader(text):
        text, words = slots(text)
        nearest = int((vectors @ encoder.encode([text])[0]).argmax())
        swaps = {}
        for is_number in (False, True):
            theirs, ours = (
                [w for w in one if bool(w.number) == is_number] for one in (masked[nearest][1], words)
            )
            for old, new in zip(theirs, ours, strict=False):
                swaps |= {title: new.titles.get(sort, title) for sort, title in old.titles.items()}
                swaps |= {old.number: new.number} if is_number else {}
        return [
            replace(
                one,
                subject=swaps.get(one.subject, one.subject),
                amount=swaps.get(one.amount, one.amount),
                conditions=tuple(replace(c, value=swaps.get(c.value, c.value)) for c in one.conditions),
            )
            for one in known[nearest][1]
        ]

    return reader


def by_parser(lexicon):
    """The parser finds the clauses and their mood. Their words and conditions are read as the patterns do."""
    parser = spacy.load("en_core_web_sm")

    def is_advice(verb):
        children = {child.dep_: child.lower_ for child in verb.children}
        if children.get("aux") in ("should", "must", "ought") or verb.lemma_ in ("need", "want"):
            return True
        return verb.tag_ in ("VB", "VBP", "NN", "NNP") and not {"nsubj", "nsubjpass"} & children.keys()

    def phrases(verb):
        """One for each of the verb's objects."""
        joined = [token for token in verb.subtree if token.dep_ == "conj" and token != verb]
        own = [token for token in verb.subtree if not any(token in other.subtree for other in joined)]
        own = [token for token in own if token.dep_ not in ("cc", "punct")]
        yield own
        for other in joined:
            if other.pos_ in ("NOUN", "PROPN") and other.head in own:
                yield [token for token in own if token not in other.head.subtree] + list(other.subtree)

    def reader(text):
        found = []
        for sentence in parser(text).sents:
            verbs = [sentence.root, *(token for token in sentence.root.conjuncts if token.pos_ == "VERB")]
            for tokens in (one for verb in verbs if is_advice(sentence.root) for one in phrases(verb)):
                words = lexicon.tagger.tag("".join(token.text_with_ws for token in tokens), guess=True)
                words = [word for word in with_conditions(lexicon, words) if word.tag != "UNKNOWN"]
                with contextlib.suppress(Puzzle):
                    found += meaning(lexicon, Clause("", words), Mood.ORDER, [], ordered=False)
        return found

    return reader
