"""Sprites on numba's blitter, which paints as it blends, so tints and fades need no variants."""

import numpy as np
import pygame

from ecs._util.arrays import Array
from ecs.draw.blitter import kernels
from ecs.draw.blitter.sprite_keys import PAINT_BITS, UNPAINTED
from ecs.draw.cache import BoundedCache
from ecs.draw.items import Blend, Sprites
from ecs.draw.software.variants import variant

_BGR_MASKS = 0xFF0000, 0x00FF00, 0x0000FF


def can_draw_on(target: pygame.Surface) -> bool:
    """Whether the target's bytes are in the order of a variant's, as a window's usually are."""
    return target.get_bytesize() == 4 and target.get_masks()[:3] == _BGR_MASKS


def draw_sprites(
    target: pygame.Surface,
    sprites: Sprites,
    side: Array,
    magnify: float,
    cache: BoundedCache[pygame.Surface],
) -> None:
    """Draw one or more sprites, each `side` pixels long."""
    shapes, kinds = np.empty(len(side), np.int64), np.empty(len(side), np.int64)
    slots = np.full(2 << len(side).bit_length(), -1, np.int64)
    count = kernels.find_shapes(
        sprites.image, side, sprites.angle, sprites.stretch, slots, shapes, kinds
    )
    # The kernel reads the variants where they lie. This list keeps alive any that the cache drops.
    variants = [
        variant(sprites.images[shape & PAINT_BITS], shape & ~PAINT_BITS | UNPAINTED, cache)
        for shape in shapes[:count].tolist()
    ]
    sources = np.array([(each._pixels_address, each.get_pitch(), *each.size) for each in variants])
    clip = target.get_clip()
    kernels.blit(
        pygame.surfarray.pixels2d(target), (*clip.topleft, *clip.bottomright), sources, kinds,
        sprites.x, sprites.y, magnify, sprites.tint, sprites.opacity, sprites.blend == Blend.ADD,
    )  # fmt: skip
