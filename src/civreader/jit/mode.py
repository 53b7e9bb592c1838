"""Whether code is compiled with our extensions to Numba, or by Numba as it comes."""

import os

import numba

EXTENDED_RELEASE = "0.68."
"""The release whose internals `compiler.py`, `lowering.py` and `cache.py` were written against."""

EXTENDED = numba.__version__.startswith(EXTENDED_RELEASE) and os.environ.get("CIVREADER_STOCK_NUMBA") != "1"
OPTIONS = {"nogil": True, "error_model": "numpy"}
NO_REFERENCE_COUNTS = {"_nrt": False} if EXTENDED else {}
"""Compiled code only works on records that its caller owns, so it needs none."""
