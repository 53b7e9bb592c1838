import numpy as np
import pytest

from civreader.model.citizens import split_trade
from civreader.world.hashing import mix


@pytest.mark.parametrize(
    ("trade", "tax", "luxury", "shares"),
    [
        (10, 40, 0, (6, 4, 0)),
        (1, 40, 0, (1, 0, 0)),
        (2, 40, 0, (1, 1, 0)),
        (5, 30, 30, (2, 2, 1)),
        (0, 40, 0, (0, 0, 0)),
    ],
)
def test_trade_is_split_by_largest_remainder(trade, tax, luxury, shares):
    assert split_trade(trade, tax, luxury) == shares


def test_the_hash_spreads_a_counter_evenly():
    counts = np.bincount([mix(7, number) >> 28 for number in range(16_000)], minlength=16)
    assert abs(counts - 1000).max() < 120
