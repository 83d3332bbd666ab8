"""The one texture that holds every image and letter in use."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import moderngl
import numpy as np
import pygame

from ecs._util.arrays import Array, Indices
from ecs.draw.cache import BoundedCache
from ecs.draw.gpu.stream import ENTRY
from ecs.draw.image import Image

_FIRST_SIDE = 4096
# Filling again within this many frames means that what is in use does not fit.
_SOON = 60
_SHELF_STEP = 8  # pixels


class _Region(NamedTuple):
    """Where an image is in the texture, in pixels from its top left."""

    x: int
    y: int
    w: int
    h: int


class Places(NamedTuple):
    """For each of some images: the entry that a sprite of it has in a stream's table."""

    entries: Array
    missing: Array | None  # which are not in the texture, if any


@dataclass(slots=True)
class _Shelf:
    y: int
    height: int
    used: int = 0


class TextureAtlas:
    """Images on shelves, premultiplied, each uploaded once.

    Nothing is taken out singly. A full atlas starts over, and what is still in use comes back as
    it is drawn. Images need no gap between them, since the shader samples only within a region.
    """

    def __init__(self, context: moderngl.Context, largest_side: int) -> None:
        self.uploads = 0
        self._context = context
        self._largest_side = min(largest_side, context.info["GL_MAX_TEXTURE_SIZE"])
        self._frames_since_full = _SOON
        self._allocate(min(_FIRST_SIDE, self._largest_side))
        self._forget()

    def begin_frame(self) -> None:
        self.uploads = 0
        self._frames_since_full += 1

    def preload(self, images: Iterable[Image]) -> None:
        """Upload as many as fit."""
        for image in sorted(images, key=lambda image: -len(image.pixels)):
            self._load(image)

    def places(self, images: tuple[Image | None, ...], used: Indices) -> Places | None:
        """Where the images are, once those that are `used` are in. None if they do not fit."""
        places = self._places.get(images) or self._places.put(images, self._look_up(images))
        if places.missing is None or not places.missing[used].any():
            return places
        if all(self._load(image) for at in np.unique(used) if (image := images[at])):
            return self._places.put(images, self._look_up(images))
        return None

    def start_over(self) -> None:
        """Make room. Whatever refers to the old places must have been drawn."""
        if self._frames_since_full < _SOON and self.texture.width < self._largest_side:
            side = min(2 * self.texture.width, self._largest_side)
            self.texture.release()
            self._allocate(side)
        self._frames_since_full = 0
        self._forget()

    def _allocate(self, side: int) -> None:
        self.texture = self._context.texture((side, side), 4)

    def _forget(self) -> None:
        self._regions: dict[Image, _Region] = {}
        self._shelves: list[_Shelf] = []
        self._places = BoundedCache[Places](50_000, lambda places: 20 + len(places.entries))

    def _look_up(self, images: tuple[Image | None, ...]) -> Places:
        entries, missing = np.zeros((len(images), ENTRY), np.float32), np.zeros(len(images), bool)
        for row, image in enumerate(images):
            if image is not None and (region := self._regions.get(image)):
                entries[row, :5] = *region, image.side / max(region.w, region.h)
            else:
                missing[row] = image is not None
        return Places(entries, missing if missing.any() else None)

    def _load(self, image: Image) -> bool:
        """Whether the image is in the texture now. One too large for any texture is reduced."""
        if image in self._regions:
            return True
        height, width, _ = image.pixels.shape
        share = min(1.0, self._largest_side / max(width, height))
        size = max(1, round(width * share)), max(1, round(height * share))
        if (region := self._reserve(*size)) is None:
            return False
        surface = pygame.image.frombuffer(image.pixels.data, (width, height), "RGBA").premul_alpha()
        if share < 1:
            surface = pygame.transform.smoothscale(surface, size)
        self.texture.write(pygame.image.tobytes(surface, "RGBA"), viewport=region)
        self._regions[image] = region
        self.uploads += 1
        return True

    def _reserve(self, width: int, height: int) -> _Region | None:
        side = self.texture.width
        for shelf in self._shelves:
            if height <= shelf.height <= 1.5 * height + _SHELF_STEP and shelf.used + width <= side:
                break
        else:
            top = self._shelves[-1].y + self._shelves[-1].height if self._shelves else 0
            if width > side or top + height > side:
                return None
            shelf = _Shelf(top, min(height + -height % _SHELF_STEP, side - top))
            self._shelves.append(shelf)
        shelf.used += width
        return _Region(shelf.used - width, shelf.y, width, height)
