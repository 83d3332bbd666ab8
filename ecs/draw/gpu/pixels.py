"""A pygame surface's pixels as a quad. They may change in every frame, so they skip the atlas."""

import moderngl
import numpy as np
import pygame

from ecs._util.colors import WHITE
from ecs.draw.gpu.stream import ENTRY, Kind, Stream
from ecs.draw.items import Pixels, box_of


class PixelTexture:
    """One texture, as large as the largest surface so far, which each surface takes in turn."""

    def __init__(self, context: moderngl.Context) -> None:
        self._context = context
        self._largest_side: int = context.info["GL_MAX_TEXTURE_SIZE"]
        self._allocate((1, 1))

    def add(self, stream: Stream, pixels: Pixels, magnify: float) -> None:
        """Upload the pixels. The stream must be drawn with `texture` before the next call."""
        surface = pixels.surface
        left, top, width, height = box_of(pixels, magnify)
        if max(surface.size) > self._largest_side:
            surface = pygame.transform.smoothscale(surface, (width, height))
        size = max(surface.width, self.texture.width), max(surface.height, self.texture.height)
        if size != self.texture.size:
            self.texture.release()
            self._allocate(size)
        self.texture.write(surface.get_buffer(), viewport=(0, 0, *surface.size))
        entry = np.zeros((1, ENTRY), np.float32)
        entry[0, 2:4] = surface.size
        kind = Kind.FITTED + (Kind.SHARP if pixels.sharp else 0)
        x, y = left + width / 2, top + height / 2
        stream.add_one(x, y, 0, width, height, WHITE, 1, kind, stream.enter(entry))

    def _allocate(self, size: tuple[int, int]) -> None:
        self.texture = self._context.texture(size, 4)
        self.texture.swizzle = "BGRA"
