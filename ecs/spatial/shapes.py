"""Where a moving point enters a box, a circle, or a box with round corners.

Two such shapes overlap when the centre of one is in a third, with the sums of their sizes. So
these serve rays and sweeps alike. `ray_kernels` compiles them.
"""

import numpy as np

from ecs import math
from ecs._util.arrays import Floats, Indices
from ecs.spatial.circles import DX, DY, RADIUS, X, Y
from ecs.spatial.grid import sweep_tables
from ecs.spatial.loops import run

# A table of shapes is a table of circles, with two more rows. The radius is added around the box.
HALF_WIDTH, HALF_HEIGHT = 5, 6
ROWS = 7

Hit = tuple[float, float, float]
"""The share of its way at which a point enters something, and the normal there."""
MISS = math.inf, 0.0, 0.0

KERNELS = "ecs.spatial.ray_kernels"


def crossing(place: float, way: float, half: float) -> tuple[float, float]:
    """When a point comes between `-half` and `half`, and when it leaves. `-half` is between."""
    if way == 0:
        return (-math.inf, math.inf) if -half <= place < half else (math.inf, -math.inf)
    edge = half if way > 0 else -half
    return (-edge - place) / way, (edge - place) / way


def enter_shape(
    x: float, y: float, dx: float, dy: float, half_width: float, half_height: float, radius: float
) -> Hit:
    """For a shape at the origin. A point that starts inside gets a share of 0, and no normal."""
    enters_x, leaves_x = crossing(x, dx, half_width + radius)
    enters_y, leaves_y = crossing(-y, -dy, half_height + radius)  # so a ray skims a floor
    enters, leaves = max(enters_x, enters_y), min(leaves_x, leaves_y)
    if enters > min(leaves, 1.0) or leaves <= 0:
        return MISS
    at_x, at_y = x + dx * max(enters, 0.0), y + dy * max(enters, 0.0)
    if radius > 0 and abs(at_x) >= half_width and abs(at_y) >= half_height:
        corner_x, corner_y = math.copysign(half_width, at_x), math.copysign(half_height, at_y)
        return enter_circle(x - corner_x, y - corner_y, dx, dy, radius)
    if enters < 0:
        return 0.0, 0.0, 0.0
    if enters_x > enters_y:
        return abs(enters), -math.copysign(1.0, dx), 0.0
    return abs(enters), 0.0, -math.copysign(1.0, dy)


def enter_circle(x: float, y: float, dx: float, dy: float, radius: float) -> Hit:
    outside, closing = x * x + y * y - radius * radius, -(x * dx + y * dy)
    if outside < 0:
        return 0.0, 0.0, 0.0
    aside = x * dy - y * dx
    squared = radius * radius * (dx * dx + dy * dy) - aside * aside
    if closing <= 0 or squared < 0:
        return MISS
    share = outside / (closing + math.sqrt(squared))
    return (share, (x + dx * share) / radius, (y + dy * share) / radius) if share <= 1 else MISS


def enter_each(shapes: Floats, hits: Floats) -> None:
    for row in range(shapes.shape[1]):
        hits[0, row], hits[1, row], hits[2, row] = enter_shape(
            shapes[X, row],
            shapes[Y, row],
            shapes[DX, row],
            shapes[DY, row],
            shapes[HALF_WIDTH, row],
            shapes[HALF_HEIGHT, row],
            shapes[RADIUS, row],
        )


def first_hits(relative: Floats) -> Floats:
    """The three rows of a `Hit`, for each column of a table that `relative_to` made."""
    hits = np.empty((3, relative.shape[1]))
    if hits.size:
        run(enter_each, KERNELS, relative, hits)
    return hits


def relative_to(targets: Floats, movers: Floats) -> Floats:
    """Each mover as a point, with the size and in the frame of its target."""
    relative = movers + targets
    for row in (X, Y, DX, DY):
        np.subtract(movers[row], targets[row], out=relative[row])
    return relative


def near_pairs(targets: Floats, movers: Floats) -> tuple[Indices, Indices]:
    """The broad phase: each mover and target whose bounding circles meet, by mover."""
    if not (targets.size and movers.size):
        return np.empty(0, np.int64), np.empty(0, np.int64)
    return sweep_tables(_bounds(targets), _bounds(movers), targets.shape[1])[:2]


def _bounds(shapes: Floats) -> Floats:
    circles = shapes[:HALF_WIDTH].copy()
    circles[RADIUS] += shapes[HALF_WIDTH] + shapes[HALF_HEIGHT]
    circles[RADIUS] *= 1.001  # so that rounding loses no graze
    return circles
