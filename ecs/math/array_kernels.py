"""The functions of `ecs.math` that games call most, as numba loops over arrays."""

from typing import Any

import numba

import ecs.math.kernels  # noqa: F401
from ecs import math
from ecs._util.arrays import Floats
from ecs.kernels import kernel

_numba: Any = numba
_IN, _OUT = _numba.float64[:].copy(readonly=True), _numba.float64[::1]


@kernel((_IN, _OUT, _OUT))
def sincos(x: Floats, sin: Floats, cos: Floats) -> None:
    for row in range(len(x)):
        sin[row], cos[row] = math.sincos(x[row])


@kernel((_IN, _IN, _OUT))
def atan2(y: Floats, x: Floats, out: Floats) -> None:
    for row in range(len(out)):
        out[row] = math.atan2(y[row], x[row])


@kernel((_IN, _IN, _OUT))
def hypot(x: Floats, y: Floats, out: Floats) -> None:
    for row in range(len(out)):
        out[row] = math.hypot(x[row], y[row])


@kernel((_IN, _OUT))
def exp(x: Floats, out: Floats) -> None:
    for row in range(len(out)):
        out[row] = math.exp(x[row])


@kernel((_IN, _OUT))
def log(x: Floats, out: Floats) -> None:
    for row in range(len(out)):
        out[row] = math.log(x[row])


@kernel((_IN, _IN, _OUT))
def power(x: Floats, y: Floats, out: Floats) -> None:
    for row in range(len(out)):
        out[row] = math.pow(x[row], y[row])
