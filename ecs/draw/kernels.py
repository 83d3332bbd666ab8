"""`placing` as numba kernels. Importing this module compiles them, or loads them from cache.

They do its arithmetic in the same order, so the results are the same to the last bit.
"""

import math
from typing import Any

import numba
import numpy as np

from ecs.arrays import Array, Floats, Indices
from ecs.kernels import kernel

_numba: Any = numba
_FLOAT, _FLOATS, _FLAGS = _numba.float64, _numba.float64[::1], _numba.boolean[::1]
_GIVEN, _GIVEN_INTS = (each[::1].copy(readonly=True) for each in (_numba.float64, _numba.int64))


@kernel((*[_GIVEN] * 6, _FLOAT, *[_FLOATS] * 3))
def between(
    x: Floats, y: Floats, angle: Floats, old_x: Floats, old_y: Floats, old_angle: Floats,
    behind: float, drawn_x: Floats, drawn_y: Floats, drawn_angle: Floats,
) -> None:  # fmt: skip
    """Fill the last three."""
    for row in range(len(x)):
        dx, dy, turn = x[row] - old_x[row], y[row] - old_y[row], angle[row] - old_angle[row]
        turn -= np.floor(turn / math.tau + 0.5) * math.tau
        moved = math.isfinite(dx + dy)
        drawn_x[row] = x[row] - (dx if moved else 0.0) * behind
        drawn_y[row] = y[row] - (dy if moved else 0.0) * behind
        drawn_angle[row] = angle[row] - (turn if moved & math.isfinite(turn) else 0.0) * behind


@kernel((_GIVEN, _GIVEN_INTS, *[_GIVEN] * 3, *[_FLOAT] * 5, _FLOATS, _FLOATS, _FLAGS))
def project(
    radii: Floats, image: Indices, x: Floats, y: Floats, scale: Floats,
    view_x: float, view_y: float, zoom: float, half_width: float, half_height: float,
    screen_x: Floats, screen_y: Floats, shown: Array,
) -> bool:  # fmt: skip
    """Fill the last three, unless an image is not among the radii. Returns whether it did."""
    unknown = 0
    for row in range(len(image)):
        unknown += (image[row] < 0) | (image[row] >= len(radii))
    if unknown:
        return False
    # Simple loops, each of which the compiler can run several rows at a time.
    reach = screen_x  # which is free until the last of them
    for row in range(len(image)):
        reach[row] = radii[np.uint64(image[row])] * (scale[0] if len(scale) == 1 else scale[row])
    across, down = half_width / zoom, half_height / zoom
    for row in range(len(image)):
        gap_x, gap_y = abs(x[row] - view_x) - reach[row], abs(y[row] - view_y) - reach[row]
        shown[row] = (gap_x < across) & (gap_y < down)
    for row in range(len(image)):
        screen_x[row] = (x[row] - view_x) * zoom + half_width
        screen_y[row] = (y[row] - view_y) * zoom + half_height
    return True
