"""Finds the nearest centre to each of some points."""

import numpy as np

from ecs._util.arrays import Floats, Indices
from ecs.spatial.backend import backend
from ecs.spatial.circles import RADIUS, X, Y
from ecs.spatial.layout import Cells

_FEW = 8
_FEW_PAIRS = 20_000
_GROWTH = 4


def cheaper_without_cells(item_count: int, point_count: int) -> bool:
    """Whether measuring every pair costs less than sorting the circles into cells."""
    return min(item_count, point_count) <= _FEW or item_count * point_count <= _FEW_PAIRS


def nearest_of_all(circles: Floats, points: Floats) -> tuple[Indices, Floats]:
    """Measure every pair."""
    x, y = circles[X] - points[X, :, None], circles[Y] - points[Y, :, None]
    distance = np.sqrt(x * x + y * y)
    item = distance.argmin(axis=1)
    return item, distance[np.arange(len(item)), item]


def nearest_in_cells(cells: Cells, points: Floats, max_distance: Floats) -> tuple[Indices, Floats]:
    """Widen the search around each point. A hit beyond `max_distance` may not be the nearest."""
    (layer,) = cells.layers  # bare centres are all of one size
    outside_x = np.maximum(layer.min_x - points[X], points[X] - layer.max_x)
    outside_y = np.maximum(layer.min_y - points[Y], points[Y] - layer.max_y)
    outside = np.maximum(np.maximum(outside_x, outside_y), 0.0)
    margin = 1.5 / layer.scale
    radius = outside + margin

    item, distance = np.empty(len(radius), np.int64), np.empty(len(radius))
    pending = np.arange(len(radius))
    while len(pending):
        queries = points.take(pending, axis=1)
        queries[RADIUS] = np.minimum(radius, max_distance[pending])
        item[pending], distance[pending] = backend().closest_candidates(cells, queries)
        # A hit outside the radius may have a closer rival in cells not yet seen.
        pending = pending[queries[RADIUS] < np.minimum(distance[pending], max_distance[pending])]
        margin *= _GROWTH
        radius = np.where(item[pending] < 0, outside[pending] + margin, distance[pending])
    return item, distance
