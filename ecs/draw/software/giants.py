"""Sprites too large to make whole. Only the part in view is sampled, by nearest pixel."""

import math

import numpy as np
import pygame

from ecs._util.arrays import Array, Indices
from ecs.draw.cache import BoundedCache
from ecs.draw.items import Sprites
from ecs.draw.pixel_grid import fit
from ecs.draw.software.variants import original, surface_of, texels


def part_in_view(
    sprites: Sprites,
    row: int,
    magnify: float,
    view: tuple[int, int],
    cache: BoundedCache[pygame.Surface],
) -> tuple[pygame.Surface, tuple[int, int]] | None:
    """A new surface and its top left, or None if no pixel is in view."""
    image = sprites.images[sprites.image[row]]
    assert image is not None
    source = texels(original(image, cache))
    source = source[:: -1 if sprites.flip_y[row] else 1, :: -1 if sprites.flip_x[row] else 1]
    x, y, angle, scale = sprites.x[row], sprites.y[row], sprites.angle[row], sprites.scale[row]
    width = image.size[0] * scale * sprites.stretch[row]
    height = image.size[1] * scale / sprites.stretch[row]
    is_upright, quarters, *box = fit(x, y, width, height, angle, magnify, sprites.pixel_art)
    if not is_upright:
        size = width * magnify, height * magnify
        return surface_of(_tilted(source, x * magnify, y * magnify, size, angle, view)), (0, 0)
    x, y, width, height = box
    source = np.rot90(source, -int(quarters))
    if quarters % 2:
        width, height = height, width
    left, columns = _line(x - width / 2, width, source.shape[1], view[0])
    top, rows = _line(y - height / 2, height, source.shape[0], view[1])
    if not (len(columns) and len(rows)):
        return None
    # Each row of the image is stretched once, however often it is then repeated.
    stretched = source[rows[0] : rows[-1] + 1, columns]
    return surface_of(np.ascontiguousarray(stretched).take(rows - rows[0], 0)), (left, top)


def _line(start: float, length: float, texel_count: int, view: int) -> tuple[int, Indices]:
    """The first pixel of a span that is in view, and the texel under that and each that follows."""
    first, end = (int(min(max(edge, 0), view)) for edge in (start, start + length))
    under = (np.arange(first, end) + 0.5 - start) * texel_count // length
    return first, under.astype(np.int64).clip(0, texel_count - 1)


def _tilted(
    source: Array,
    x: float,
    y: float,
    size: tuple[float, float],
    angle: float,
    view: tuple[int, int],
) -> Array:
    dx, dy = np.arange(view[0]) + 0.5 - x, np.arange(view[1])[:, None] + 0.5 - y
    cos, sin, (height, width) = math.cos(angle), math.sin(angle), source.shape
    u = np.clip((dx * cos + dy * sin) * (width / size[0]) + (width / 2 + 1), 0, width + 1)
    v = np.clip((dy * cos - dx * sin) * (height / size[1]) + (height / 2 + 1), 0, height + 1)
    sampled: Array = np.pad(source, 1)[v.astype(np.int64), u.astype(np.int64)]
    return sampled
