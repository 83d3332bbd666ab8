"""Whether the world's rows are handled by `row_kernels` or by numpy. The results are the same."""

import sys
from functools import cache
from importlib import import_module
from types import ModuleType

from ecs.kernels.switch import fast_kernels


def row_kernels() -> ModuleType | None:
    """None unless numba is in use already, since they save too little to import it for."""
    return _module() if "numba" in sys.modules and fast_kernels() else None


@cache
def _module() -> ModuleType:
    return import_module("ecs.world.row_kernels")
