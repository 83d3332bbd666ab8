"""The ways to goals round the grid's walls, and round each `Solid` too."""

from collections import deque

import numpy as np

from ecs import math
from ecs._util.arrays import Floats, Indices, Mask
from ecs.spatial import SolidGrid
from ecs.spatial.path_search import EVERYWHERE, NO_COSTS, Routes, cells_at, centers_of, routes_to
from ecs.spatial.solid_grid import SOLID
from ecs.stock.bodies.components import Solid
from ecs.stock.bodies.shapes import REACH
from ecs.world import FlatBatch
from ecs.world.position import Position

_recent: deque[tuple[object, SolidGrid]] = deque(maxlen=2)  # solids seldom change their cells
_searches: deque[tuple[object, Routes]] = deque(maxlen=2)


def with_solids(grid: SolidGrid, solids: FlatBatch) -> SolidGrid:
    """The grid with a wall in each cell that one of these reaches into. Do not change it."""
    if not len(solids):
        return grid
    at, solid = solids[Position], solids[Solid]
    center = np.array([at.x - grid.origin[0], at.y - grid.origin[1]]).T
    half, cell = np.array([solid.w, solid.h]).T / 2 - REACH, (grid.cell_width, grid.cell_height)
    corners = np.hstack([(center - half) // cell, (center + half) // cell + 1])[~solid.one_way]
    windows = np.clip(corners, 0, (grid.columns, grid.rows) * 2).astype(np.int64)
    key = grid.version, windows.tobytes()
    for known, blocked in _recent:
        if known == key:
            return blocked
    blocked = grid.copy()
    for left, top, right, bottom in windows.tolist():
        for row in range(top, bottom):
            for column in range(left, right):
                blocked[column, row] = SOLID
    _recent.appendleft((key, blocked))
    return blocked


def waypoints(
    grid: SolidGrid, goals: Floats, here: Floats, longest: float
) -> tuple[Floats, Floats, Floats]:
    """For each point, where to head for, the length of its way, and the length from there.

    One search finds the ways to the nearest of any number of goals. A length is by whole cells:
    0 in a goal's own, and inf with no way.
    """
    goals = _in_the_open(grid, goals)
    column, row, inside = cells_at(grid, *goals)
    ends, first = np.unique((row * grid.columns + column)[inside], return_index=True)
    routes, start = _routes(grid, ends, longest), _in_the_open(grid, here)
    column, row, length = routes.next_cells(grid, *start)
    to, cell = centers_of(grid, column, row), row * grid.columns + column
    is_blocked = (start != here).any(axis=0)
    to[:, is_blocked] = start[:, is_blocked]
    rest = routes.next_cells(grid, *to)[2]
    is_last = (rest == 0) & (length < math.inf)
    to[:, is_last] = goals[:, inside][:, first[ends.searchsorted(cell[is_last])]]
    return to, length, rest


def _routes(grid: SolidGrid, ends: Indices, longest: float) -> Routes:
    key = grid.version, ends.tobytes(), longest
    for known, routes in _searches:
        if known == key:
            return routes
    goals = [(end % grid.columns, end // grid.columns) for end in ends.tolist()]
    routes = routes_to(grid, goals, EVERYWHERE, NO_COSTS, True, longest)
    _searches.appendleft((key, routes))
    return routes


def _in_the_open(grid: SolidGrid, points: Floats) -> Floats:
    """Each point, or else the nearest free cell beside it: a tree blocks more than it fills."""
    if not len(blocked := _is_wall(grid, points).nonzero()[0]):
        return points
    column, row, _ = cells_at(grid, *points[:, blocked])
    moved, least = points.copy(), np.full(len(blocked), math.inf)
    for across, down in (-1, 0), (1, 0), (0, -1), (0, 1):
        beside = centers_of(grid, column + across, row + down)
        gap = beside - points[:, blocked]
        distance: Floats = math.hypot(gap[0], gap[1])
        wins = (distance < least) & ~_is_wall(grid, beside)
        moved[:, blocked[wins]], least[wins] = beside[:, wins], distance[wins]
    return moved


def _is_wall(grid: SolidGrid, points: Floats) -> Mask:
    column, row, is_wall = cells_at(grid, *points)
    is_wall[is_wall] = grid.cells[row[is_wall], column[is_wall]] == SOLID
    return is_wall
