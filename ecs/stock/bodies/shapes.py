"""Obstacles grown by a body's size (their Minkowski sums), against which the body is a point."""

import math
from typing import TypeAlias

from ecs.spatial.solid_grid import CEILING, PLATFORM, cell_shape
from ecs.stock.bodies.rows import NONE, BodyRow, Level, SolidRow

SKIN = 1 / 2**20
"""A body may sink this deep unnoticed, so rounding never catches it on a joint."""
REACH = 1 / 2**12
"""A body touches what is this near."""

MISSED, LEFT, RIGHT, ABOVE, BELOW = 0, -1, 1, -2, 2
"""Where an obstacle is, as seen from the body that hits it."""

Shape: TypeAlias = tuple[float, float, float, float, float, float, int, bool]
"""A box (left, top, right, bottom), less what a line cuts off; and whether it is one-way.

The line has a slope, which is 0 for none, a y at the box's left, and the side that a hit on it has.
"""

Hit: TypeAlias = tuple[int, float, float, float, int]
"""The side, the fraction of the motion, the x or y to stop at, the slope, and the solid's row."""


def solid_shape(solid: SolidRow, x: float, y: float, body: BodyRow) -> Shape:
    half_w, half_h = (solid.w + body.w) / 2, (solid.h + body.h) / 2
    return x - half_w, y - half_h, x + half_w, y + half_h, 0.0, 0.0, BELOW, solid.one_way


def grid_shape(level: Level, column: int, row: int, body: BodyRow) -> Shape:
    kind, left_fill, right_fill = cell_shape(level.cells[row, column])
    half_w, half_h = body.w / 2, body.h / 2
    left = level.left + column * level.cell_w - half_w
    right = level.left + (column + 1) * level.cell_w + half_w
    top = level.top + row * level.cell_h - half_h
    bottom = level.top + (row + 1) * level.cell_h + half_h
    gap = (1 - max(left_fill, right_fill)) * level.cell_h
    slope = (left_fill - right_fill) * level.cell_h / level.cell_w
    # The line meets the box's edge where the body's corner reaches the cell's fuller side.
    run = level.cell_w if right_fill > left_fill else body.w
    if kind == CEILING:
        return left, top, right, bottom - gap, -slope, bottom - gap + slope * run, ABOVE, False
    line_y = top + gap - slope * run
    if kind == PLATFORM and slope != 0 and _climbs_on(level, column, row):
        # Its upper end is then no ledge, on which a body could stand inside the next cell.
        ledge = max(body.w - REACH, 0.0)
        if slope < 0:
            right -= ledge
        else:
            left, line_y = left + ledge, line_y + slope * ledge
    return left, top + gap, right, bottom, slope, line_y, BELOW, kind == PLATFORM


def _climbs_on(level: Level, column: int, row: int) -> bool:
    """Whether another one-way slope goes on up from the upper end of this one."""
    _, left_fill, right_fill = cell_shape(level.cells[row, column])
    way, height = 1 if right_fill > left_fill else -1, max(left_fill, right_fill)
    next_row, next_column = row - int(height), column + way
    if next_row < 0 or not 0 <= next_column < level.cells.shape[1]:
        return False
    kind, left_fill, right_fill = cell_shape(level.cells[next_row, next_column])
    is_joined = min(left_fill, right_fill) == height % 1
    return kind == PLATFORM and is_joined and (right_fill - left_fill) * way > 0


def contains(shape: Shape, x: float, y: float) -> bool:
    """Whether the point is too deep inside for `hit_shape` to stop it."""
    left, top, right, bottom, slope, line_y, line_side, one_way = shape
    if one_way or min(x - left, right - x, y - top, bottom - y) <= 2 * SKIN:
        return False
    depth = (y - line_y - slope * (x - left)) * line_side / BELOW
    return slope == 0 or depth > 2 * SKIN * (1 + abs(slope))


def hit_shape(shape: Shape, x: float, y: float, dx: float, dy: float) -> tuple[float, float, Hit]:
    """When a moving point passes the shape's skin, how far that is from a corner, and the hit."""
    left, top, right, bottom, slope, line_y, line_side, one_way = shape
    missed = math.inf, 0.0, (MISSED, 1.0, 0.0, 0.0, NONE)
    enter, leave = _crossing(x - left - SKIN, right - x - SKIN, dx)
    side = RIGHT if dx > 0 else LEFT
    enter_y, leave_y = _crossing(y - top - SKIN, bottom - y - SKIN, dy)
    if enter_y >= enter:
        enter, side = enter_y, BELOW if dy > 0 else ABOVE
    leave = min(leave, leave_y)
    hit_slope = 0.0
    if slope != 0:
        sign = line_side / BELOW
        depth = (y - line_y - slope * (x - left)) * sign - SKIN * (1 + abs(slope))
        enter_line, leave_line = _crossing(depth, math.inf, (dy - slope * dx) * sign)
        if enter_line >= enter:
            enter, side, hit_slope = enter_line, line_side, slope
        leave = min(leave, leave_line)
    if not (-math.inf < enter <= 1 and max(enter, 0.0) < leave) or (one_way and side != BELOW):
        return missed

    if abs(side) == RIGHT:
        stop = left if side == RIGHT else right
        ahead, speed = stop - x, dx
        margin = min(y + dy * enter - top, bottom - y - dy * enter)
    else:
        stop = line_y + slope * (x - left) if hit_slope else top if side == BELOW else bottom
        ahead, speed = stop - y, dy - hit_slope * dx
        margin = min(x + dx * enter - left, right - x - dx * enter)
    if ahead * side < 0 and abs(ahead) > 2 * SKIN * (1 + abs(hit_slope)):
        return missed  # it began inside
    fraction = max(ahead / speed, 0.0)
    return enter, margin, (side, fraction, stop + hit_slope * dx * fraction, hit_slope, NONE)


def _crossing(past_near: float, before_far: float, speed: float) -> tuple[float, float]:
    """When a point enters a slab, and when it leaves."""
    if speed > 0:
        return -past_near / speed, before_far / speed
    if speed < 0:
        return before_far / speed, -past_near / speed
    return (-math.inf, math.inf) if past_near > 0 and before_far > 0 else (math.inf, -math.inf)
