"""The crowd's pushes as a numba kernel. It does the arithmetic of `crowd` in the same order."""

from math import sqrt
from typing import Any

import numba

from ecs import Floats, Indices
from ecs.kernels import kernel
from systems.limits import FEATHER, TINY

_numba: Any = numba
_INTS, _FLOATS = _numba.int64[::1], _numba.float64[::1]


@kernel((_INTS, _INTS, _FLOATS, _FLOATS, _FLOATS, _FLOATS, _numba.float64[:, ::1]))
def add_pushes(
    owns: Indices, others: Indices, x: Floats, y: Floats, radius: Floats, room: Floats, out: Floats
) -> None:
    for pair in range(len(owns)):
        own, other = owns[pair], others[pair]
        dx, dy = x[own] - x[other], y[own] - y[other]
        distance = sqrt(dx * dx + dy * dy)
        inverse = 1 / max(distance, TINY)
        unit_x, unit_y = dx * inverse, dy * inverse
        if distance == 0:
            unit_x += 1.0 if own > other else -1.0
        gap = radius[own] + radius[other] + 2 * min(room[own], room[other])
        own_weight = radius[own] * radius[own] + FEATHER
        weight = radius[other] * radius[other] + FEATHER
        push = max(gap - distance, 0.0) * weight / (own_weight + weight)
        out[0, own] += unit_x * push
        out[1, own] += unit_y * push
