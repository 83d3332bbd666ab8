"""Finds the obstacle that a body would hit, or is inside."""

import math

from ecs.stock.bodies.rows import NONE, BodyRow, Level, SolidRow
from ecs.stock.bodies.shapes import MISSED, Hit, Shape, contains, grid_shape, hit_shape, solid_shape
from ecs.stock.bodies.tree import next_solid


def path_box(
    body: BodyRow, x: float, y: float, to_x: float, to_y: float
) -> tuple[float, float, float, float]:
    """All that a body covers between two places."""
    half_w, half_h = body.w / 2, body.h / 2
    left, right = min(x, to_x) - half_w, max(x, to_x) + half_w
    return left, min(y, to_y) - half_h, right, max(y, to_y) + half_h


def sweep(level: Level, body: BodyRow, dx: float, dy: float) -> Hit:
    """The first hit on the way. Of two at once, it is the one that is hit more squarely."""
    x, y = body.x, body.y
    box = path_box(body, x, y, x + dx, y + dy)
    first, squarest, found = math.inf, 0.0, (MISSED, 1.0, 0.0, 0.0, NONE)
    from_column, from_row, to_column, to_row = _cells_under(level, box)
    for row in range(from_row, to_row):
        for column in range(from_column, to_column):
            if level.cells[row, column]:
                shape = grid_shape(level, column, row, body)
                if not (shape[-1] and body.drop_through):
                    when, margin, hit = hit_shape(shape, x, y, dx, dy)
                    if when < first or (when == first and margin > squarest):
                        first, squarest, found = when, margin, hit
    index = next_solid(level.tree, NONE, box)
    while index != NONE:
        solid = level.solids[index]
        if _blocks(solid, index, body):
            when, margin, hit = hit_shape(solid_shape(solid, solid.x, solid.y, body), x, y, dx, dy)
            if when < first or (when == first and margin > squarest):
                first, squarest, found = when, margin, (hit[0], hit[1], hit[2], hit[3], index)
        index = next_solid(level.tree, index, box)
    return found


def _blocks(solid: SolidRow, index: int, body: BodyRow) -> bool:
    if index == body.solid or index == body.pusher or (solid.one_way and body.drop_through):
        return False
    # A crate that is being pushed goes on to push other crates.
    return body.pusher == NONE or body.solid == NONE or solid.body == NONE


def obstacle_at(level: Level, body: BodyRow, x: float, y: float) -> tuple[bool, int, Shape]:
    """Whether the body would be inside anything there before solids move, and its row and shape."""
    box = path_box(body, x, y, x, y)
    from_column, from_row, to_column, to_row = _cells_under(level, box)
    for row in range(from_row, to_row):
        for column in range(from_column, to_column):
            if level.cells[row, column]:
                shape = grid_shape(level, column, row, body)
                if contains(shape, x, y):
                    return True, NONE, shape
    index = next_solid(level.tree, NONE, box)
    while index != NONE:
        solid = level.solids[index]
        shape = solid_shape(solid, solid.last_x, solid.last_y, body)
        if index != body.solid and contains(shape, x, y):
            return True, index, shape
        index = next_solid(level.tree, index, box)
    return False, NONE, (0.0, 0.0, 0.0, 0.0, 0.0, 0.0, MISSED, False)


def distance_to_grid(level: Level, x: float, y: float) -> float:
    """Along the axis on which the point is further out. It is negative inside the grid."""
    rows, columns = level.cells.shape
    right, bottom = level.left + columns * level.cell_w, level.top + rows * level.cell_h
    return max(level.left - x, x - right, level.top - y, y - bottom)


def _cells_under(level: Level, box: tuple[float, float, float, float]) -> tuple[int, int, int, int]:
    rows, columns = level.cells.shape
    left, top, right, bottom = box
    return (
        _within((left - level.left) / level.cell_w, columns),
        _within((top - level.top) / level.cell_h, rows),
        _within((right - level.left) / level.cell_w + 1, columns),
        _within((bottom - level.top) / level.cell_h + 1, rows),
    )


def _within(place: float, count: int) -> int:
    return 0 if place < 0 else count if place > count else int(place)
