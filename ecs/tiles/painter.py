"""Draws the part of a map that is in view."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ecs._util.arrays import Array
from ecs._util.checks import finite, positive
from ecs.draw import Canvas
from ecs.tiles.layers import Codes, ImageLayer, Layer, ObjectLayer, TileLayer, Window
from ecs.tiles.map_object import MapObject, Point
from ecs.tiles.palette import Palette
from ecs.tiles.tiled.maps import MapFile

_BACKGROUND = -1_000_000
_MOST_REPEATS = 256  # of an image each way, however far the camera zooms out


class Batch(NamedTuple):
    """What one layer shows: its tiles in view, or those of its objects that are only scenery."""

    slots: Array
    x: Array
    y: Array
    angle: Array


class Scenery:
    """One layer's scenery, sorted across the map, so that a frame looks only at a strip of it."""

    def __init__(self, objects: Sequence[MapObject], slots: Sequence[int]) -> None:
        self._all = Batch(np.array(slots), *np.array([(o.x, o.y, o.angle) for o in objects]).T)
        self._order = self._all.x.argsort()
        self._sorted_x = self._all.x[self._order]
        self._reach = max(each.w + each.h for each in objects) / 2  # however it is turned

    def near(self, canvas: Canvas, slide: Point) -> Batch:
        """Back to front."""
        left, _, right, _ = _view(canvas, self._reach)
        start, end = self._sorted_x.searchsorted([left - slide[0], right - slide[0]])
        rows = np.sort(self._order[start:end])
        slots, x, y, angle = (column[rows] for column in self._all)
        return Batch(slots, x + slide[0], y + slide[1], angle)


class Painter:
    def __init__(self, file: MapFile, palette: Palette) -> None:
        self._file, self._palette = file, palette
        self._layers = [each for each in file.layers if each.style.visible and each.style.opacity]
        self._scenery: dict[frozenset[str], dict[Layer, Scenery]] = {}
        # How far from its cell any tile can show, whichever way it is flipped.
        self._overhang = max(
            (
                max(data.size) - min(file.cell_size) + max(map(abs, data.offset))
                for data in file.tilesets.by_number.values()
            ),
            default=0,
        )
        for layer in self._layers:  # so that no image is made while the camera moves
            if isinstance(layer, TileLayer) and layer.codes.any():
                is_used = np.zeros(file.tilesets.code_count, bool)
                is_used[layer.codes] = True
                self._palette.slots_of(np.flatnonzero(is_used[1:]) + 1)

    def scenery(self, spawned: frozenset[str]) -> dict[Layer, Scenery]:
        """The tile objects that have no class, and whose names are not among `spawned`."""
        if spawned not in self._scenery:
            self._scenery[spawned] = batches = {}
            for layer in self._layers:
                objects = layer.objects if isinstance(layer, ObjectLayer) else []
                shown = [o for o in objects if o.tile and o.visible and not o.class_name]
                if shown := [each for each in shown if each.name not in spawned]:
                    batches[layer] = self._objects(shown)
        return self._scenery[spawned]

    def draw_background(self, canvas: Canvas) -> None:
        if self._file.background is not None:
            left, top, right, bottom = _view(canvas)
            color = self._file.background
            canvas.rect(left, top, right - left, bottom - top, color=color, layer=_BACKGROUND)

    def draw(
        self, canvas: Canvas, seconds: float, codes_of: Codes, scenery: dict[Layer, Scenery]
    ) -> None:
        seconds = finite("seconds", seconds)
        for layer in self._layers:
            x, y = self._slide(canvas, layer)
            corner = x + layer.style.offset[0], y + layer.style.offset[1]
            if isinstance(layer, ImageLayer):
                _draw_image(canvas, layer, corner)
            elif isinstance(layer, TileLayer):
                if tiles := self._tiles(canvas, layer, corner, codes_of):
                    self._draw_batch(canvas, tiles, seconds, _paint(layer))
            elif props := scenery.get(layer):
                paint = _paint(layer) | {"layer": layer.draw_layer - 1}  # behind its own sprites
                self._draw_batch(canvas, props.near(canvas, (x, y)), seconds, paint)

    def _draw_batch(
        self, canvas: Canvas, batch: Batch, seconds: float, paint: dict[str, Any]
    ) -> None:
        images, frames = self._palette.images, self._palette.frames(batch.slots, seconds)
        canvas.sprites(images, frames, batch.x, batch.y, angle=batch.angle, **paint)

    def _objects(self, objects: Sequence[MapObject]) -> Scenery:
        code = self._file.tilesets.code
        slots = [self._palette.slot(code(each.tile), (each.w, each.h)) for each in objects]
        return Scenery(objects, slots)

    def _slide(self, canvas: Canvas, layer: Layer) -> Point:
        """How far parallax moves a layer. It is in place when the camera is on the origin."""
        (x, y), (across, down) = self._file.parallax_origin, layer.style.parallax
        return (canvas.camera.x - x) * (1 - across), (canvas.camera.y - y) * (1 - down)

    def _tiles(
        self, canvas: Canvas, layer: TileLayer, corner: Point, codes_of: Codes
    ) -> Batch | None:
        (width, height), order = self._file.cell_size, self._file.render_order
        left, top, right, bottom = _view(canvas, max(self._overhang, 0))
        window = Window(
            math.floor((left - corner[0]) / width), math.floor((top - corner[1]) / height),
            math.ceil((right - corner[0]) / width), math.ceil((bottom - corner[1]) / height),
        ).clipped(self._file.window)  # fmt: skip
        cells = codes_of(layer, window)
        rows, columns = np.nonzero(cells)
        if not len(rows):
            return None
        if order != "right-down":
            across, down = -1 if "left" in order else 1, -1 if "up" in order else 1
            turns = np.lexsort((columns * across, rows * down))
            rows, columns = rows[turns], columns[turns]
        codes = cells[rows, columns]
        slots, (center_x, center_y) = self._palette.slots_of(codes), self._palette.centers
        x = (columns + window.left) * float(width) + center_x[codes] + corner[0]
        y = (rows + window.top) * float(height) + center_y[codes] + corner[1]
        return Batch(slots, x, y, np.zeros(()))


def _view(canvas: Canvas, margin: float = 0) -> tuple[float, float, float, float]:
    """The left, top, right and bottom of the world in view, with a pixel to spare for snapping."""
    camera = canvas.camera
    x, y = finite("the camera's x", camera.x), finite("the camera's y", camera.y)
    zoom = positive("the camera's zoom", camera.zoom)
    across, down = ((side / 2 + 1) / zoom + margin for side in canvas.size)
    return x - across, y - down, x + across, y + down


def _paint(layer: Layer) -> dict[str, Any]:
    return {"tint": layer.style.color, "opacity": layer.style.opacity, "layer": layer.draw_layer}


def _draw_image(canvas: Canvas, layer: ImageLayer, corner: Point) -> None:
    view, centers = _view(canvas), []
    for axis, side in enumerate(layer.image.pixels.shape[1::-1]):
        first, count = 0, 1
        if layer.repeats[axis]:
            first = math.floor((view[axis] - corner[axis]) / side)
            count = math.ceil((view[axis + 2] - corner[axis]) / side) - first
            first += max(count - _MOST_REPEATS, 0) // 2
        centers.append(corner[axis] + (np.arange(min(count, _MOST_REPEATS)) + (first + 0.5)) * side)
    x, y = np.meshgrid(*centers)
    canvas.sprites((layer.image,), 0, x.ravel(), y.ravel(), **_paint(layer))
