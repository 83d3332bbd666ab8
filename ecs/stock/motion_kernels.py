"""`advance` as numba kernels. Each returns False, having done nothing, if lengths differ."""

from typing import Any

import numba

from ecs._util.arrays import Array
from ecs.kernels import kernel

_numba: Any = numba
_PRECISIONS = _numba.float32, _numba.float64


@kernel(*((*[real[::1]] * 4, real) for real in _PRECISIONS))
def advance_uniform(x: Array, y: Array, vx: Array, vy: Array, dt: float) -> bool:
    if not len(x) == len(y) == len(vx) == len(vy):
        return False
    for row in range(len(x)):
        x[row] += vx[row] * dt
    for row in range(len(y)):
        y[row] += vy[row] * dt
    return True


@kernel(*((*[real[::1]] * 4, real[::1].copy(readonly=True)) for real in _PRECISIONS))
def advance_each(x: Array, y: Array, vx: Array, vy: Array, dt: Array) -> bool:
    if not len(x) == len(y) == len(vx) == len(vy) == len(dt):
        return False
    for row in range(len(x)):
        x[row] += vx[row] * dt[row]
    for row in range(len(y)):
        y[row] += vy[row] * dt[row]
    return True
