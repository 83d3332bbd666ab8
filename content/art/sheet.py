"""Neon vector drawing. A shape is each pixel's distance to its edge, negative inside."""

import math
from collections.abc import Sequence
from functools import reduce
from itertools import pairwise
from typing import Self, TypeAlias

import numpy as np

from ecs import Array, Image

Point: TypeAlias = tuple[float, float]
WHITE = 0xFFFFFF


def union(*shapes: Array) -> Array:
    return reduce(np.minimum, shapes)


def cut(shape: Array, hole: Array) -> Array:
    rest: Array = np.maximum(shape, -hole)
    return rest


def mirrored(*points: Point) -> list[Point]:
    """A whole outline from the half on one side of the x axis."""
    return [*points, *((x, -y) for x, y in reversed(points) if y)]


def star(points: int, outer: float, inner: float) -> list[Point]:
    radii = [outer, inner] * points
    turns = [math.pi * corner / points for corner in range(2 * points)]
    return [(r * math.cos(turn), r * math.sin(turn)) for r, turn in zip(radii, turns, strict=True)]


class Sheet:
    """A picture in the making, reaching `half_width` and `half_height` units from its centre."""

    def __init__(self, half_width: float, half_height: float | None = None, density: float = 3):
        halves = half_width, half_height or half_width
        across, down = (round(half * density) for half in halves)
        self.x = (np.arange(-across, across, dtype=np.float32) + 0.5) / density
        self.y = (np.arange(-down, down, dtype=np.float32)[:, None] + 0.5) / density
        self._density = density
        self._premultiplied = np.zeros((4, 2 * down, 2 * across), np.float32)

    def circle(self, radius: float, x: float = 0, y: float = 0) -> Array:
        shape: Array = np.sqrt((self.x - x) ** 2 + (self.y - y) ** 2) - radius
        return shape

    def path(self, *points: Point) -> Array:
        """A line of no width. Subtract from it to thicken it."""
        squares = []
        for (x0, y0), (x1, y1) in pairwise(points):
            x, y, dx, dy = self.x - x0, self.y - y0, x1 - x0, y1 - y0
            along = np.clip((x * dx + y * dy) / (dx * dx + dy * dy), 0, 1)
            squares.append((x - along * dx) ** 2 + (y - along * dy) ** 2)
        shape: Array = np.sqrt(union(*squares))
        return shape

    def polygon(self, points: Sequence[Point]) -> Array:
        closed = [*points, points[0]]
        distance = self.path(*closed)
        inside = np.zeros(distance.shape, bool)
        for (x0, y0), (x1, y1) in pairwise(closed):
            if y0 != y1:
                crossing = x0 + (self.y - y0) * (x1 - x0) / (y1 - y0)
                inside ^= ((y0 > self.y) != (y1 > self.y)) & (self.x < crossing)
        return np.where(inside, -distance, distance)

    def paint(self, cover: Array, color: int = WHITE, brightness: float = 1) -> Self:
        """Lay colour over the picture, as thickly as `cover` says, from 0 to 1."""
        rgb = [channel / 255 * brightness for channel in color.to_bytes(3)]
        ink = np.array([*rgb, 1], np.float32)[:, None, None]
        self._premultiplied += (ink - self._premultiplied) * np.clip(cover, 0, 1)
        return self

    def fill(self, shape: Array, color: int = WHITE, brightness: float = 1) -> Self:
        return self.paint(0.5 - shape * self._density, color, brightness)

    def glow(self, shape: Array, color: int, reach: float, strength: float = 0.5) -> Self:
        return self.paint(strength * np.clip(1 - shape / reach, 0, 1) ** 2.5, color)

    def light(self, shape: Array, color: int, reach: float, rim: float = 0.8) -> Self:
        """A solid shape, white-hot inside its `rim`."""
        return self.glow(shape, color, reach, 0.7).fill(shape, color).fill(shape + rim)

    def neon(self, shape: Array, color: int, reach: float = 6, width: float = 1.5) -> Self:
        """A glowing outline around a dark body."""
        self.glow(shape, color, reach).fill(shape, color, brightness=0.16)
        self.paint(0.4 * np.exp(-abs(shape) / width) * (shape < 0), color)
        self.fill(abs(shape) - width / 2, color)
        return self.paint(0.45 * (1 - abs(shape) / (width / 2)))

    def image(self, name: str) -> Image:
        straight = self._premultiplied.copy()
        straight[:3] /= np.maximum(straight[3], 1e-6)
        pixels = np.rint(np.clip(straight, 0, 1) * 255).astype(np.uint8)
        return Image(name, pixels.transpose(1, 2, 0), self._density)
