"""Variants: cached surfaces of an image, scaled, flipped, rotated and tinted as a sprite key says.

Variants have premultiplied alpha, so filtering leaves no dark fringe, and adding one respects its
alpha.
"""

import numpy as np
import pygame

from ecs._util.arrays import Array, Indices
from ecs.draw.blitter import sprite_keys
from ecs.draw.blitter.sprite_keys import FLIP_X_BIT, FLIP_Y_BIT, PAINT_BITS, SHARP_BIT, UNPAINTED
from ecs.draw.cache import BoundedCache
from ecs.draw.image import Image
from ecs.draw.measures import FITTED, style
from ecs.draw.pixel_grid import fit

# In pixels. A longer sprite is made whole only for a target that would show most of it.
LONGEST_SIDE = 2048


def variant(image: Image, key: int, cache: BoundedCache[pygame.Surface]) -> pygame.Surface:
    """Make a variant from the next plainer one: scale, then flip, then rotate, then paint."""
    if (surface := cache.get((image, key))) is not None:
        return surface
    upright, degrees = sprite_keys.unturned(key)
    if key & PAINT_BITS != UNPAINTED:
        surface = painted(variant(image, key & ~PAINT_BITS | UNPAINTED, cache).copy(), key)
    elif degrees:
        surface = _rotated(variant(image, upright, cache), degrees, sharp=bool(key & SHARP_BIT))
    elif key & (FLIP_X_BIT | FLIP_Y_BIT):
        surface = variant(image, key & ~(FLIP_X_BIT | FLIP_Y_BIT), cache)
        surface = pygame.transform.flip(surface, bool(key & FLIP_X_BIT), bool(key & FLIP_Y_BIT))
    else:
        surface = original(image, cache)
        size = sprite_keys.upright_size(key, *surface.size)
        if key & SHARP_BIT:
            columns, rows = map(nearest, map(np.arange, size), surface.size, size)
            surface = surface_of(texels(surface).take(rows, 0).take(columns, 1))
        else:
            surface = pygame.transform.smoothscale(surface, size)
    return cache.put((image, key), surface)


def preload(
    image: Image, zoom: float, magnify: float, pixel_art: bool, cache: BoundedCache[pygame.Surface]
) -> None:
    """Make the upright variant at `zoom`, which the others start from."""
    if (side := image.side * zoom * magnify) <= LONGEST_SIDE:
        key, (width, height) = sprite_keys.shape_key(side, 0, 1), image.size
        if (look := style(image, pixel_art)) & FITTED:
            size = fit(0, 0, width * zoom, height * zoom, 0, magnify, pixel_art)[4:]
            key = int(sprite_keys.fitted_key(0, *size))
        variant(image, key | sprite_keys.flags_key(False, False, look) | UNPAINTED, cache)


def original(image: Image, cache: BoundedCache[pygame.Surface]) -> pygame.Surface:
    """The image at its own size."""
    return cache.get(image) or cache.put(image, _premultiplied(image.pixels))


def nearest(pixels: Indices, texel_count: int, length: int) -> Indices:
    """The texel under the middle of each pixel, in a line of them stretched to `length` pixels."""
    return (2 * pixels + 1) * texel_count // (2 * length)


def texels(surface: pygame.Surface) -> Array:
    """A view of a variant's pixels, by row and then column."""
    return pygame.surfarray.pixels2d(surface).T


def surface_of(rows: Array) -> pygame.Surface:
    """The inverse of `texels`."""
    return pygame.image.frombuffer(np.ascontiguousarray(rows).data, rows.shape[::-1], "BGRA")


def painted(surface: pygame.Surface, key: int) -> pygame.Surface:
    """Apply a key's tint and opacity to `surface`, in place."""
    surface.fill(sprite_keys.paint_factors(key), special_flags=pygame.BLEND_RGBA_MULT)
    return surface


def _premultiplied(pixels: Array) -> pygame.Surface:
    # BGRA is the byte order of a window's surface, which pygame's SIMD blitters need.
    data = pixels.copy()
    data[..., 0], data[..., 2] = pixels[..., 2], pixels[..., 0]
    return pygame.image.frombuffer(data.data, pixels.shape[1::-1], "BGRA").premul_alpha()


def _rotated(surface: pygame.Surface, degrees: float, *, sharp: bool) -> pygame.Surface:
    """`surface` turned clockwise about its centre."""
    if degrees % 90 == 0:
        return pygame.transform.rotate(surface, -degrees)
    if sharp:  # rotate fills the corners from the first pixel, so give it a clear one
        return pygame.transform.rotate(surface_of(np.pad(texels(surface), 1)), -degrees)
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
