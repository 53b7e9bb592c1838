"""Looking a fact up: which thing a question names, and which of its attributes it asks for."""

import itertools
import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

import numpy as np

from civreader.manual import Sentence, words
from civreader.manual.terms import keywords
from civreader.retrieval.dense import Dense
from civreader.retrieval.examples import Classifier, Values
from civreader.retrieval.lexical import Lexical, in_context, rarity

MOST_SUBJECTS = 6
"""Of those that a question names, how many are looked up. Each takes a run of the model."""
SHORTENED = 0.9
"""The share of a name in a word that is used for little else, as "Bach" is for J.S. Bach's Cathedral."""
_MOSTLY = 0.7
"""Of the sentences with such a word, the share that have the whole name."""
_INFLECTED = 0.8
"""What a word counts for if it has only the stem of a name, as "bank" has of Banking."""
_ENCLOSED = 0.5
"""The share of a name that is part of a longer one named, as Library is of the Great Library."""


def subject(sentence: Sentence) -> str:
    """What a sentence is about: its headings after the first."""
    return sentence.section.partition(" > ")[2]


class Lookup:
    """The facts of a manual, by subject and attribute."""

    def __init__(
        self,
        facts: Sequence[Sentence],
        attributes: Mapping[str, Sequence[str]],
        manual: Lexical,
        dense: Dense | None,
    ) -> None:
        """`attributes` has questions about X for each pattern of facts."""
        self._facts, self._manual = facts, manual
        self._about: dict[str, list[int]] = defaultdict(list)
        for index, fact in enumerate(facts):
            self._about[subject(fact)].append(index)
        self.names = {name: set(keywords(name)) for name in self._about if name}
        self._patterns = list(map(re.compile, attributes))
        self._classifier = Classifier(list(attributes.values()), dense) if attributes else None

    def named(self, question: str) -> dict[str, float]:
        """For each subject, the share of its name that the question has, weighted by IDF."""
        asked, spelt = set(keywords(question)), _singular(question)
        said = {name: terms & asked for name, terms in self.names.items() if terms & asked}
        shares = {name: self._share(name, terms) for name, terms in said.items()}
        sure = [terms for name, terms in said.items() if shares[name] >= SHORTENED]
        return {
            name: (min(share, _ENCLOSED) if any(said[name] < terms for terms in sure) else share)
            * (1 if spelt & _singular(name) else _INFLECTED)
            for name, share in shares.items()
        }

    def asked(self, question: str, named: Mapping[str, float], terms: Callable[[str], list[str]]) -> Values:
        """For each fact, how surely the question asks for it. `terms` gives what a word may stand for."""
        asked = np.zeros(len(self._facts))
        if not self._classifier:
            return asked
        meant = [(word, set(terms(word))) for word in words(question)]
        for name in sorted(named, key=named.__getitem__, reverse=True)[:MOST_SUBJECTS]:
            masked = " ".join("X" if own & self.names[name] else word for word, own in meant)
            wanted = self._classifier.memberships(
                re.sub(r"\b((an?|the|my) )?X( (X|s|of X)\b)*", "X", masked) + "?"
            )
            sure = named[name] ** 2 / max(named.values()) ** 1.5
            for index in self._about[name]:
                stated = (pattern.search(self._facts[index].text) for pattern in self._patterns)
                asked[index] = sure * next(itertools.compress(wanted, stated), 0.0)
        return asked

    def _share(self, name: str, said: set[str]) -> float:
        share = rarity(self._manual, said) / rarity(self._manual, self.names[name])
        for term in said:
            uses = [self._manual.sentences[index] for index in self._manual.index.holding([term])]
            if sum(name in in_context(one) for one in uses) > _MOSTLY * len(uses):
                return max(share, SHORTENED)
        return share


def _singular(text: str) -> set[str]:
    return {word.removesuffix("s") for word in words(text) if keywords(word)}
