"""Objects with no class that are `solid` or `one_way`, as on a layer of collision shapes."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ecs.spatial import Cell
from ecs.tiles.errors import within
from ecs.tiles.footprints import cells_under
from ecs.tiles.layers import ObjectLayer, Window
from ecs.tiles.map_object import MapObject, Point, from_center
from ecs.tiles.tiled.maps import MapFile
from ecs.tiles.tiled.properties import setting
from ecs.tiles.tileset import Outline, TileData


class Box(NamedTuple):
    x: float
    y: float
    w: float
    h: float
    one_way: bool


class Obstacles(NamedTuple):
    """Cells are better, since paths avoid them. But a box off the grid would not fit them."""

    cells: list[tuple[Window, int]]
    boxes: dict[MapObject, Box]


def obstacles_of(file: MapFile) -> Obstacles:
    found, (width, height) = Obstacles([], {}), file.cell_size
    for placed, (pixels, one_way) in _solid_objects(file):
        points = [(x / width, y / height) for x, y in pixels]
        if placed.points or placed.angle:
            parts = list(pairwise(points)) if placed.shape == "polyline" else [tuple(points)]
            outlines = [Outline(part, one_way) for part in parts]
            for (column, row), cell in cells_under(outlines, file.window):
                found.cells.append((Window(column, row, column + 1, row + 1), cell))
        elif all(edge % 1 == 0 for edge in _bounds(points)):
            window = Window(*map(int, _bounds(points)))
            surface = window._replace(bottom=window.top + 1)
            found.cells.append((surface, Cell.ONE_WAY) if one_way else (window, Cell.SOLID))
        else:
            left, top, right, bottom = _bounds(pixels)
            center = (left + right) / 2, (top + bottom) / 2
            found.boxes[placed] = Box(*center, right - left, bottom - top, one_way)
    return found


def _solid_objects(file: MapFile) -> Iterator[tuple[MapObject, Outline]]:
    """Each with its shape in the world."""
    for layer in file.layers:
        if isinstance(layer, ObjectLayer) and layer.style.parallax == (1, 1):
            for placed in layer.objects:
                if placed.class_name or not (placed.points or (placed.w and placed.h)):
                    continue
                with within(placed):
                    solid, one_way = (
                        setting(layer.properties | placed.properties, name, bool)
                        for name in ("solid", "one_way")
                    )
                data = file.tilesets.data(file.tilesets.code(placed.tile)) if placed.tile else None
                if data and data.outlines and (solid is not False or one_way):
                    one_way = one_way or all(each.one_way for each in data.outlines)
                    yield placed, Outline(_around_shapes(placed, data), one_way)
                elif solid or one_way:
                    w, h = placed.w / 2, placed.h / 2
                    points = placed.points or _corners(placed, -w, -h, w, h)
                    yield placed, Outline(points, bool(one_way))


def _around_shapes(placed: MapObject, data: TileData) -> tuple[Point, ...]:
    """The box around a tile object's collision shapes, such as a tree's trunk."""
    height, width = data.tile.image.pixels.shape[:2]
    (across, down), tile = data.scale_in((placed.w, placed.h)), placed.tile or data.tile
    across, down = -across if tile.flip_x else across, -down if tile.flip_y else down
    points = (point for outline in data.outlines for point in outline.points)
    scaled = [((x - width / 2) * across, (y - height / 2) * down) for x, y in points]
    return _corners(placed, *_bounds(scaled))


def _corners(
    placed: MapObject, left: float, top: float, right: float, bottom: float
) -> tuple[Point, ...]:
    corners = (left, top), (right, top), (right, bottom), (left, bottom)
    return tuple(from_center(placed, x, y) for x, y in corners)


def _bounds(points: Sequence[Point]) -> tuple[float, float, float, float]:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)
