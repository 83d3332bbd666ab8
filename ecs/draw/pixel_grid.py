"""Puts sprites on whole pixels, so that neighbours meet exactly and pixel art holds still.

Each edge is rounded, and not a corner and a size. Two sprites that share an edge then round it to
the same pixel, and leave neither a gap nor an overlap.
"""

import math
from typing import Any

import numpy as np

from ecs._util.arrays import Array, Floats
from ecs.draw.items import Sprites
from ecs.draw.measures import measures

# An edge often lies exactly between two pixels, where the last bit of each neighbour's arithmetic
# would decide which way it goes. So the tie is moved to where no layout puts one.
_HALF = 0.50037
# In quarter turns. It allows for an angle that was kept in 32 bits.
_UPRIGHT = 1e-5
_WHOLE = 1e-6


def fit(
    x: Any, y: Any, width: Any, height: Any, angle: Any, magnify: float, pixel_art: bool
) -> tuple[Any, Any, Any, Any, Any, Any]:
    """Whether a sprite is upright, its quarter turns, and its centre and unturned size in pixels.

    It takes canvas units, as numbers or arrays, and is also compiled into the blitter. Pixel art
    goes on the canvas's pixels, and the rest on the picture's, which has `magnify` to each.
    """
    turns = angle / (math.pi / 2)
    quarters = np.floor(turns + 0.5)
    is_upright = abs(turns - quarters) < _UPRIGHT
    sideways = quarters - 2 * np.floor(quarters / 2)
    swap = (height - width) * sideways
    across, down = (width + swap) / 2, (height - swap) / 2
    grid = 1.0 if pixel_art else magnify
    left, top = np.floor((x - across) * grid + _HALF), np.floor((y - down) * grid + _HALF)
    right = np.maximum(np.floor((x + across) * grid + _HALF), left + 1)
    bottom = np.maximum(np.floor((y + down) * grid + _HALF), top + 1)
    if pixel_art:
        left, top = np.floor(left * magnify + _HALF), np.floor(top * magnify + _HALF)
        right = np.maximum(np.floor(right * magnify + _HALF), left + 1)
        bottom = np.maximum(np.floor(bottom * magnify + _HALF), top + 1)
    swap = (bottom - top - right + left) * sideways
    return (
        is_upright, quarters - 4 * np.floor(quarters / 4), (left + right) / 2, (top + bottom) / 2,
        right - left + swap, bottom - top - swap,
    )  # fmt: skip


def fit_batch(sprites: Sprites, styles: Array, magnify: float) -> tuple[Array, ...] | None:
    """The rows that are fitted and upright, and the rest of `fit` for those. None if none is."""
    rows = styles.nonzero()[0]
    if len(rows) and np.count_nonzero(sprites.angle):
        rows = rows[_is_upright(sprites.angle[rows])]
    if not len(rows):
        return None
    sizes, image = measures(sprites.images, sprites.pixel_art), sprites.image[rows]
    scale, stretch = sprites.scale[rows], sprites.stretch[rows]
    size = sizes.width[image] * scale * stretch, sizes.height[image] * scale / stretch
    place = sprites.x[rows], sprites.y[rows]
    return rows, *fit(*place, *size, sprites.angle[rows], magnify, sprites.pixel_art)[1:]


def snapped(place: float) -> float:
    """The nearest edge of a pixel, as a sprite's would be rounded."""
    return (place + _HALF) // 1


def snapped_span(start: float, length: float) -> tuple[float, float]:
    """A start and a length on whole pixels, of which there is at least one."""
    first = snapped(start)
    return first, max(snapped(start + length) - first, 1)


def steadied(
    centre: Floats, anchor: Floats, length: Floats, is_still: Array, camera: float, zoom: float
) -> Floats:
    """Along one axis of the world, with each still sprite's edges moved to whole pixels.

    Sprites are rounded on the screen, after the camera is taken off, so one that the camera follows
    does not jitter. But one that stands between pixels would then slip against the ground as the
    camera moves, unless it is rounded in the world first.
    """
    length, offset = length * zoom, (anchor - camera) * zoom
    # It keeps its place as it stops. A camera on a whole pixel says nothing of whom it follows.
    is_followed = _is_whole(offset) if camera * zoom % 1 else offset == 0
    # A tie goes down here and up on the screen, so that the two never add up to a pixel.
    moved = (np.floor(centre * zoom - length / 2 + (1 - _HALF)) + length / 2) / zoom
    return np.where(is_still & ~is_followed & _is_whole(length), moved, centre)


def snapped_centres(centre: Floats, length: Floats, angle: Floats) -> Floats:
    """Along one axis of the screen. A tilted sprite has no edge to round, but moves as if so."""
    return np.where(_is_upright(angle), centre, np.floor(centre - length / 2 + _HALF) + length / 2)


def _is_upright(angle: Floats) -> Array:
    turns = angle / (math.pi / 2)
    upright: Array = abs(turns - np.floor(turns + 0.5)) < _UPRIGHT
    return upright


def _is_whole(values: Floats) -> Array:
    whole: Array = abs(values - np.rint(values)) < _WHOLE
    return whole
