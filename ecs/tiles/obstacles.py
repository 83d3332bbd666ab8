"""Objects with no class that are `solid` or `one_way`, as on a layer of collision shapes."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ecs.spatial import Cell
from ecs.tiles.errors import within
from ecs.tiles.footprints import cells_under
from ecs.tiles.layers import ObjectLayer, Window
from ecs.tiles.map_object import MapObject, Point, from_center
from ecs.tiles.tiled.maps import MapFile
from ecs.tiles.tiled.properties import setting
from ecs.tiles.tileset import Outline


class Obstacles(NamedTuple):
    """Cells are better, since paths avoid them. But a box off the grid would not fit them."""

    cells: list[tuple[Window, int]]
    boxes: dict[MapObject, bool]  # whether each is one-way


def obstacles_of(file: MapFile) -> Obstacles:
    found, (width, height) = Obstacles([], {}), file.cell_size
    for placed, one_way in _solid_objects(file):
        points = [(x / width, y / height) for x, y in placed.points or _corners(placed)]
        if placed.points or placed.angle:
            parts = list(pairwise(points)) if placed.shape == "polyline" else [tuple(points)]
            outlines = [Outline(part, one_way) for part in parts]
            for (column, row), cell in cells_under(outlines, file.window):
                found.cells.append((Window(column, row, column + 1, row + 1), cell))
        elif all(edge % 1 == 0 for edge in (*points[0], *points[2])):
            window = Window(*map(int, (*points[0], *points[2])))
            top = window._replace(bottom=window.top + 1)
            found.cells.append((top, Cell.ONE_WAY) if one_way else (window, Cell.SOLID))
        else:
            found.boxes[placed] = one_way
    return found


def _solid_objects(file: MapFile) -> Iterator[tuple[MapObject, bool]]:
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
                if solid or one_way:
                    yield placed, bool(one_way)


def _corners(placed: MapObject) -> list[Point]:
    w, h = placed.w / 2, placed.h / 2
    return [from_center(placed, x, y) for x, y in ((-w, -h), (w, -h), (w, h), (-w, h))]
