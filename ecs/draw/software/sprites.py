"""Sprites for the software back end: variants from a cache, blitted by pygame or by numba."""

import math

import numpy as np
import pygame

from ecs._util.arrays import Array, Indices
from ecs.draw.blitter.sprite_keys import keys_of, paint_key, shape_key
from ecs.draw.cache import BoundedCache
from ecs.draw.image import image_sizes
from ecs.draw.items import Blend, Sprites, rows_of
from ecs.draw.software.sprite_queue import SpriteQueue
from ecs.draw.software.variants import LONGEST_SIDE, painted, premultiplied, variant

_BLEND_FLAGS = {Blend.NORMAL: pygame.BLEND_PREMULTIPLIED, Blend.ADD: pygame.BLEND_RGB_ADD}
# Up to this many sprites, a Python loop costs less than the calls to numpy.
_FEW = 16


def draw_sprites(
    target: pygame.Surface,
    sprites: Sprites,
    magnify: float,
    cache: BoundedCache[pygame.Surface],
    queue: SpriteQueue | None,
) -> None:
    """Draw a batch in order, or leave it in the queue. Every way gives the same pixels.

    Python runs once for each distinct variant, not for each sprite.
    """

    def draw_whole(rows: slice) -> None:
        part = rows_of(sprites, rows) if giants else sprites
        if queue:
            queue.add(part, magnify, longest)
            queue.flush(target)
        else:
            draw = _draw_few if len(side[rows]) <= _FEW else _draw_many
            draw(target, part, side[rows], magnify, cache)

    longest = max(LONGEST_SIDE, 1.5 * max(target.size))
    if queue and queue.add(sprites, magnify, longest):
        return
    side = image_sizes(sprites.images)[1][sprites.image] * sprites.scale * magnify
    giants, start = (side > longest).nonzero()[0].tolist(), 0
    for giant in giants:
        draw_whole(slice(start, giant))
        key = paint_key(int(sprites.tint[giant]), sprites.opacity[giant])
        view = painted(_sampled(sprites, giant, magnify, target.size), key)
        target.blit(view, special_flags=_BLEND_FLAGS[sprites.blend])
        start = giant + 1
    draw_whole(slice(start, None))


def _draw_few(
    target: pygame.Surface,
    sprites: Sprites,
    sides: Array,
    magnify: float,
    cache: BoundedCache[pygame.Surface],
) -> None:
    columns = (column.tolist() for column in (sides, *sprites[2:]))
    for side, index, x, y, angle, _, tint, opacity, stretch in zip(*columns, strict=True):
        key = shape_key(side, angle, stretch) | paint_key(tint, opacity)
        surface = variant(sprites.images[index], key, cache)
        left = math.floor(x * magnify - surface.width / 2 + 0.5)
        top = math.floor(y * magnify - surface.height / 2 + 0.5)
        target.blit(surface, (left, top), special_flags=_BLEND_FLAGS[sprites.blend])


def _draw_many(
    target: pygame.Surface,
    sprites: Sprites,
    side: Array,
    magnify: float,
    cache: BoundedCache[pygame.Surface],
) -> None:
    keys = keys_of(sprites, side)
    examples, kinds = _distinct(keys, sprites.image, len(sprites.images))
    distinct = zip(sprites.image[examples].tolist(), keys[examples].tolist(), strict=True)
    variants = [variant(sprites.images[index], key, cache) for index, key in distinct]
    half_width, half_height = np.array([each.size for each in variants]).T / 2
    left = np.floor(sprites.x * magnify - half_width[kinds] + 0.5)
    top = np.floor(sprites.y * magnify - half_height[kinds] + 0.5)
    surfaces = np.fromiter(variants, object)[kinds].tolist()
    # A view makes each float as it is read, in the last one's memory. A list would make them all.
    corners = zip(left.data, top.data, strict=True)
    target.fblits(zip(surfaces, corners, strict=True), _BLEND_FLAGS[sprites.blend])


def _distinct(keys: Indices, image: Indices, image_count: int) -> tuple[Indices, Indices]:
    """One row for each distinct pair of key and image, and which of those each row is like."""
    pairs = image
    if (keys != keys[0]).any():
        pairs = np.unique(keys, return_inverse=True)[1] * image_count + image
    if (top := pairs.max()) < 4 * len(pairs) + image_count:
        # Few enough to tick off in a table, which is quicker than a second sort.
        rows = np.full(top + 1, -1)
        rows[pairs] = np.arange(len(pairs))
        seen = rows >= 0
        return rows[seen], (seen.cumsum() - 1)[pairs]
    _, examples, kinds = np.unique(pairs, return_index=True, return_inverse=True)
    return examples, kinds


def _sampled(sprites: Sprites, row: int, magnify: float, size: tuple[int, int]) -> pygame.Surface:
    """The part in view of a sprite too large to make whole, by nearest pixel."""
    image = sprites.images[sprites.image[row]]
    assert image is not None
    step = image.density / (sprites.scale[row] * magnify)
    dx = (np.arange(size[0]) + 0.5 - sprites.x[row] * magnify) * step
    dy = (np.arange(size[1])[:, None] + 0.5 - sprites.y[row] * magnify) * step
    cos, sin = math.cos(sprites.angle[row]), math.sin(sprites.angle[row])
    height, width = image.pixels.shape[:2]
    bordered = np.pad(image.pixels, ((1, 1), (1, 1), (0, 0)))
    stretch = sprites.stretch[row]
    u = np.clip((dx * cos + dy * sin) / stretch + (width / 2 + 1), 0, width + 1).astype(np.int64)
    v = np.clip((dy * cos - dx * sin) * stretch + (height / 2 + 1), 0, height + 1).astype(np.int64)
    return premultiplied(bordered[v, u])
