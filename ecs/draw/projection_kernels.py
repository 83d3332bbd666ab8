"""`projection` and `culling` as numba kernels.

They do its arithmetic in the same order, so the results are the same to the last bit.
"""

import math
from typing import Any

import numba
import numpy as np

from ecs._util.arrays import Array, Floats, Indices
from ecs.draw.items import MOST_STRETCH
from ecs.kernels import kernel

_BLOCK = 256  # rows that stay in the nearest cache from one loop to the next

_numba: Any = numba
_FLOAT, _FLOATS, _FLAGS = _numba.float64, _numba.float64[::1], _numba.boolean[::1]
_GIVEN, _GIVEN_INTS = (each[::1].copy(readonly=True) for each in (_numba.float64, _numba.int64))
_COLUMN, _INT_COLUMN = (each[:].copy(readonly=True) for each in (_numba.float64, _numba.int64))


@kernel((*[_GIVEN] * 6, _FLOAT, *[_FLOATS] * 3))
def interpolate(
    x: Floats, y: Floats, angle: Floats, old_x: Floats, old_y: Floats, old_angle: Floats,
    behind: float, drawn_x: Floats, drawn_y: Floats, drawn_angle: Floats,
) -> None:  # fmt: skip
    """Write the interpolated poses to the three `drawn_` arrays."""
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
) -> tuple[bool, bool]:  # fmt: skip
    """Write `screen_x`, `screen_y` and `shown`, unless an image index is out of range.

    Returns whether it did, and whether every place is finite.
    """
    across, down = half_width / zoom, half_height / zoom
    reach, finite = np.empty(_BLOCK), 0
    for start in range(0, len(image), _BLOCK):
        rows = slice(start, start + _BLOCK)
        images, xs, ys = image[rows], x[rows], y[rows]
        # Looking up has a loop to itself, so that the compiler can run the others on vectors.
        for row in range(len(images)):
            if np.uint64(images[row]) >= np.uint64(len(radii)):
                return False, False
            reach[row] = radii[np.uint64(images[row])]
        if len(scale) == 1:
            factor = scale[0]
            for row in range(len(images)):
                reach[row] *= factor
        else:
            for row, factor in enumerate(scale[rows]):
                reach[row] *= factor
        to_x, to_y, to_shown = screen_x[rows], screen_y[rows], shown[rows]
        for row in range(len(images)):
            dx, dy = xs[row] - view_x, ys[row] - view_y
            to_shown[row] = (abs(dx) - reach[row] < across) & (abs(dy) - reach[row] < down)
            to_x[row], to_y[row] = dx * zoom + half_width, dy * zoom + half_height
            finite += abs(to_x[row] + to_y[row]) < math.inf
    return True, finite == len(image)


@kernel(
    (
        *(_GIVEN, _INT_COLUMN, *[_COLUMN] * 4, _INT_COLUMN, _COLUMN, _COLUMN, *[_FLOAT] * 5),
        *(_numba.float64[:, ::1], _numba.int64[:, ::1]),
    )
)
def cull(
    radii: Floats, image: Indices, x: Floats, y: Floats, angle: Floats, scale: Floats,
    tint: Indices, opacity: Floats, stretch: Floats,
    view_x: float, view_y: float, zoom: float, half_width: float, half_height: float,
    reals: Floats, wholes: Indices,
) -> int:  # fmt: skip
    """Pack the sprites in view, and count them; or return -1 if any value may be a fault.

    `reals` gets x, y, angle, scale, opacity and stretch, and `wholes` image, tint and row.
    """
    widest = 1.0
    for each in stretch:
        is_within = 1 / MOST_STRETCH < each < MOST_STRETCH
        widest = max(widest, max(each, 1 / each) if is_within else MOST_STRETCH)
    across, down, count = half_width / zoom, half_height / zoom, 0
    for row in range(len(image)):
        dx, dy = x[row] - view_x, y[row] - view_y
        screen_x, screen_y = dx * zoom + half_width, dy * zoom + half_height
        total = screen_x + screen_y + angle[row] + scale[row] + opacity[row] + stretch[row]
        if not (0 <= image[row] < len(radii) and math.isfinite(total)):
            return -1
        if scale[row] < 0 or stretch[row] < 0:
            return -1
        reach = radii[image[row]] * widest * scale[row]
        if (
            abs(dx) - reach < across
            and abs(dy) - reach < down
            and min(scale[row], opacity[row]) > 0
        ):
            reals[0, count], reals[1, count], reals[2, count] = screen_x, screen_y, angle[row]
            reals[3, count], reals[4, count] = scale[row] * zoom, min(opacity[row], 1.0)
            reals[5, count] = min(max(stretch[row], 1 / MOST_STRETCH), MOST_STRETCH)
            wholes[0, count], wholes[1, count], wholes[2, count] = image[row], tint[row], row
            count += 1
    return count
