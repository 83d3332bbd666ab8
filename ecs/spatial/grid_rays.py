"""Walks rays through the cells of a `SolidGrid`. `ray_kernels` compiles these very functions."""

import numpy as np

from ecs import math
from ecs._util.arrays import Array, Floats
from ecs.spatial.loops import run
from ecs.spatial.shapes import KERNELS, MISS, Hit, crossing
from ecs.spatial.solid_grid import CEILING, EMPTY, PLATFORM, SOLID, SolidGrid, cell_shape

CellHit = tuple[float, float, float, int, int]
"""A `Hit`, and the cell's column and row."""
Layout = tuple[float, float, float, float]
"""A grid's origin, and the size of its cells."""

NO_CELL = math.inf, 0.0, 0.0, -1, -1
_ON_SURFACE = 1e-9  # of a cell: more than rounding leaves between a point and a slope


def cast_at_grid(grid: SolidGrid, x: float, y: float, dx: float, dy: float) -> CellHit:
    """For one ray, which takes less time in Python than it would to reach a kernel."""
    return walk(grid.cells.data, _layout(grid), x, y, dx, dy)  # type: ignore[arg-type]


def cast_many_at_grid(grid: SolidGrid, rays: Floats) -> Floats:
    """The five rows of a `CellHit`, for rows of x, y, dx and dy."""
    hits = np.empty((5, rays.shape[1]))
    run(walk_each, KERNELS, grid.cells, _layout(grid), rays, hits)
    return hits


def _layout(grid: SolidGrid) -> Layout:
    return *grid.origin, grid.cell_width, grid.cell_height


def walk_each(cells: Array, layout: Layout, rays: Floats, hits: Floats) -> None:
    for ray in range(rays.shape[1]):
        hit = walk(cells, layout, rays[0, ray], rays[1, ray], rays[2, ray], rays[3, ray])
        hits[0, ray], hits[1, ray], hits[2, ray], hits[3, ray], hits[4, ray] = hit


def walk(cells: Array, layout: Layout, x: float, y: float, dx: float, dy: float) -> CellHit:
    """Visit each cell on the way, in order. `u` and `v` count cells, as `x` and `y` count units."""
    (rows, columns), (left, top, width, height) = cells.shape, layout
    u, v, du, dv = (x - left) / width, (y - top) / height, dx / width, dy / height
    enters_u, leaves_u = crossing(u - columns / 2, du, columns / 2)
    enters_v, leaves_v = crossing(rows / 2 - v, -dv, rows / 2)
    now = max(enters_u, enters_v, 0.0)
    if not (rows and columns and now <= 1 and now < min(leaves_u, leaves_v)):
        return NO_CELL
    # On a line between cells it is in the one ahead, or else the one above or to the right.
    at_u, at_v = min(max(u + du * now, 0.0), columns), min(max(v + dv * now, 0.0), rows)
    column, row = int(at_u), int(at_v)
    column = min(max(column - (du < 0 and column == at_u), 0), columns - 1)
    row = min(max(row - (dv <= 0 and row == at_v), 0), rows - 1)
    step_u, step_v = 1 if du > 0 else -1, 1 if dv > 0 else -1
    side_u = side_v = 0  # the normal of the side by which it came into the cell
    if du != 0 and abs(now - (column + (du < 0) - u) / du) * abs(du) <= _ON_SURFACE:
        side_u = -step_u
    if dv != 0 and abs(now - (row + (dv < 0) - v) / dv) * abs(dv) <= _ON_SURFACE:
        is_covered = 0 <= row - step_v < rows and cells[row - step_v, column] == SOLID
        if not is_covered:  # or else it is at a seam in a wall
            side_u, side_v = 0, -step_v
    while now <= 1 and 0 <= column < columns and 0 <= row < rows:
        leaves_u = (column + (du > 0) - u) / du if du != 0 else math.inf
        leaves_v = (row + (dv > 0) - v) / dv if dv != 0 else math.inf
        if cells[row, column] != EMPTY:
            inside = u + du * now - column, v + dv * now - row
            span = min(leaves_u, leaves_v, 1.0) - now
            later, out_u, out_v = enter_cell(int(cells[row, column]), inside, du, dv, span)
            if later < math.inf:
                if out_v == 0:
                    return abs(now), float(side_u), float(side_v), column, row
                out_x, out_y = out_u * height / width, out_v
                length = math.sqrt(out_x * out_x + 1)
                return now + later, out_x / length + 0.0, out_y / length, column, row
        if leaves_u <= leaves_v:
            now, column, side_u, side_v = leaves_u, column + step_u, -step_u, 0
        else:
            now, row, side_u, side_v = leaves_v, row + step_v, 0, -step_v
    return NO_CELL


def enter_cell(cell: int, inside: tuple[float, float], du: float, dv: float, span: float) -> Hit:
    """How much later a ray that is `inside` a cell meets its slope, and a vector out of that.

    The vector is 0 if the ray is in the filled part already.
    """
    if cell == SOLID:
        return 0.0, 0.0, 0.0
    (kind, left, right), (u, v) = cell_shape(cell), inside
    rise, down = right - left, -1.0 if kind == CEILING else 1.0
    sunk = left + rise * u - (v if kind == CEILING else 1 - v)
    if sunk > _ON_SURFACE:
        return MISS if kind == PLATFORM else (0.0, 0.0, 0.0)
    sinking = rise * du + down * dv
    if sinking <= _ON_SURFACE * abs(du) or sunk + sinking * span < -_ON_SURFACE:
        return MISS
    return min(max(-sunk / sinking, 0.0), span), -rise, -down
