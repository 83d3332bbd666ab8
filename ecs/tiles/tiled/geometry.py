"""Where an object's points are. Tiled turns an object about its own `x, y`."""

import math
from collections.abc import Iterable

from ecs.math import cos, sin
from ecs.tiles.map_object import Point
from ecs.tiles.tiled import schema

_QUARTERS = {0.0: (1.0, 0.0), 90.0: (0.0, 1.0), 180.0: (-1.0, 0.0), 270.0: (0.0, -1.0)}


def angle_of(raw: schema.Object) -> float:
    return raw.rotation * math.pi / 180


def placed(raw: schema.Object, points: Iterable[Point], offset: Point) -> tuple[Point, ...]:
    angle = angle_of(raw)
    c, s = _QUARTERS.get(raw.rotation % 360) or (cos(angle), sin(angle))
    left, top = raw.x + offset[0], raw.y + offset[1]
    return tuple((left + x * c - y * s, top + x * s + y * c) for x, y in points)


def path_of(raw: schema.Object) -> list[Point]:
    return [(point.x, point.y) for point in raw.polygon or raw.polyline]
