"""Shapes and light as quads. The fragment shader draws them as signed distance fields."""

import math
from functools import lru_cache

import numpy as np

from ecs._util.arrays import Array
from ecs._util.colors import WHITE, channels
from ecs.draw.gpu.stream import ENTRY, Kind, LightMap, Quads, Stream
from ecs.draw.items import Bloom, Circle, Hairlines, Lights, Polygon, Rect, Vignette

# Pixels. Far beyond this, 32-bit floats would misplace the part of a shape that is in view.
_FARTHEST = 100_000


class Shapes:
    """Adds items to a stream, for a picture of `size` pixels with `magnify` of them to a unit."""

    def __init__(self, stream: Stream, size: tuple[int, int], magnify: float) -> None:
        self._stream = stream
        self._size = size
        self._magnify = magnify

    def rect(self, rect: Rect) -> None:
        """On whole pixels, so that panels and bars have sharp edges."""
        magnify = self._magnify
        left, width = _snapped(rect.x * magnify, (rect.x + rect.w) * magnify)
        top, height = _snapped(rect.y * magnify, (rect.y + rect.h) * magnify)
        corner = max(0, min(round(rect.corner * magnify), min(width, height) // 2))
        outline = max(1, round(rect.width * magnify)) if rect.width > 0 else 0
        self._stream.add_one(
            left + width / 2, top + height / 2, 0, width, height, rect.color, rect.opacity,
            Kind.BOX, self._box(corner, outline),
        )  # fmt: skip

    def circle(self, circle: Circle) -> None:
        magnify = self._magnify
        radius = max(1.0, circle.radius * magnify)
        outline = max(1.0, circle.width * magnify) if circle.width > 0 else 0
        self._stream.add_one(
            circle.x * magnify, circle.y * magnify, 0, 2 * radius, 2 * radius, circle.color,
            circle.opacity, Kind.BOX, self._box(radius, outline),
        )  # fmt: skip

    def polygon(self, polygon: Polygon) -> None:
        points, width = polygon.points * self._magnify, max(1.0, polygon.width * self._magnify)
        if len(points) == 2:
            self._line(points, width, polygon)
            return
        ends = np.concatenate([points[1:], points[:1]])
        edges = np.zeros((count := len(points), ENTRY))
        first = self._stream.enter(edges)
        edges[:, :2], edges[:, 2:4], edges[:, 4:7] = points, ends, (first, count, width)
        paint = polygon.color, polygon.opacity
        if polygon.width > 0:
            # A quad for each edge, since one over the whole outline would be nearly all empty.
            x, y, angle, length = _segments(points, ends)
            quads = Quads(x, y, angle, length + width, width, *paint, Kind.EDGE, np.arange(count))
            self._stream.add(count, quads, edges)
        else:
            seen = np.minimum(np.maximum(points, -1), _FARTHEST)
            (left, top), (right, bottom) = seen.min(0).tolist(), seen.max(0).tolist()
            self._stream.add_one(
                (left + right) / 2, (top + bottom) / 2, 0, right - left, bottom - top, *paint,
                Kind.POLYGON, first,
            )  # fmt: skip

    def hairlines(self, lines: Hairlines) -> None:
        for paths in lines.paths:
            points = np.clip(paths * self._magnify, -_FARTHEST, _FARTHEST)
            # Through the middle of a pixel, where the software renderer has whole coordinates.
            points += 0.5
            pose = _segments(points[:, :-1].reshape(-1, 2), points[:, 1:].reshape(-1, 2))
            segments = Quads(*pose, 1, lines.color, 1, Kind.ADDED_BOX, 0)
            self._stream.add(len(pose[0]), segments, _box_entry(0, 0))

    def lights(self, lights: Lights) -> None:
        rows = np.zeros((len(lights.x), ENTRY))
        rows[:, :3] = np.transpose([lights.x, lights.y, lights.radius]) * self._magnify
        rows[:, 4:7] = (lights.color[:, None] >> [16, 8, 0] & 0xFF) * lights.strength[:, None] / 255
        self._stream.light(LightMap(lights.ambient, self._stream.enter(rows), len(rows)))
        self._cover(Kind.LIGHT)

    def bloom(self, bloom: Bloom) -> None:
        self._stream.bloom(bloom)
        self._cover(Kind.BLOOM)

    def vignette(self, vignette: Vignette) -> None:
        self._cover(Kind.VIGNETTE, vignette.color, vignette.tint)

    def _line(self, points: Array, width: float, line: Polygon) -> None:
        (x0, y0), (x1, y1) = points.tolist()
        angle, length = math.atan2(y1 - y0, x1 - x0), math.hypot(x1 - x0, y1 - y0)
        cos, sin = math.cos(angle), math.sin(angle)
        # Only the stretch that passes near the picture, measured along the line from its start.
        nearest = -(x0 * cos + y0 * sin)
        start, end = max(0.0, nearest - _FARTHEST), min(length, nearest + _FARTHEST)
        if start <= end:
            middle = (start + end) / 2
            self._stream.add_one(
                x0 + middle * cos, y0 + middle * sin, angle, max(1.0, end - start), width,
                line.color, line.opacity, Kind.BOX, self._box(0, 0),
            )  # fmt: skip

    def _box(self, corner: float, outline: float) -> int:
        return self._stream.enter(_box_entry(corner, outline))

    def _cover(self, kind: Kind, color: int = WHITE, tint: int = WHITE) -> None:
        (width, height), entry = self._size, np.zeros((1, ENTRY))
        entry[0, :3] = np.divide(channels(tint), 255)
        self._stream.add_one(
            width / 2, height / 2, 0, width, height, color, 1, kind, self._stream.enter(entry)
        )


@lru_cache(maxsize=256)
def _box_entry(corner: float, outline: float) -> Array:
    entry = np.zeros((1, ENTRY))
    entry[0, :2] = corner, outline
    return entry


def _snapped(start: float, end: float) -> tuple[int, int]:
    """The first pixel of a span and how many it has, which is at least one."""
    first = round(max(start, -_FARTHEST))
    return first, max(1, round(min(end, _FARTHEST)) - first)


def _segments(starts: Array, ends: Array) -> tuple[Array, Array, Array, Array]:
    """The middle, direction and length of each."""
    (x, y), (dx, dy) = ((starts + ends) / 2).T, (ends - starts).T
    return x, y, np.arctan2(dy, dx), np.sqrt(dx * dx + dy * dy)
