"""Sprites for the software back end: one `fblits` a batch, from a cache of variants.

A variant is an image at one size, stretch, angle, tint and opacity. Variants have premultiplied
alpha, so filtering leaves no dark fringe, and adding one respects its alpha.
"""

import math

import numpy as np
import pygame

from ecs.arrays import Array, Indices
from ecs.draw.atlas import Atlas
from ecs.draw.cache import BoundedCache
from ecs.draw.image import Image, measures
from ecs.draw.items import WHITE, Blend, Sprites, channels

_BLEND_FLAGS = {Blend.NORMAL: pygame.BLEND_PREMULTIPLIED, Blend.ADD: pygame.BLEND_RGB_ADD}

# A variant's key packs, from the low bits up: tint (24), opacity (6), angle (10), stretch (5)
# and longest side.
_OPACITY_SHIFT, _ANGLE_SHIFT, _STRETCH_SHIFT, _SIDE_SHIFT = 24, 30, 40, 45
# Steps in a doubling. A stretch is from a half to double, so there are 17 in all.
_STRETCH_STEPS = 8
_OPACITY_STEPS = 32
_ANGLE_STEPS = 1024
_PAINT_BITS = (1 << _ANGLE_SHIFT) - 1
_UNPAINTED = _OPACITY_STEPS << _OPACITY_SHIFT | WHITE
# Up to this many sprites, a Python loop costs less than the calls to numpy.
_FEW = 16


def draw_sprites(
    target: pygame.Surface, sprites: Sprites, magnify: float, cache: BoundedCache[pygame.Surface]
) -> None:
    """Draw a batch in order. Python runs once for each distinct variant, not for each sprite."""
    largest, flags = max(2048, 1.5 * max(target.size)), _BLEND_FLAGS[sprites.blend]
    side = measures(sprites.images)[1][sprites.image] * sprites.scale * magnify
    if len(side) <= _FEW and max(side.tolist()) <= largest:
        _draw_few(target, sprites, side, magnify, cache)
        return
    giant = side > largest
    keys = _variant_keys(sprites, np.where(giant, 1, side))

    examples, kinds = _distinct(keys, sprites.image, len(sprites.images))
    variants = [
        cache.get((image, key)) or _variant(image, key, cache)
        for index, key in zip(
            sprites.image[examples].tolist(), keys[examples].tolist(), strict=True
        )
        if (image := sprites.images[index])
    ]
    size = np.array([variant.size for variant in variants])[kinds]
    left = np.floor(sprites.x * magnify - size[:, 0] / 2 + 0.5).astype(np.int64).tolist()
    top = np.floor(sprites.y * magnify - size[:, 1] / 2 + 0.5).astype(np.int64).tolist()
    surfaces = list(map(variants.__getitem__, kinds.tolist()))

    start = 0
    for stop in (*giant.nonzero()[0].tolist(), len(surfaces)):
        corners = zip(left[start:stop], top[start:stop], strict=True)
        target.fblits(zip(surfaces[start:stop], corners, strict=True), flags)
        if stop < len(surfaces):
            view = _sampled(sprites, stop, magnify, target.size)
            target.blit(_painted(view, int(keys[stop])), special_flags=flags)
        start = stop + 1


def warm_sprites(atlas: Atlas, scale: float, cache: BoundedCache[pygame.Surface]) -> None:
    """Convert the whole atlas at once, and make each image's upright variant at `scale`."""
    sheet = _premultiplied(atlas.pixels)
    for image, region in atlas.regions.items():
        cache.put(image, sheet.subsurface(region).copy())
        if image.side * scale <= 2048:
            _variant(image, _variant_key(image.side * scale, 0, WHITE, 1, 1), cache)


def _draw_few(
    target: pygame.Surface,
    sprites: Sprites,
    sides: Array,
    magnify: float,
    cache: BoundedCache[pygame.Surface],
) -> None:
    columns = (
        sprites.image,
        sprites.x,
        sprites.y,
        sides,
        sprites.angle,
        sprites.tint,
        sprites.opacity,
        sprites.stretch,
    )
    for index, x, y, *look in zip(*[column.tolist() for column in columns], strict=True):
        variant = _variant(sprites.images[index], _variant_key(*look), cache)
        left = math.floor(x * magnify - variant.width / 2 + 0.5)
        top = math.floor(y * magnify - variant.height / 2 + 0.5)
        target.blit(variant, (left, top), special_flags=_BLEND_FLAGS[sprites.blend])


def _variant_key(side: float, angle: float, tint: int, opacity: float, stretch: float) -> int:
    """`_variant_keys` for one sprite."""
    pixels = max(round(side), 1)
    steps = min(max(2 << (pixels - 1).bit_length(), 16), _ANGLE_STEPS)
    turn = round(angle / math.tau * steps) % steps * (_ANGLE_STEPS // steps)
    paint = round(opacity * _OPACITY_STEPS) << _OPACITY_SHIFT | tint
    shape = round((math.log2(stretch) + 1) * _STRETCH_STEPS)
    return pixels << _SIDE_SHIFT | shape << _STRETCH_SHIFT | turn << _ANGLE_SHIFT | paint


def _variant_keys(sprites: Sprites, side: Array) -> Indices:
    """Quantise each sprite's look, and pack it in one integer."""
    pixels = np.maximum(np.rint(side), 1)
    # Larger sprites get finer angles, so that no edge is more than about a pixel out.
    steps = np.minimum(np.exp2(np.ceil(np.log2(pixels)) + 1), _ANGLE_STEPS)
    steps = np.maximum(steps, 16)
    angle = np.rint(sprites.angle / math.tau * steps) % steps * (_ANGLE_STEPS / steps)
    shape = np.rint((np.log2(sprites.stretch) + 1) * _STRETCH_STEPS)
    keys: Indices = (
        pixels.astype(np.int64) << _SIDE_SHIFT
        | shape.astype(np.int64) << _STRETCH_SHIFT
        | angle.astype(np.int64) << _ANGLE_SHIFT
        | np.rint(sprites.opacity * _OPACITY_STEPS).astype(np.int64) << _OPACITY_SHIFT
        | sprites.tint
    )
    return keys


def _distinct(keys: Indices, image: Indices, image_count: int) -> tuple[Indices, Indices]:
    """One row for each distinct pair of key and image, and which of those each row is like."""
    distinct, kinds = np.unique(keys, return_inverse=True)
    if image_count > 1:
        distinct, kinds = np.unique(kinds * image_count + image, return_inverse=True)
    examples = np.empty(len(distinct), np.int64)
    examples[kinds] = np.arange(len(kinds))
    return examples, kinds


def _variant(image: Image, key: int, cache: BoundedCache[pygame.Surface]) -> pygame.Surface:
    """Make a variant from the next plainer one: scale, then rotate, then paint."""
    if (surface := cache.get((image, key))) is not None:
        return surface
    angle = (key >> _ANGLE_SHIFT) % _ANGLE_STEPS
    if key & _PAINT_BITS != _UNPAINTED:
        surface = _painted(_variant(image, key & ~_PAINT_BITS | _UNPAINTED, cache).copy(), key)
    elif angle:
        upright = _variant(image, key - (angle << _ANGLE_SHIFT), cache)
        surface = _rotated(upright, angle * 360 / _ANGLE_STEPS)
    else:
        surface = cache.get(image) or cache.put(image, _premultiplied(image.pixels))
        factor = (key >> _SIDE_SHIFT) / max(surface.size)
        stretch = 2 ** ((key % (1 << _SIDE_SHIFT) >> _STRETCH_SHIFT) / _STRETCH_STEPS - 1)
        lengths = surface.width * stretch, surface.height / stretch
        size = [max(1, round(length * factor)) for length in lengths]
        surface = pygame.transform.smoothscale(surface, size)
    return cache.put((image, key), surface)


def _premultiplied(pixels: Array) -> pygame.Surface:
    # BGRA is the byte order of a window's surface, which pygame's SIMD blitters need.
    data = pixels.copy()
    data[..., 0], data[..., 2] = pixels[..., 2], pixels[..., 0]
    return pygame.image.frombuffer(data.data, pixels.shape[1::-1], "BGRA").premul_alpha()


def _rotated(surface: pygame.Surface, degrees: float) -> pygame.Surface:
    """`surface` turned clockwise about its centre."""
    if degrees % 90 == 0:
        return pygame.transform.rotate(surface, -degrees)
    # rotozoom smears the outermost pixels, so give it clear ones. It also pivots half a pixel
    # off centre, which the uneven border and the cut after it undo.
    padded = pygame.Surface((surface.width + 5, surface.height + 5), pygame.SRCALPHA)
    padded.blit(surface, (3, 3), special_flags=pygame.BLEND_RGBA_ADD)
    turned = pygame.transform.rotozoom(padded, -degrees, 1)
    turned = turned.subsurface(1, 1, turned.width - 1, turned.height - 1)
    # Blitting clear corners costs as much as blitting the picture.
    ink = turned.get_bounding_rect()
    trim_x = min(ink.left, turned.width - ink.right)
    trim_y = min(ink.top, turned.height - ink.bottom)
    return turned.subsurface(turned.get_rect().inflate(-2 * trim_x, -2 * trim_y)).copy()


def _painted(surface: pygame.Surface, key: int) -> pygame.Surface:
    """Apply a key's tint and opacity to `surface`, in place."""
    opacity = ((key & _PAINT_BITS) >> _OPACITY_SHIFT) / _OPACITY_STEPS
    factors = [round(channel * opacity) for channel in (*channels(key & WHITE), 255)]
    surface.fill(factors, special_flags=pygame.BLEND_RGBA_MULT)
    return surface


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
    return _premultiplied(bordered[v, u])
