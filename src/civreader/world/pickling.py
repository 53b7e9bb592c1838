"""Pickles records. NumPy's own way gives a scalar whose nested fields are copies, so writes are lost."""

import copyreg
import zlib
from typing import Any

import numpy as np

from civreader.world.record import Fields


def _packed(record: Fields) -> tuple[Any, ...]:
    # Most of a record's capacity is zeros.
    return _unpacked, (record.dtype, zlib.compress(record.tobytes(), 1))


def _unpacked(layout: np.dtype[Any], packed: bytes) -> Any:
    return np.frombuffer(bytearray(zlib.decompress(packed)), layout)[0]


copyreg.pickle(Fields, _packed)
