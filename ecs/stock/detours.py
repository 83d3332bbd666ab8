"""The ways to a goal round the grid's walls, and round each `Solid` too."""

from collections import deque

import numpy as np

from ecs import math
from ecs._util.arrays import Floats
from ecs.spatial import FlowField, SolidGrid
from ecs.spatial.solid_grid import SOLID
from ecs.stock.bodies.components import Solid
from ecs.stock.bodies.shapes import REACH
from ecs.world import FlatBatch
from ecs.world.position import Position

_recent: deque[tuple[object, SolidGrid]] = deque(maxlen=2)  # solids seldom change their cells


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


def ways_to(grid: SolidGrid, goal: Position, here: Floats, longest: float) -> tuple[Floats, Floats]:
    """The direction and length of the way from each point. The length is 0 if it is straight."""
    field = FlowField(_in_the_open(grid, goal.x, goal.y), max_cost=longest)
    points = here[0], here[1]
    way, length = np.array(field.directions(grid, points)), field.distances(grid, points)
    for row in np.flatnonzero(length == math.inf).tolist():
        x, y = here[:, row].tolist()
        if (out := _in_the_open(grid, x, y)) != (x, y):
            way[:, row] = Position(x, y).direction_to(Position(*out))
            length[row] = field.distances(grid, out)[0]
    return way, length


def _in_the_open(grid: SolidGrid, x: float, y: float) -> tuple[float, float]:
    """The point, or else the nearest free cell beside it: a tree blocks more than it fills."""
    column, row = grid.cell_at(x, y)
    if grid[column, row] != SOLID:
        return x, y
    beside = (column - 1, row), (column + 1, row), (column, row - 1), (column, row + 1)
    free = [grid.center_of(*cell) for cell in beside if grid[cell] != SOLID]
    return min(free, key=lambda center: math.dist(center, (x, y)), default=(x, y))
