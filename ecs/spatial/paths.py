"""A* path finding for one walker."""

import math

from numpy.typing import ArrayLike

from ecs.spatial.path_search import (
    ACROSS,
    DOWN,
    GOAL,
    NO_COSTS,
    UNREACHED,
    checked_costs,
    checked_max_cost,
    is_inside,
    routes_to,
)
from ecs.spatial.points import Point, point
from ecs.spatial.solid_grid import SOLID, SolidGrid


def find_path(
    grid: SolidGrid,
    start: Point,
    goal: Point,
    *,
    diagonal: bool = True,
    costs: ArrayLike | None = None,
    max_cost: float = math.inf,
) -> list[tuple[float, float]] | None:
    """The points to walk to in turn, by the cheapest way, or None if there is no way (A*).

    They are the centres of the cells after the start's, and then `goal` in place of the last.
    It cuts no corner. A step costs its length, times the `costs[row, column]` under it.

    Example:
        ```python
        from ecs.spatial import SolidGrid, find_path

        grid = SolidGrid.from_text([".#.", "..."], cell_size=10)
        assert find_path(grid, (5, 5), (28, 2)) == [(5, 15), (15, 15), (25, 15), (28, 2)]
        assert find_path(grid, (5, 5), (15, 5)) is None
        ```
    """
    first, goal = grid.cell_at(*point("start", start)), point("goal", goal)
    weights, most = NO_COSTS if costs is None else checked_costs(costs), checked_max_cost(max_cost)
    if not is_inside(grid, first) or grid[first] == SOLID:
        return None
    came_by = routes_to(grid, [grid.cell_at(*goal)], first, weights, diagonal, most).came_by
    (column, row), path = first, []
    if came_by[row, column] == UNREACHED:
        return None
    while (way := came_by.item(row, column)) != GOAL:
        column, row = column - ACROSS[way - 1], row - DOWN[way - 1]
        path.append(grid.center_of(column, row))
    return [*path[:-1], goal]
