"""Chooses the grid's cells. `layout_kernels` is its twin, so both backends see the same cells.

A circle goes in the one cell that holds its centre, and a query looks as far around itself as the
largest and fastest circle could reach. Circles that reach much further than the rest get a layer
of cells to themselves, so that they do not widen every search. A layer's rows and columns wrap
around, so its memory follows the number of circles and not the distance between them.
"""

import math
from typing import NamedTuple

import numpy as np

from ecs._util.arrays import Floats, Indices
from ecs.spatial.circles import DX, DY, LARGEST, RADIUS, X, Y

# A search box grows by this factor and this length, so that rounding cannot hide a touch.
SLACK_FACTOR = 1 + 1e-9
SLACK_LENGTH = 1e-60

# A prime near 2**32 over the golden ratio. Its multiples scatter evenly, and steps of this size
# around any shorter list visit each entry once.
SCATTER = 2654435761

CELL_PER_SPACING = 0.6  # smaller cells mean fewer candidates, but more rows to visit
MOST_CELLS_ACROSS = float(2**50)  # keeps cell numbers exact
OVERSIZED = 3.0  # times the mean reach
FEW = 8  # so few circles are cheaper to test than to separate
SAMPLES = 32


class Layer(NamedTuple):
    """The cells for circles of similar reach, and the extremes among those circles."""

    min_x: float
    max_x: float
    min_y: float
    max_y: float
    min_dx: float
    max_dx: float
    min_dy: float
    max_dy: float
    max_radius: float
    scale: float  # cells per unit of length
    columns: int  # a power of two, as `rows` is
    rows: int
    first_cell: int


EVERYWHERE = Layer(-LARGEST, LARGEST, -LARGEST, LARGEST, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1, 1, 0)


class Cells(NamedTuple):
    """Circles in order of cell: layer by layer, row by row. A place in that order is a slot."""

    layers: list[Layer]
    starts: Indices  # cell c holds the slots from starts[c] up to starts[c + 1]
    items: Indices  # by slot, the caller's index
    circles: Floats  # by slot


class Group(NamedTuple):
    """A layer with the circles that belong in it."""

    layer: Layer
    items: Indices
    circles: Floats


def plan(circles: Floats) -> tuple[list[Group], int]:
    """Divide at least one circle among layers. Also returns the number of cells in them all."""
    groups = []
    cell_count = 0
    pending = [(np.arange(circles.shape[1], dtype=np.int64), circles)]
    while pending:
        items, members = pending.pop()
        layer, spacing = _fit_layer(members, cell_count)
        oversized = _oversized(members, layer, spacing)
        if len(oversized):
            pending.append((items[oversized], members.take(oversized, axis=1)))
            rest = np.delete(np.arange(len(items)), oversized)
            pending.append((items[rest], members.take(rest, axis=1)))
        else:
            groups.append(Group(layer, items, members))
            cell_count += layer.columns * layer.rows
    return groups, cell_count


def one_cell(circles: Floats) -> Cells:
    """Cells that take no planning, in which every circle is a candidate for every query."""
    count = circles.shape[1]
    return Cells([EVERYWHERE], np.array([0, count]), np.arange(count), circles)


def _fit_layer(circles: Floats, first_cell: int) -> tuple[Layer, float]:
    """A layer that suits these circles, and the usual distance from one to the next."""
    count = circles.shape[1]
    min_x, min_y, _, min_dx, min_dy = circles.min(axis=1).tolist()
    max_x, max_y, max_radius, max_dx, max_dy = circles.max(axis=1).tolist()
    width, height = max_x - min_x, max_y - min_y
    smallest_cell = max(max_radius, max(width, height) / MOST_CELLS_ACROSS, SLACK_LENGTH)
    if count > SAMPLES:
        width = min(width, _occupied_length(circles[X]))
        height = min(height, _occupied_length(circles[Y]))
    spacing = max(math.sqrt(width * height / count), width / count, height / count)
    scale = 1 / max(spacing * CELL_PER_SPACING, smallest_cell)
    columns, rows = 1 << int(width * scale).bit_length(), 1 << int(height * scale).bit_length()
    extremes = min_x, max_x, min_y, max_y, min_dx, max_dx, min_dy, max_dy, max_radius
    return Layer(*extremes, scale, columns, rows, first_cell), spacing


def _occupied_length(values: Floats) -> float:
    """A generous guess at how much of an axis is in use, leaving out the gaps between clusters."""
    sample = sorted(set(values[:: len(values) // SAMPLES + 1].tolist()))
    if len(sample) < FEW:
        return math.inf
    gaps = sorted(map(float.__sub__, sample[1:], sample))
    return 3 * len(sample) * gaps[len(gaps) // 2]


def _oversized(circles: Floats, layer: Layer, spacing: float) -> Indices:
    """Which circles reach so much further than the others that they need another layer."""
    motion = max(-layer.min_dx, layer.max_dx, -layer.min_dy, layer.max_dy)
    if circles.shape[1] <= FEW or layer.max_radius + motion <= spacing / 2:
        return np.empty(0, np.int64)
    reach = circles[RADIUS] + np.maximum(np.abs(circles[DX]), np.abs(circles[DY]))
    usual = reach.cumsum()[-1] / len(reach)  # added in order, as the kernel does
    return np.flatnonzero(reach > max(OVERSIZED * usual, spacing / 2, SLACK_LENGTH))
