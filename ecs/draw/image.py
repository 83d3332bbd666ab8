"""The pictures that sprites are made of."""

import math
from dataclasses import dataclass, field
from functools import lru_cache
from os import PathLike
from typing import IO, Self

import numpy as np

from ecs.arrays import Array


@dataclass(frozen=True, eq=False)
class Image:
    """RGBA pixels with straight alpha, centred on their position and facing +x at angle 0.

    `density` is pixels per world unit. `pixels` is kept as a read-only copy, since renderers
    cache what they make of it. `radius` is the world distance from the centre to a corner,
    and `side` the world length of the longer side.
    """

    name: str
    pixels: Array = field(repr=False)
    density: float = 1.0
    radius: float = field(init=False, repr=False)
    side: float = field(init=False, repr=False)

    def __post_init__(self) -> None:
        pixels = np.array(self.pixels, order="C")
        if pixels.dtype != np.uint8 or pixels.shape[2:] != (4,) or not pixels.size:
            raise ValueError(
                f"image {self.name!r} needs uint8 pixels of shape (height, width, 4), "
                f"not {pixels.dtype} of shape {pixels.shape}"
            )
        if not 0 < self.density < math.inf:
            raise ValueError(f"image {self.name!r} needs a positive density, not {self.density}")
        pixels.flags.writeable = False
        object.__setattr__(self, "pixels", pixels)
        object.__setattr__(self, "radius", math.hypot(*pixels.shape[:2]) / 2 / self.density)
        object.__setattr__(self, "side", max(pixels.shape[:2]) / self.density)

    @classmethod
    def load(cls, name: str, file: str | PathLike[str] | IO[bytes], density: float = 1.0) -> Self:
        """Read a PNG from a path or a binary file."""
        import pygame

        try:
            surface = pygame.image.load(file)
        except pygame.error as error:
            raise ValueError(f"cannot read image {name!r}: {error}") from error
        pixels = np.frombuffer(pygame.image.tobytes(surface, "RGBA"), np.uint8)
        return cls(name, pixels.reshape(surface.height, surface.width, 4), density)


@lru_cache(maxsize=64)
def measures(images: tuple[Image | None, ...]) -> Array:
    """Rows of each image's `radius` and `side`. A None has NaNs, which fail every comparison."""
    rows = [(image.radius, image.side) if image else (math.nan, math.nan) for image in images]
    return np.array(rows).reshape(-1, 2).T.copy()
