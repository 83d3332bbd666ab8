"""The pictures that sprites are made of."""

import math
from dataclasses import dataclass, field
from functools import lru_cache
from os import PathLike
from typing import IO, Self
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import ArrayLike

from ecs._util.arrays import Array
from ecs._util.checks import non_negative, positive
from ecs._util.sharing import shared
from ecs._util.stored_names import stored_as
from ecs.draw import shape_images
from ecs.draw.colors import WHITE, checked_color


@shared
@stored_as("ecs.draw.image.Image")
@dataclass(frozen=True, eq=False)
class Image:
    """RGBA pixels with straight alpha, centred on their position and facing +x at angle 0.

    `density` is pixels per world unit. `pixels` is kept as a read-only copy, since renderers
    cache what they make of it. `radius` is the world distance from the centre to a corner,
    and `side` the world length of the longer side.

    Example:
        ```python
        import numpy as np
        from ecs import Image

        tile = Image("tile", np.full((32, 32, 4), 255, np.uint8), density=2)
        assert tile.side == 16
        ball = Image.circle(8, 0xFFCC66)  # placeholder art
        ```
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

    @staticmethod
    def circle(radius: float, color: int = WHITE) -> "Image":
        """A disc. Here and in the other shapes, the same arguments give the same image."""
        radius = positive("radius", radius)
        outline = shape_images.rounded_box(radius, radius, radius)
        return _shape(f"circle {radius}", radius, radius, outline, color)

    @staticmethod
    def rect(w: float, h: float, color: int = WHITE, *, corner: float = 0) -> "Image":
        """A rectangle, whose corners are rounded to the radius `corner`."""
        w, h, corner = positive("w", w), positive("h", h), non_negative("corner", corner)
        outline = shape_images.rounded_box(w / 2, h / 2, corner)
        return _shape(f"rect {w} {h} {corner}", w / 2, h / 2, outline, color)

    @staticmethod
    def polygon(points: ArrayLike, color: int = WHITE) -> "Image":
        """The polygon through these `(x, y)`, where (0, 0) is the sprite's position."""
        corners = np.array(points, np.float64)
        if corners.shape[1:] != (2,) or len(corners) < 3 or not np.isfinite(corners).all():
            raise ValueError(f"points must be three or more finite (x, y) pairs, not {points!r}")
        across, down = abs(corners).max(axis=0)
        return _shape(
            f"polygon {corners.tolist()}", across, down, shape_images.polygon(corners), color
        )


# A world refuses two different images of one name, so a shape is made only once.
_shapes = WeakValueDictionary[str, Image]()


def _shape(
    name: str, across: float, down: float, outline: shape_images.Distance, color: int
) -> Image:
    color = checked_color(color, "color")
    name = f"{name} #{color:06X}"
    if (image := _shapes.get(name)) is None:
        pixels = shape_images.filled(across, down, outline, color)
        image = _shapes[name] = Image(name, pixels, shape_images.DENSITY)
    return image


def check_image(image: object) -> None:
    if not (image is None or isinstance(image, Image)):
        raise TypeError(f"image must be an Image or None, not {image!r}")


@lru_cache(maxsize=64)
def image_sizes(images: tuple[Image | None, ...]) -> Array:
    """Rows of each image's `radius` and `side`. A None has NaNs, which fail every comparison."""
    for image in images:
        check_image(image)
    rows = [(image.radius, image.side) if image else (math.nan, math.nan) for image in images]
    return np.array(rows).reshape(-1, 2).T.copy()
