"""Picks how contacts with rocks are worked out: compiled, or in Python with the same results."""

from types import ModuleType

from ecs.kernels import KERNEL_MODULES, fast_kernels
from systems.terrain import contacts

KERNEL_MODULES.append("systems.terrain.kernels")


def backend() -> ModuleType:
    """`kernels` where numba is in use, or else `contacts`."""
    if not fast_kernels():
        return contacts
    import systems.terrain.kernels

    return systems.terrain.kernels
