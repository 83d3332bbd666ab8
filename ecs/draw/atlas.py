"""Many images in one texture."""

import math
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ecs.arrays import Array
from ecs.draw.image import Image

# Clear pixels around each image, so that filtering never picks up a neighbour.
_GAP = 1


class Region(NamedTuple):
    """Where an image is in an atlas, in pixels from its top left."""

    x: int
    y: int
    w: int
    h: int


class Atlas:
    """Images on shelves, tallest first, in a texture that is roughly square."""

    def __init__(self, images: Iterable[Image]) -> None:
        shapes = {image: image.pixels.shape[:2] for image in images}
        area = sum((h + _GAP) * (w + _GAP) for h, w in shapes.values())
        width = max([math.isqrt(area), *(w for _, w in shapes.values())]) + 2 * _GAP
        self.regions: dict[Image, Region] = {}
        x = y = bottom = _GAP
        for image, (h, w) in sorted(shapes.items(), key=lambda each: -each[1][0]):
            if x + w + _GAP > width:
                x, y = _GAP, bottom
            self.regions[image] = Region(x, y, w, h)
            x, bottom = x + w + _GAP, max(bottom, y + h + _GAP)
        self.size = width, bottom

    @cached_property
    def pixels(self) -> Array:
        """RGBA with straight alpha, of shape `(height, width, 4)`."""
        pixels = np.zeros((self.size[1], self.size[0], 4), np.uint8)
        for image, (x, y, w, h) in self.regions.items():
            pixels[y : y + h, x : x + w] = image.pixels
        pixels.flags.writeable = False
        return pixels
