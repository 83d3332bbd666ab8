"""The one place that chooses between compiled kernels and their numpy twins."""

import os
from functools import cache
from importlib import import_module

__all__ = ["fast_kernels"]


def fast_kernels() -> bool:
    """Whether to use numba: it can be imported, and `HITSTOP_NUMBA` is not `0`."""
    return os.environ.get("HITSTOP_NUMBA") != "0" and _numba_imports()


@cache  # a failed import searches the disk again each time
def _numba_imports() -> bool:
    try:
        import_module("numba")
    except ImportError:
        return False
    return True
