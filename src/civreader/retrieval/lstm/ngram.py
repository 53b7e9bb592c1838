"""The baseline that the LSTM has to beat: a character n-gram with interpolated Kneser-Ney smoothing."""

import math
from collections import Counter

from civreader.retrieval.lstm.alphabet import ALPHABET

ORDERS = (3, 5, 7, 10, 13, 16)


class KneserNey:
    """A character n-gram model of `text`, with one discount for each order, estimated as Ney's."""

    def __init__(self, text: str, order: int) -> None:
        self.order = order
        # Below the top order, a gram counts the distinct symbols that precede it.
        grams = Counter(text[start : start + order] for start in range(len(text) - order + 1))
        self._counts: dict[str, int] = {}
        self._totals: Counter[str] = Counter()
        self._kinds: Counter[str] = Counter()
        self._discounts: dict[int, float] = {}
        for length in range(order, 0, -1):
            rarity = Counter(grams.values())
            self._discounts[length] = (rarity[1] + 1) / (rarity[1] + 2 * rarity[2] + 2)
            self._counts |= grams
            for gram, count in grams.items():
                self._totals[gram[:-1]] += count
                self._kinds[gram[:-1]] += 1
            grams = Counter(gram[1:] for gram in grams)

    def probability(self, history: str, symbol: str) -> float:
        """The chance that `symbol` follows `history`."""
        chance = 1 / len(ALPHABET)
        for length in range(min(len(history), self.order - 1) + 1):
            context = history[len(history) - length :]
            if total := self._totals[context]:
                discount = self._discounts[length + 1]
                kept = max(self._counts.get(context + symbol, 0) - discount, 0)
                chance = (kept + discount * self._kinds[context] * chance) / total
        return chance

    def perplexity(self, text: str) -> float:
        """Per symbol, over all of `text` but its first."""
        chances = (
            self.probability(text[max(0, at - self.order) : at], text[at]) for at in range(1, len(text))
        )
        return math.exp(-sum(map(math.log, chances)) / (len(text) - 1))


def baselines(training: str, held_out: str) -> dict[int, float]:
    """The held-out perplexity of each of `ORDERS`."""
    return {order: KneserNey(training, order).perplexity(held_out) for order in ORDERS}
