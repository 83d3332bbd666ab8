"""Variants: cached surfaces of an image, scaled, rotated and tinted as a sprite key says.

Variants have premultiplied alpha, so filtering leaves no dark fringe, and adding one respects its
alpha.
"""

import pygame

from ecs._util.arrays import Array
from ecs.draw.blitter import sprite_keys
from ecs.draw.blitter.sprite_keys import ANGLE_BITS, PAINT_BITS, UNPAINTED
from ecs.draw.cache import BoundedCache
from ecs.draw.image import Image

# In pixels. A longer sprite is made whole only for a target that would show most of it.
LONGEST_SIDE = 2048


def variant(image: Image, key: int, cache: BoundedCache[pygame.Surface]) -> pygame.Surface:
    """Make a variant from the next plainer one: scale, then rotate, then paint."""
    if (surface := cache.get((image, key))) is not None:
        return surface
    if key & PAINT_BITS != UNPAINTED:
        surface = painted(variant(image, key & ~PAINT_BITS | UNPAINTED, cache).copy(), key)
    elif key & ANGLE_BITS:
        surface = _rotated(variant(image, key & ~ANGLE_BITS, cache), sprite_keys.degrees(key))
    else:
        surface = cache.get(image) or cache.put(image, premultiplied(image.pixels))
        surface = pygame.transform.smoothscale(
            surface, sprite_keys.upright_size(key, *surface.size)
        )
    return cache.put((image, key), surface)


def preload(image: Image, scale: float, cache: BoundedCache[pygame.Surface]) -> None:
    """Make the upright variant at `scale`, which the others start from."""
    if (side := image.side * scale) <= LONGEST_SIDE:
        variant(image, sprite_keys.shape_key(side, 0, 1) | UNPAINTED, cache)


def painted(surface: pygame.Surface, key: int) -> pygame.Surface:
    """Apply a key's tint and opacity to `surface`, in place."""
    surface.fill(sprite_keys.paint_factors(key), special_flags=pygame.BLEND_RGBA_MULT)
    return surface


def premultiplied(pixels: Array) -> pygame.Surface:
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
