"""Libraries reserve address space that they never use, which counts against a cap such as `ulimit -v`."""

import ctypes
import os
import resource

M_ARENA_MAX = -8


def economise() -> None:
    """Under a cap, save about 100 MB for each core. Call it before NumPy loads or any thread starts."""
    if resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY:
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
            mallopt(M_ARENA_MAX, 1)
