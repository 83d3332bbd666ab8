"""Vector drawing: sprites made in code, with antialiased edges and glow.

A shape is a signed distance field: an array of each pixel's distance to the shape's edge, negative
inside. So `shape - 2` grows a shape by two units, and `abs(shape) - 1` is its outline.

Example:
    ```python
    from ecs.draw.vector import Drawing, star, subtract

    drawing = Drawing(24)
    badge = subtract(drawing.polygon(star(5, 16, 8)), drawing.circle(3))
    image = drawing.glow(badge, 0xFFC040, reach=6).fill(badge, 0xFFC040).image("badge")
    ```
"""

import math
from collections.abc import Sequence
from functools import reduce
from itertools import pairwise
from typing import Self, TypeAlias

import numpy as np

from ecs._util.arrays import Array
from ecs._util.checks import positive
from ecs._util.colors import WHITE, Color, channels, checked_color
from ecs.draw.image import Image

__all__ = ["Drawing", "Point", "mirrored", "star", "subtract", "union"]

Point: TypeAlias = tuple[float, float]
"""An x and a y, in world units from the drawing's centre."""


class Drawing:
    """A transparent picture that reaches `half_width` and `half_height` units from its centre.

    It is square by default, and has `density` pixels per unit. The painting calls can be chained.
    """

    def __init__(
        self, half_width: float, half_height: float | None = None, density: float = 3
    ) -> None:
        halves = (
            positive("half_width", half_width),
            positive("half_height", half_width if half_height is None else half_height),
        )
        across, down = (round(half * positive("density", density)) for half in halves)
        self.x = (np.arange(-across, across, dtype=np.float32) + 0.5) / density
        """Each column's x. With `y`, it makes shapes from formulas."""
        self.y = (np.arange(-down, down, dtype=np.float32)[:, None] + 0.5) / density
        """Each row's y, shaped to broadcast against `x`."""
        self._density = density
        self._premultiplied = np.zeros((4, 2 * down, 2 * across), np.float32)

    def circle(self, radius: float, x: float = 0, y: float = 0) -> Array:
        """The shape of a disc."""
        shape: Array = np.sqrt((self.x - x) ** 2 + (self.y - y) ** 2) - radius
        return shape

    def path(self, *points: Point) -> Array:
        """The shape of a line through the points. It has no width, so subtract half of one."""
        if len(points) < 2:
            raise ValueError(f"a path needs at least 2 points, not {len(points)}")
        squares = []
        for (x0, y0), (x1, y1) in pairwise(points):
            x, y, dx, dy = self.x - x0, self.y - y0, x1 - x0, y1 - y0
            along = np.clip((x * dx + y * dy) / (dx * dx + dy * dy or 1), 0, 1)
            squares.append((x - along * dx) ** 2 + (y - along * dy) ** 2)
        shape: Array = np.sqrt(union(*squares))
        return shape

    def polygon(self, points: Sequence[Point]) -> Array:
        """The shape of a closed polygon, filled by the even-odd rule."""
        closed = [*points, *points[:1]]
        distance = self.path(*closed)
        inside = np.zeros(distance.shape, bool)
        for (x0, y0), (x1, y1) in pairwise(closed):
            if y0 != y1:
                crossing = x0 + (self.y - y0) * (x1 - x0) / (y1 - y0)
                inside ^= ((y0 > self.y) != (y1 > self.y)) & (self.x < crossing)
        return np.where(inside, -distance, distance)

    def paint(self, opacity: Array, color: Color = WHITE, brightness: float = 1) -> Self:
        """Blend a colour over the picture, with an opacity from 0 to 1 for each pixel."""
        rgb = [channel / 255 * brightness for channel in channels(checked_color(color))]
        ink = np.array([*rgb, 1], np.float32)[:, None, None]
        self._premultiplied += (ink - self._premultiplied) * np.clip(opacity, 0, 1)
        return self

    def fill(self, shape: Array, color: Color = WHITE, brightness: float = 1) -> Self:
        """Paint the inside of a shape."""
        return self.paint(0.5 - shape * self._density, color, brightness)

    def glow(self, shape: Array, color: Color, reach: float, strength: float = 0.5) -> Self:
        """Paint a halo, whose opacity falls from `strength` at the edge to 0 at `reach`."""
        return self.paint(strength * np.clip(1 - shape / reach, 0, 1) ** 2.5, color)

    def light(self, shape: Array, color: Color, reach: float, rim: float = 0.8) -> Self:
        """Paint a glowing solid shape, which is white inside its coloured `rim`."""
        return self.glow(shape, color, reach, 0.7).fill(shape, color).fill(shape + rim)

    def neon(self, shape: Array, color: Color, reach: float = 6, width: float = 1.5) -> Self:
        """Paint a glowing outline around a dark body."""
        self.glow(shape, color, reach).fill(shape, color, brightness=0.16)
        self.paint(0.4 * np.exp(-abs(shape) / width) * (shape < 0), color)
        self.fill(abs(shape) - width / 2, color)
        return self.paint(0.45 * (1 - abs(shape) / (width / 2)))

    def image(self, name: str) -> Image:
        """An `Image` of what has been painted so far."""
        straight = self._premultiplied.copy()
        straight[:3] /= np.maximum(straight[3], 1e-6)
        pixels = np.rint(np.clip(straight, 0, 1) * 255).astype(np.uint8)
        return Image(name, pixels.transpose(1, 2, 0), self._density)


def union(*shapes: Array) -> Array:
    """The shape that covers all of these."""
    return reduce(np.minimum, shapes)


def subtract(shape: Array, hole: Array) -> Array:
    """A shape with another cut out of it."""
    rest: Array = np.maximum(shape, -hole)
    return rest


def mirrored(*points: Point) -> list[Point]:
    """The corners of a symmetrical polygon, from those on one side of the x axis."""
    return [*points, *((x, -y) for x, y in reversed(points) if y)]


def star(points: int, outer: float, inner: float) -> list[Point]:
    """The corners of a star with these two radii. Its first point faces +x."""
    radii = [outer, inner] * points
    turns = [math.pi * corner / points for corner in range(2 * points)]
    return [(r * math.cos(turn), r * math.sin(turn)) for r, turn in zip(radii, turns, strict=True)]
