"""Fits a tile's collision shapes to the cells of a `SolidGrid`."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product

from ecs.spatial.solid_grid import Cell
from ecs.tiles.map_object import Point
from ecs.tiles.tile import FLIP_DIAGONAL, FLIP_X, FLIP_Y
from ecs.tiles.tileset import Outline, TileData

# Shapes are drawn by hand, so what is this close, as a fraction of a cell, counts as the same.
_SLIP = 0.06


def footprint(
    data: TileData, code: int, cell_size: Point, *, solid: bool, one_way: bool
) -> Iterator[tuple[tuple[int, int], int]]:
    """The cells that a tile fills, each with its columns and rows from the tile's own.

    `solid` and `one_way` are what its layer says.
    """
    one_way = one_way or data.one_way
    if data.solid is False and not data.one_way:
        return
    outlines = data.outlines
    if not outlines and (solid or one_way or data.solid):
        h, w = data.tile.image.pixels.shape[:2]
        outlines = (Outline(((0, 0), (w, 0), (w, h), (0, h)), one_way=False),)
    pieces = defaultdict[tuple[int, int, bool], list[Point]](list)
    for outline in outlines:
        points = [_in_cells(point, data, code, cell_size) for point in outline.points]
        for column, row, piece in _pieces(points):
            pieces[column, row, one_way or outline.one_way] += piece
    for (column, row, is_one_way), points in pieces.items():
        yield (column, row), _fitted(points, one_way=is_one_way)


def _in_cells(point: Point, data: TileData, code: int, cell_size: Point) -> Point:
    (height, width), (across, down) = data.tile.image.pixels.shape[:2], data.scale_in(data.size)
    x, y = (point[0] - width / 2) * across, (point[1] - height / 2) * down
    if code & FLIP_DIAGONAL:
        x, y = y, x
    center_x, center_y = data.center(code, cell_size[1])
    x, y = center_x + (-x if code & FLIP_X else x), center_y + (-y if code & FLIP_Y else y)
    return _snapped(x / cell_size[0]), _snapped(y / cell_size[1])


def _snapped(value: float) -> float:
    return round(value) if abs(value - round(value)) < _SLIP else value


def _pieces(points: Sequence[Point]) -> Iterator[tuple[int, int, list[Point]]]:
    """The part of a polygon in each cell, from 0 to 1. Slivers are left out."""
    xs, ys = zip(*points, strict=True)
    cells = list(product(_covered(xs), _covered(ys)))
    is_line = len(set(ys)) == 1 or len(points) == 2
    for column, row in cells:
        piece = [(x - column, y - row) for x, y in points]
        for axis, edge in product((0, 1), (0, 1)):
            piece = _clipped(piece, axis, edge)
        if piece and (len(cells) == 1 or _thickness(piece, is_line=is_line) > _SLIP):
            yield column, row, piece


def _covered(values: Sequence[float]) -> range:
    """The columns or rows that a shape is in. One that it overhangs by a slip does not count."""
    low, high = min(values), max(values)
    first, last = math.floor(low + 2 * _SLIP), math.ceil(high - 2 * _SLIP) - 1
    return range(first, last + 1) or range(middle := math.floor((low + high) / 2), middle + 1)


def _thickness(points: Sequence[Point], *, is_line: bool) -> float:
    width, height = (max(values) - min(values) for values in zip(*points, strict=True))
    return float(width if is_line else min(width, height))


def _clipped(points: Sequence[Point], axis: int, edge: int) -> list[Point]:
    """One pass of Sutherland-Hodgman clipping, to the inside of an edge of the unit square."""
    kept: list[Point] = []
    for before, after in zip([*points[-1:], *points], points, strict=False):
        was_inside, is_inside = (p[axis] <= 1 if edge else p[axis] >= 0 for p in (before, after))
        if was_inside != is_inside:
            along = (edge - before[axis]) / (after[axis] - before[axis])
            other = before[1 - axis] + (after[1 - axis] - before[1 - axis]) * along
            kept.append((other, edge) if axis else (edge, other))
        if is_inside:
            kept.append(after)
    return kept


def _fitted(points: Sequence[Point], *, one_way: bool) -> int:
    """A floor up to the shape's top, or a ceiling down to its bottom if it hangs from the top."""
    floor = _heights([(x, 1 - y) for x, y in points])
    ceiling = _heights(points)
    if not one_way and min(floor) == 1 and max(ceiling) > 0:
        return Cell.slope(*ceiling, ceiling=True)
    return Cell.slope(*floor, one_way=one_way)


def _heights(points: Sequence[Point]) -> Point:
    """The greatest y at the left and at the right. A hump between them makes it level."""
    xs, ys = zip(*points, strict=True)
    left, right = (max(y for x, y in points if abs(x - e) < _SLIP) for e in (min(xs), max(xs)))
    if max(ys) > max(left, right) + _SLIP:
        left = right = max(ys)
    return min(max(_snapped(left), 0), 1), min(max(_snapped(right), 0), 1)
