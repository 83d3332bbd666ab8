"""`layout.plan`, and the sort into its cells, as one numba kernel.

It does the same arithmetic in the same order, so both backends choose the same cells.
"""

import math
from typing import Any

import numba
import numpy as np

from ecs._util.arrays import Array, Floats, Indices
from ecs.kernels import inlined, kernel
from ecs.spatial.circles import DX, DY, RADIUS, X, Y
from ecs.spatial.layout import (
    CELL_PER_SPACING,
    FEW,
    MOST_CELLS_ACROSS,
    OVERSIZED,
    SAMPLES,
    SLACK_LENGTH,
    Layer,
)

LAYER = np.dtype(list(Layer.__annotations__.items()))

_numba: Any = numba


@inlined
def _insert(ordered: Floats, count: int, value: float) -> None:
    """Add a value to the `count` that are in order."""
    while count and ordered[count - 1] > value:
        ordered[count] = ordered[count - 1]
        count -= 1
    ordered[count] = value


@inlined
def _occupied_length(values: Floats, members: Indices) -> float:
    sample, gaps = np.empty(SAMPLES), np.empty(SAMPLES)
    taken = gap_count = 0
    for index in range(0, len(members), len(members) // SAMPLES + 1):
        _insert(sample, taken, values[members[index]])
        taken += 1
    for index in range(1, taken):
        if sample[index] != sample[index - 1]:
            _insert(gaps, gap_count, sample[index] - sample[index - 1])
            gap_count += 1
    return math.inf if gap_count + 1 < FEW else 3 * (gap_count + 1) * float(gaps[gap_count // 2])


@inlined
def _power_of_two_above(count: float) -> int:
    power = 1
    while power <= count:
        power *= 2
    return power


@inlined
def _fit_layer(circles: Floats, members: Indices, layer: Any) -> float:
    """Fill in all of a layer but its first cell. Returns the spacing."""
    min_x = min_y = min_dx = min_dy = math.inf
    max_x = max_y = max_dx = max_dy = max_radius = -math.inf
    for item in members:
        x, y, dx, dy = circles[X, item], circles[Y, item], circles[DX, item], circles[DY, item]
        min_x, max_x, min_y, max_y = min(min_x, x), max(max_x, x), min(min_y, y), max(max_y, y)
        min_dx, max_dx = min(min_dx, dx), max(max_dx, dx)
        min_dy, max_dy = min(min_dy, dy), max(max_dy, dy)
        max_radius = max(max_radius, circles[RADIUS, item])
    layer.min_x, layer.max_x, layer.min_y, layer.max_y = min_x, max_x, min_y, max_y
    layer.min_dx, layer.max_dx, layer.min_dy, layer.max_dy = min_dx, max_dx, min_dy, max_dy
    layer.max_radius = max_radius
    count, width, height = len(members), max_x - min_x, max_y - min_y
    smallest_cell = max(max_radius, max(width, height) / MOST_CELLS_ACROSS, SLACK_LENGTH)
    if count > SAMPLES:
        width = min(width, _occupied_length(circles[X], members))
        height = min(height, _occupied_length(circles[Y], members))
    spacing = max(math.sqrt(width * height / count), width / count, height / count)
    layer.scale = scale = 1 / max(spacing * CELL_PER_SPACING, smallest_cell)
    layer.columns = _power_of_two_above(width * scale)
    layer.rows = _power_of_two_above(height * scale)
    return spacing


@inlined
def _reach(circles: Floats, item: int) -> Any:
    return circles[RADIUS, item] + max(abs(circles[DX, item]), abs(circles[DY, item]))


@inlined
def _set_oversized_aside(
    circles: Floats, members: Indices, layer: Any, spacing: float, spare: Indices
) -> int:
    """Move the oversized to the end of `members`, in their order. Returns how many they are."""
    motion = max(-layer.min_dx, layer.max_dx, -layer.min_dy, layer.max_dy)
    if len(members) <= FEW or layer.max_radius + motion <= spacing / 2:
        return 0
    total = 0.0
    for item in members:
        total += _reach(circles, item)
    most = max(OVERSIZED * (total / len(members)), spacing / 2, SLACK_LENGTH)
    kept = oversized = 0
    for item in members:
        members[kept] = spare[oversized] = item
        is_oversized = _reach(circles, item) > most
        oversized += is_oversized
        kept += not is_oversized
    for index in range(oversized):
        members[kept + index] = spare[index]
    return oversized


@kernel((_numba.float64[:, ::1], _numba.int64[::1]))
def sort_into_cells(circles: Floats, chosen: Indices) -> tuple[Array, Indices, Indices, Floats]:
    """The fields of `Cells`, for the `chosen` circles. It reorders those by layer."""
    count = len(chosen)
    layers = np.empty(count, LAYER)
    cell, items = np.empty(count, np.int64), np.empty(count, np.int64)
    ends = np.empty(count, np.int64)  # a stack: where each group that has no layer yet ends
    ends[0], pending = count, 1
    begin = layer_count = cell_count = 0
    while pending:
        end, layer = ends[pending - 1], layers[layer_count]
        members = chosen[begin:end]
        spacing = _fit_layer(circles, members, layer)
        oversized = _set_oversized_aside(circles, members, layer, spacing, items)
        if oversized:
            ends[pending] = end - oversized
            pending += 1
            continue
        layer.first_cell = cell_count
        for index in range(begin, end):
            x, y = circles[X, chosen[index]], circles[Y, chosen[index]]
            column = int((x - layer.min_x) * layer.scale) & (layer.columns - 1)
            row = int((y - layer.min_y) * layer.scale) & (layer.rows - 1)
            cell[index] = cell_count + row * layer.columns + column
        cell_count += layer.columns * layer.rows
        begin, layer_count, pending = end, layer_count + 1, pending - 1

    starts, by_slot = np.empty(cell_count + 1, np.int64), np.empty((len(circles), count))
    for index in range(len(starts)):
        starts[index] = 0
    for index in range(count):
        starts[cell[index]] += 1
    end = 0
    for index in range(len(starts)):
        end += starts[index]
        starts[index] = end
    for index in range(count - 1, -1, -1):
        starts[cell[index]] -= 1
        items[starts[cell[index]]] = chosen[index]
    for row in range(len(circles)):
        for slot in range(count):
            by_slot[row, slot] = circles[row, items[slot]]
    return layers[:layer_count], starts, items, by_slot
