"""The kernel that the peers with arrays get, since our own pass is compiled too."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.util import find_spec

from bench.figures import UnavailableError


def _advance(places, speeds, dt):
    for at in range(len(places)):
        places[at] += speeds[at] * dt


@cache
def compiled_advance() -> Callable[..., None]:
    if not find_spec("numba"):
        raise UnavailableError("no numba")
    return import_module("numba").njit("void(float32[::1], float32[::1], float32)")(_advance)
