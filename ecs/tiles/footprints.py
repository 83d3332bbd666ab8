"""Fits collision shapes to the cells of a `SolidGrid`."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from ecs.spatial import Cell
from ecs.tiles.layers import Window
from ecs.tiles.map_object import Point
from ecs.tiles.tile import FLIP_DIAGONAL, FLIP_X, FLIP_Y
from ecs.tiles.tileset import Outline, TileData

# Shapes are drawn by hand, so what is this close, as a fraction of a cell, counts as the same.
_SLIP = 0.06
_EVERYWHERE = Window(-(2**31), -(2**31), 2**31, 2**31)


def outlines_of(data: TileData, *, solid: bool, one_way: bool) -> list[Outline]:
    """What blocks bodies, on a layer with these properties. A tile with no shape is a box."""
    if data.solid is False and not data.one_way:
        return []
    one_way, outlines = one_way or data.one_way, data.outlines
    if not outlines and (solid or one_way or data.solid):
        h, w = data.tile.image.pixels.shape[:2]
        outlines = (Outline(((0, 0), (w, 0), (w, h), (0, h)), one_way=False),)
    return [Outline(each.points, one_way or each.one_way) for each in outlines]


def reach_of(data: TileData, outlines: Sequence[Outline], cell_size: Point) -> int:
    """No footprint of a tile goes further from its cell than this, however it is flipped."""
    (height, width), (across, down) = data.tile.image.pixels.shape[:2], data.scale_in(data.size)
    points = (point for outline in outlines for point in outline.points)
    radius: float = max(
        max(abs(x - width / 2) * across, abs(y - height / 2) * down) for x, y in points
    )
    return max(
        math.ceil((abs(center - side / 2) + radius) / side - 0.5)
        for flips in (0, FLIP_DIAGONAL)
        for center, side in zip(data.center(flips, cell_size[1]), cell_size, strict=True)
    )


def footprint(
    data: TileData, outlines: Sequence[Outline], code: int, cell_size: Point
) -> Iterator[tuple[tuple[int, int], int]]:
    """The cells that a tile fills, each with its columns and rows from the tile's own."""
    return cells_under(
        Outline(tuple(_in_cells(point, data, code, cell_size) for point in points), one_way)
        for points, one_way in outlines
    )


def cells_under(
    outlines: Iterable[Outline], bounds: Window = _EVERYWHERE
) -> Iterator[tuple[tuple[int, int], int]]:
    """Each column and row that some shapes are in, with its cell. They are measured in cells."""
    pieces = defaultdict[tuple[int, int, bool], list[Point]](list)
    for points, one_way in outlines:
        snapped = [(_snapped(x), _snapped(y)) for x, y in points]
        for column, row, piece in _pieces(snapped, bounds):
            pieces[column, row, one_way] += piece
    for (column, row, one_way), merged in pieces.items():
        yield (column, row), _fitted(merged, one_way=one_way)


def _in_cells(point: Point, data: TileData, code: int, cell_size: Point) -> Point:
    (height, width), (across, down) = data.tile.image.pixels.shape[:2], data.scale_in(data.size)
    x, y = (point[0] - width / 2) * across, (point[1] - height / 2) * down
    if code & FLIP_DIAGONAL:
        x, y = y, x
    center_x, center_y = data.center(code, cell_size[1])
    x, y = center_x + (-x if code & FLIP_X else x), center_y + (-y if code & FLIP_Y else y)
    return x / cell_size[0], y / cell_size[1]


def _snapped(value: float) -> float:
    return round(value) if abs(value - round(value)) < _SLIP else value


def _pieces(points: Sequence[Point], bounds: Window) -> Iterator[tuple[int, int, list[Point]]]:
    """The part of a polygon or a line in each cell, from 0 to 1. Slivers are left out."""
    (left, right), (top, bottom) = map(_covered, zip(*points, strict=True))
    covered = Window(left, top, right, bottom)
    inside, size = covered.clipped(bounds), _area if _area(points) else _length
    for column in range(inside.left, inside.right):
        strip = _between([(x - column, y) for x, y in points], axis=0)
        ys = [y for _, y in strip] or [top]
        rows = range(max(math.floor(min(ys)), inside.top), min(int(max(ys)) + 1, inside.bottom))
        for row in rows:
            piece = _between([(x, y - row) for x, y in strip], axis=1)
            if piece and (covered.shape == (1, 1) or size(piece) > _SLIP / 2):
                yield column, row, piece


def _covered(values: Sequence[float]) -> tuple[int, int]:
    """The range of columns or rows that a shape is in, without one that it barely overhangs."""
    low, high = min(values), max(values)
    start, stop = math.floor(low + 2 * _SLIP), math.ceil(high - 2 * _SLIP)
    middle = math.floor((low + high) / 2)
    return (start, stop) if start < stop else (middle, middle + 1)


def _area(points: Sequence[Point]) -> float:
    edges = pairwise([*points, points[0]])
    return abs(math.fsum(x * next_y - next_x * y for (x, y), (next_x, next_y) in edges)) / 2


def _length(points: Sequence[Point]) -> float:
    return float(max(max(values) - min(values) for values in zip(*points, strict=True)))


def _between(points: Sequence[Point], axis: int) -> list[Point]:
    return _clipped(_clipped(points, axis, 0), axis, 1)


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
