"""Sprites for the software back end: variants from a cache, blitted by pygame or by numba."""

import math

import numpy as np
import pygame

from ecs._util.arrays import Array, Indices
from ecs.draw.blitter.sprite_keys import (
    LONGEST_KEYED,
    PAINT_BITS,
    fitted_key,
    flags_key,
    keys_of,
    paint_key,
    shape_key,
)
from ecs.draw.cache import BoundedCache
from ecs.draw.items import MOST_STRETCH, Blend, Sprites, columns_of, rows_of
from ecs.draw.measures import FITTED, measures, style
from ecs.draw.pixel_grid import fit, fit_batch
from ecs.draw.software.giants import part_in_view
from ecs.draw.software.sprite_queue import SpriteQueue
from ecs.draw.software.variants import LONGEST_SIDE, painted, variant

_BLEND_FLAGS = {Blend.NORMAL: pygame.BLEND_PREMULTIPLIED, Blend.ADD: pygame.BLEND_RGB_ADD}
# Up to this many sprites, a Python loop costs less than the calls to numpy.
_FEW = 16
# What a key can hold, with room for a stretch and for edges that round outward.
_LONGEST_WHOLE = LONGEST_KEYED / MOST_STRETCH * 0.96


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

    longest = min(max(LONGEST_SIDE, 1.5 * max(target.size)), _LONGEST_WHOLE)
    if queue and queue.add(sprites, magnify, longest):
        return
    side = measures(sprites.images, sprites.pixel_art).side[sprites.image] * sprites.scale * magnify
    giants, start = (side > longest).nonzero()[0].tolist(), 0
    for giant in giants:
        draw_whole(slice(start, giant))
        key = paint_key(int(sprites.tint[giant]), sprites.opacity[giant])
        if part := part_in_view(sprites, giant, magnify, target.size, cache):
            target.blit(painted(part[0], key), part[1], special_flags=_BLEND_FLAGS[sprites.blend])
        start = giant + 1
    draw_whole(slice(start, None))


def _draw_few(
    target: pygame.Surface,
    sprites: Sprites,
    sides: Array,
    magnify: float,
    cache: BoundedCache[pygame.Surface],
) -> None:
    rows = zip(*(column.tolist() for column in (sides, *columns_of(sprites))), strict=True)
    for side, index, x, y, angle, scale, tint, opacity, stretch, flip_x, flip_y in rows:
        image = sprites.images[index]
        look, shape = style(image, sprites.pixel_art), shape_key(side, angle, stretch)
        across, down = x * magnify, y * magnify
        if look & FITTED:
            size = image.size[0] * scale * stretch, image.size[1] * scale / stretch
            box = fit(x, y, *size, angle, magnify, sprites.pixel_art)
            if box[0]:
                shape, across, down = int(fitted_key(box[1], *box[4:])), box[2], box[3]
        key = shape | flags_key(flip_x, flip_y, look) | paint_key(tint, opacity)
        surface = variant(image, key, cache)
        left = math.floor(across - surface.width / 2 + 0.5)
        top = math.floor(down - surface.height / 2 + 0.5)
        target.blit(surface, (left, top), special_flags=_BLEND_FLAGS[sprites.blend])


def _draw_many(
    target: pygame.Surface,
    sprites: Sprites,
    side: Array,
    magnify: float,
    cache: BoundedCache[pygame.Surface],
) -> None:
    keys, x, y = keys_of(sprites, side), sprites.x * magnify, sprites.y * magnify
    styles = measures(sprites.images, sprites.pixel_art).style[sprites.image]
    if boxes := fit_batch(sprites, styles, magnify):
        rows, quarters, x[boxes[0]], y[boxes[0]], width, height = boxes
        keys[rows] = keys[rows] & PAINT_BITS | fitted_key(quarters, width, height)
    if any(map(np.count_nonzero, (sprites.flip_x, sprites.flip_y, styles))):
        keys |= flags_key(sprites.flip_x, sprites.flip_y, styles)
    examples, kinds = _distinct(keys, sprites.image, len(sprites.images))
    distinct = zip(sprites.image[examples].tolist(), keys[examples].tolist(), strict=True)
    variants = [variant(sprites.images[index], key, cache) for index, key in distinct]
    half_width, half_height = np.array([each.size for each in variants]).T / 2
    left = np.floor(x - half_width[kinds] + 0.5)
    top = np.floor(y - half_height[kinds] + 0.5)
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
