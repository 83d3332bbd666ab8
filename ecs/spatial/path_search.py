"""The one search behind paths and flow fields. `path_kernels` compiles these very functions."""

from collections.abc import Iterable
from heapq import heappop, heappush
from typing import NamedTuple

import numpy as np

from ecs import math
from ecs._util.arrays import Array, Floats, Indices, Mask
from ecs.spatial.loops import run
from ecs.spatial.solid_grid import EMPTY, ONE_WAY, PLATFORM, SOLID, SolidGrid

# The steps from a cell to its neighbours, with the diagonal ones last.
ACROSS, DOWN = (1, -1, 0, 0, 1, -1, 1, -1), (0, 0, 1, -1, 1, 1, -1, -1)
UNREACHED, GOAL = 0, 9
EVERYWHERE = -1, -1
_BACK_ACROSS, _BACK_DOWN = -np.array([0, *ACROSS, 0]), -np.array([0, *DOWN, 0])  # by `came_by`

NO_COSTS = np.empty((0, 0))
NO_COSTS.setflags(write=False)


class Routes(NamedTuple):
    """For each cell, by row and column, the cheapest way to a goal."""

    came_by: Array  # `UNREACHED`, `GOAL`, or 1 more than the step that the search took to it
    cost: Floats

    def next_cells(self, grid: SolidGrid, x: Floats, y: Floats) -> tuple[Indices, Indices, Floats]:
        """The column and row to go to from each point, and the cost from its own cell, or inf."""
        column, row, inside = cells_at(grid, x, y)
        way, cost = np.full(len(x), UNREACHED), np.full(len(x), np.inf)
        way[inside] = self.came_by[row[inside], column[inside]]
        found = way != UNREACHED
        cost[found] = self.cost[row[found], column[found]]
        return column + _BACK_ACROSS[way], row + _BACK_DOWN[way], cost


def cells_at(grid: SolidGrid, x: Floats, y: Floats) -> tuple[Indices, Indices, Mask]:
    """The column and row of each point, and whether it is in the grid. If not, they are 0."""
    u, v = (x - grid.origin[0]) / grid.cell_width, (y - grid.origin[1]) / grid.cell_height
    inside = (u >= 0) & (u < grid.columns) & (v >= 0) & (v < grid.rows)
    return (u * inside).astype(np.int64), (v * inside).astype(np.int64), inside


def centers_of(grid: SolidGrid, column: Indices, row: Indices) -> Floats:
    """`grid.center_of` for many cells, as rows of x and y."""
    left, top = grid.origin
    return np.array([left + (column + 0.5) * grid.cell_width, top + (row + 0.5) * grid.cell_height])


def routes_to(
    grid: SolidGrid,
    goals: Iterable[tuple[int, int]],
    start: tuple[int, int],
    costs: Floats,
    diagonal: bool,
    max_cost: float,
) -> Routes:
    """A* from the goals' cells back to the start's, or Dijkstra's search to `EVERYWHERE`."""
    cells = grid.cells
    if costs is not NO_COSTS and costs.shape != cells.shape:
        raise ValueError(
            f"costs must have the grid's rows and columns, {cells.shape}, not {costs.shape}"
        )
    # Zeroed memory is mapped as it is touched, so a short path on a huge grid is cheap.
    routes = Routes(np.zeros(cells.shape, np.uint8), np.zeros(cells.shape))
    columns = grid.columns
    if flat := sorted({goal[1] * columns + goal[0] for goal in goals if is_inside(grid, goal)}):
        least = 0.0 if start == EVERYWHERE else float(costs.min()) if costs.size else 1.0
        rules = grid.cell_width, grid.cell_height, least, max_cost
        ends, ways = np.array(flat, np.int64), 8 if diagonal else 4
        run(search, "ecs.spatial.path_kernels", cells, costs, ends, start, ways, rules, *routes)
    return routes


def is_inside(grid: SolidGrid, cell: tuple[int, int]) -> bool:
    return 0 <= cell[0] < grid.columns and 0 <= cell[1] < grid.rows


def checked_costs(given: object) -> Floats:
    costs = np.array(given, np.float64, order="C")
    if costs.ndim != 2:
        raise ValueError(f"costs are rows of numbers, not of shape {costs.shape}")
    if costs.size and not costs.min() > 0:
        row, column = np.argwhere(~(costs > 0))[0]
        raise ValueError(
            f"costs must be above 0, but costs[{row}, {column}] is {costs[row, column]}"
        )
    costs.setflags(write=False)
    return costs


def checked_max_cost(given: float) -> float:
    if not given >= 0:
        raise ValueError(f"max_cost must be at least 0, not {given}")
    return float(given)


def cost_at(cells: Array, costs: Floats, column: int, row: int) -> float:
    """Of being in a cell: inf for a wall."""
    if cells[row, column] == SOLID:
        return math.inf
    return costs[row, column] if len(costs) else 1.0


def is_open(cells: Array, costs: Floats, column: int, row: int) -> bool:
    """Whether a path may pass through. It may only begin or end in a slope's cell."""
    cell = cells[row, column]
    if cell != EMPTY and cell != ONE_WAY and cell >> 14 != PLATFORM:
        return False
    return cost_at(cells, costs, column, row) < math.inf


def search(
    cells: Array,
    costs: Floats,
    goals: Indices,  # flat, and in order, so that they are a heap
    start: tuple[int, int],
    ways: int,
    rules: tuple[float, float, float, float],
    came_by: Array,
    cost: Floats,
) -> None:
    (rows, columns), (width, height, least, max_cost) = cells.shape, rules
    diagonal = math.sqrt(width * width + height * height)
    saved = width + height - diagonal if ways == 8 else 0.0  # by each diagonal step
    # No two entries are equal, so any heap yields them in one order. A tie goes to the farthest.
    waiting = [
        (0.0, 0.0, index)
        for index in goals
        if cost_at(cells, costs, index % columns, index // columns) < math.inf
    ]
    for _, _, index in waiting:
        came_by[index // columns, index % columns] = GOAL
    while waiting:
        _, negated, index = heappop(waiting)
        row, column, so_far = index // columns, index % columns, -negated
        if so_far > cost[row, column]:
            continue
        if column == start[0] and row == start[1]:
            return
        if came_by[row, column] != GOAL and not is_open(cells, costs, column, row):
            continue
        here = cost_at(cells, costs, column, row)
        for way in range(ways):
            to_column, to_row = column + ACROSS[way], row + DOWN[way]
            if not (0 <= to_column < columns and 0 <= to_row < rows):
                continue
            length = width if way < 2 else height if way < 4 else diagonal
            total = so_far + length * (here + cost_at(cells, costs, to_column, to_row)) / 2
            if total == math.inf or total > max_cost:
                continue
            if came_by[to_row, to_column] != UNREACHED and total >= cost[to_row, to_column]:
                continue
            if way >= 4 and not (
                is_open(cells, costs, to_column, row) and is_open(cells, costs, column, to_row)
            ):
                continue
            came_by[to_row, to_column], cost[to_row, to_column] = way + 1, total
            across, down = abs(to_column - start[0]), abs(to_row - start[1])
            left = least * (across * width + down * height - min(across, down) * saved)
            heappush(waiting, (total + left, -total, to_row * columns + to_column))
