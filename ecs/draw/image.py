"""The pictures that sprites are made of."""

import hashlib
import io
import math
import unicodedata
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import IO, TYPE_CHECKING, TypeAlias
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import ArrayLike

from ecs._util.arrays import Array
from ecs._util.checks import non_negative, positive
from ecs._util.colors import WHITE, Color, checked_color
from ecs._util.revisions import with_revision
from ecs._util.sharing import shared
from ecs._util.stored_names import stored_as
from ecs.draw import shape_images

if TYPE_CHECKING:
    import pygame

File: TypeAlias = str | PathLike[str] | IO[bytes]

_TIFF = b"II*\0", b"MM\0*"  # how one begins


@shared
@stored_as("ecs.draw.image.Image")
@dataclass(frozen=True, eq=False)
class Image:
    """RGBA pixels with straight alpha, centred on their position and facing +x at angle 0.

    `density` is pixels per world unit. A `sharp` image is sampled by nearest neighbour, so that its
    pixels stay square; by default, images are sharp in an app with `pixel_art`.

    `pixels` is kept as a read-only copy, since renderers cache what they make of it. `radius` is
    the world distance from the centre to a corner, and `side` the world length of the longer side.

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
    sharp: bool | None = field(default=None, kw_only=True)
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
        if self.sharp not in (None, True, False):
            raise TypeError(f"sharp must be True, False or None, not {self.sharp!r}")
        pixels.flags.writeable = False
        object.__setattr__(self, "pixels", pixels)
        object.__setattr__(self, "radius", math.hypot(*pixels.shape[:2]) / 2 / self.density)
        object.__setattr__(self, "side", max(pixels.shape[:2]) / self.density)

    @property
    def size(self) -> tuple[float, float]:
        """Its width and height in world units."""
        return self.pixels.shape[1] / self.density, self.pixels.shape[0] / self.density

    @staticmethod
    def load(
        name: File, file: File | None = None, density: float = 1.0, *, sharp: bool | None = None
    ) -> "Image":
        """Read a path or a binary file in any format that pygame reads: `Image.load("hero.png")`.

        Saves know an image by its name, which is the file's and a hash of its bytes. To choose one,
        give it first: `Image.load("hero", "hero.png")`. Loading a file twice gives one image.
        """
        data, file_name = _read(name if file is None else file)
        digest = hashlib.sha256(data + repr((float(density), sharp)).encode()).hexdigest()
        if file is None:
            label, name = file_name, with_revision(file_name, digest)
        elif isinstance(name, str):
            label = name
        else:
            raise TypeError(f"an image's name must be a string, not {name!r}")
        if (image := _made.get((name, digest))) is None:
            pixels = _decoded(label, data, file_name)
            image = _made[name, digest] = Image(name, pixels, density, sharp=sharp)
        return image

    @staticmethod
    def from_surface(
        surface: "pygame.Surface",
        name: str | None = None,
        density: float = 1.0,
        *,
        sharp: bool | None = None,
    ) -> "Image":
        """A copy of a pygame surface as it is now, with its alpha and colour key.

        Saves know it by `name`, or else by a hash of its pixels. The same pixels give one image.
        """
        import pygame

        from ecs.draw.surfaces import check_surface, flattened

        check_surface(surface)
        if not (name is None or isinstance(name, str)):
            raise TypeError(f"an image's name must be a string, not {name!r}")
        data = pygame.image.tobytes(flattened(surface, surface.get_rect()), "RGBA")
        digest = hashlib.sha256(data + repr((surface.size, float(density), sharp)).encode())
        key = name or f"surface {digest.hexdigest()[:16]}", digest.hexdigest()
        if (image := _made.get(key)) is None:
            pixels = np.frombuffer(data, np.uint8).reshape(surface.height, surface.width, 4)
            image = _made[key] = Image(key[0], pixels, density, sharp=sharp)
        return image

    @staticmethod
    def circle(radius: float, color: Color = WHITE) -> "Image":
        """A disc. Here and in the other shapes, the same arguments give the same image."""
        radius = positive("radius", radius)
        outline = shape_images.rounded_box(radius, radius, radius)
        return _shape(f"circle {radius}", radius, radius, outline, color)

    @staticmethod
    def rect(w: float, h: float, color: Color = WHITE, *, corner: float = 0) -> "Image":
        """A rectangle, whose corners are rounded to the radius `corner`."""
        w, h, corner = positive("w", w), positive("h", h), non_negative("corner", corner)
        outline = shape_images.rounded_box(w / 2, h / 2, corner)
        return _shape(f"rect {w} {h} {corner}", w / 2, h / 2, outline, color)

    @staticmethod
    def polygon(points: ArrayLike, color: Color = WHITE) -> "Image":
        """The polygon through these `(x, y)`, where (0, 0) is the sprite's position."""
        corners = np.array(points, np.float64)
        if corners.shape[1:] != (2,) or len(corners) < 3 or not np.isfinite(corners).all():
            raise ValueError(f"points must be three or more finite (x, y) pairs, not {points!r}")
        across, down = abs(corners).max(axis=0)
        return _shape(
            f"polygon {corners.tolist()}", across, down, shape_images.polygon(corners), color
        )


# A world refuses two different images of one name, so each is made only once.
_made = WeakValueDictionary[object, Image]()


def _read(file: File) -> tuple[bytes, str]:
    """A file's bytes, and its name as every machine spells it."""
    if isinstance(file, str | PathLike):
        return Path(file).read_bytes(), unicodedata.normalize("NFC", Path(file).name)
    if not isinstance(file, io.TextIOBase) and hasattr(file, "read"):
        name = getattr(file, "name", None)
        return file.read(), Path(name).name if isinstance(name, str) else "image"
    raise TypeError(f"an image is read from a path or a binary file, not from {file!r}")


def _decoded(name: str, data: bytes, file_name: str) -> Array:
    import pygame

    try:
        surface = pygame.image.load(io.BytesIO(data), file_name)  # only its name tells a TGA
    except pygame.error as error:
        raise ValueError(f"cannot read image {name!r}: {error}") from error
    pixels = np.frombuffer(pygame.image.tobytes(surface, "RGBA"), np.uint8)
    pixels = pixels.reshape(surface.height, surface.width, 4)
    return _straightened(pixels) if data.startswith(_TIFF) else pixels


def _straightened(pixels: Array) -> Array:
    """libtiff hands over colours that are multiplied by their alpha. Greys may not be."""
    colors, alpha = pixels[..., :3], pixels[..., 3:]
    if (colors > alpha).any():
        return pixels
    return np.dstack([np.rint(colors / np.maximum(alpha, 1) * 255).astype(np.uint8), alpha])


def _shape(
    name: str, across: float, down: float, outline: shape_images.Distance, color: Color
) -> Image:
    color = checked_color(color, "color")
    name = f"{name} #{color:06X}"
    if (image := _made.get(name)) is None:
        pixels = shape_images.filled(across, down, outline, color)
        image = _made[name] = Image(name, pixels, shape_images.DENSITY)
    return image


def check_image(image: object) -> None:
    if not (image is None or isinstance(image, Image)):
        raise TypeError(f"image must be an Image or None, not {image!r}")
