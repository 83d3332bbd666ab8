"""Sprites on numba's blitter, which paints as it blends, so tints and fades need no variants."""

import numpy as np
import pygame

from ecs.draw.blitter.sprite_keys import PAINT_BITS, UNPAINTED
from ecs.draw.cache import BoundedCache
from ecs.draw.items import Blend, Sprites
from ecs.draw.measures import measures
from ecs.draw.software.compiled import kernels
from ecs.draw.software.variants import variant

_NO_BACKGROUND = -1


class SpriteQueue:
    """Holds batches that follow one another, so that the blitter crosses the target only once."""

    def __init__(self, cache: BoundedCache[pygame.Surface]) -> None:
        self._cache = cache
        self._places, self._looks = np.empty((0, 2)), np.empty((0, 2), np.int64)
        self._shapes = np.empty(0, np.int64)
        self.start()

    def start(self, background: int = _NO_BACKGROUND) -> None:
        """Forget what is queued. The next `flush` first fills with this pixel, if one is given."""
        self._background, self._count = background, 0
        # The kernel reads variants where they lie. This keeps alive any that the cache drops.
        self._variants: list[pygame.Surface] = []

    def add(self, sprites: Sprites, magnify: float, longest: float) -> bool:
        """Queue a batch and return True, unless a sprite is over `longest` pixels long."""
        images, end = sprites.images, self._count + len(sprites.x)
        if end > len(self._shapes):
            self._places = np.resize(self._places, (2 * end, 2))
            self._looks = np.resize(self._looks, (2 * end, 2))
            self._shapes = np.empty(2 * end, np.int64)
        count = kernels("kernels").enqueue(
            *sprites[2:], sprites.blend == Blend.ADD, measures(images, sprites.pixel_art).table,
            magnify, longest,
            self._places, self._looks, self._count, len(self._variants), self._shapes,
        )  # fmt: skip
        if count < 0:
            return False
        self._count = end
        self._variants += [
            variant(images[shape & PAINT_BITS], shape & ~PAINT_BITS | UNPAINTED, self._cache)
            for shape in self._shapes[:count].tolist()
        ]
        return True

    def flush(self, target: pygame.Surface) -> None:
        """Draw what is queued."""
        if self._count or self._background != _NO_BACKGROUND:
            sources = [
                number
                for each in self._variants
                for number in (each._pixels_address, each.get_pitch(), each.width, each.height)
            ]
            clip, rows = target.get_clip(), slice(self._count)
            kernels("kernels").blit(
                pygame.surfarray.pixels2d(target), (*clip.topleft, *clip.bottomright),
                self._background, np.array(sources, np.int64).reshape(-1, 4),
                self._places[rows], self._looks[rows],
            )  # fmt: skip
            self.start()
