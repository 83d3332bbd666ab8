"""Rasterises `Image.circle`, `rect` and `polygon` from signed distance functions."""

from collections.abc import Callable

import numpy as np

from ecs._util.arrays import Array, Floats

DENSITY = 2  # pixels to a world unit, so that they stay sharp in a large window
_LARGEST = 2048  # world units; the canvas's shapes draw larger ones with no image

Distance = Callable[[Floats, Floats], Floats]
"""How far points are outside a shape. It is negative within."""


def filled(half_width: float, half_height: float, distance: Distance, color: int) -> Array:
    """RGBA pixels of a shape around the origin, with a smooth edge."""
    if not 2 * max(half_width, half_height) <= _LARGEST:
        raise ValueError(f"a shape's image can be at most {_LARGEST} units across")
    x, y = np.meshgrid(_centres(half_width), _centres(half_height))
    pixels = np.empty((*x.shape, 4), np.uint8)
    pixels[..., :3] = list(color.to_bytes(3))
    pixels[..., 3] = np.rint(255 * np.clip(0.5 - distance(x, y) * DENSITY, 0, 1))
    return pixels


def rounded_box(half_width: float, half_height: float, corner: float) -> Distance:
    corner = min(corner, half_width, half_height)

    def distance(x: Floats, y: Floats) -> Floats:
        across, down = abs(x) - half_width + corner, abs(y) - half_height + corner
        outside = np.hypot(across.clip(0), down.clip(0))
        return np.asarray(outside + np.maximum(across, down).clip(max=0) - corner)

    return distance


def polygon(corners: Floats) -> Distance:
    def distance(x: Floats, y: Floats) -> Floats:
        nearest, inside = np.full(x.shape, np.inf), np.zeros(x.shape, np.bool_)
        for (x0, y0), (x1, y1) in zip(corners, np.roll(corners, 1, axis=0), strict=True):
            dx, dy = x1 - x0, y1 - y0
            along = (((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy or 1)).clip(0, 1)
            nearest = np.minimum(nearest, np.hypot(x - x0 - along * dx, y - y0 - along * dy))
            inside ^= ((y0 > y) != (y1 > y)) & (x < x0 + (y - y0) * dx / (dy or 1))
        return np.where(inside, -nearest, nearest)

    return distance


def _centres(half: float) -> Floats:
    count = max(1, int(np.ceil(2 * half * DENSITY)))
    return (np.arange(count) - (count - 1) / 2) / DENSITY
