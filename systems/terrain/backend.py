"""Picks how contacts with rocks are worked out: compiled, or in Python with the same results."""

from functools import cache
from types import ModuleType

from ecs.kernels import KERNEL_MODULES, fast_kernels
from systems.terrain import contacts

KERNEL_MODULES.append("systems.terrain.kernels")


def backend() -> ModuleType:
    """`kernels` where numba is in use, or else `contacts`."""
    return _kernels() if fast_kernels() else contacts


@cache
def _kernels() -> ModuleType:
    from systems.terrain import kernels

    return kernels
