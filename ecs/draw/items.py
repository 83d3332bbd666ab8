"""What a canvas hands to a renderer. All is in logical screen units: the camera is applied.

Read these records by the names of their fields: a later version may add fields, and records.
"""

from enum import IntEnum
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

import numpy as np

from ecs._util.arrays import Array, Floats, Indices
from ecs._util.stored_names import stored_as
from ecs.draw.font import BUNDLED, Font
from ecs.draw.image import Image

if TYPE_CHECKING:
    import pygame

__all__ = [
    "Bloom", "Circle", "Hairlines", "Item", "Lights", "Pixels", "Polygon", "Rect", "Sprites",
    "Text", "Vignette",
]  # fmt: skip

MOST_STRETCH = 2.0

Anchor: TypeAlias = Literal[
    "topleft", "midtop", "topright",
    "midleft", "center", "midright",
    "bottomleft", "midbottom", "bottomright",
]  # fmt: skip
"""The point of a block of text that is put at its `x, y`."""

# How far across and down a block of text each anchor lies.
ANCHORS: dict[Anchor, tuple[float, float]] = {
    "topleft": (0, 0), "midtop": (0.5, 0), "topright": (1, 0),
    "midleft": (0, 0.5), "center": (0.5, 0.5), "midright": (1, 0.5),
    "bottomleft": (0, 1), "midbottom": (0.5, 1), "bottomright": (1, 1),
}  # fmt: skip


@stored_as("ecs.draw.items.Blend")
class Blend(IntEnum):
    """How a sprite meets what is under it: `NORMAL` covers it, `ADD` brightens it."""

    NORMAL = 0
    ADD = 1


class Sprites(NamedTuple):
    """Visible sprites that share a layer and a blend. `image` indexes `images`, never a None.

    `x, y` is each one's centre. It is flipped first, and then turned. With `pixel_art`, it goes on
    whole pixels of the canvas.

    A column whose rows are all alike may be a read-only view with a stride of 0.
    """

    images: tuple[Image | None, ...]
    blend: Blend
    image: Indices
    x: Floats
    y: Floats
    angle: Floats
    scale: Floats
    tint: Indices
    opacity: Floats
    stretch: Floats
    flip_x: Array = np.array(False)
    flip_y: Array = np.array(False)
    pixel_art: bool = False


class Text(NamedTuple):
    """A block of text. `size` and `wrap` are before `zoom`, so lines break where `measure` said."""

    text: str
    x: float
    y: float
    size: float
    bold: bool
    wrap: float | None
    anchor: Anchor
    zoom: float
    color: int
    opacity: float
    font: Font = BUNDLED


class Rect(NamedTuple):
    """A rectangle: filled if `width` is 0, else outlined on the inside."""

    x: float
    y: float
    w: float
    h: float
    corner: float
    width: float
    color: int
    opacity: float


class Circle(NamedTuple):
    """A circle: filled if `width` is 0, else outlined on the inside."""

    x: float
    y: float
    radius: float
    width: float
    color: int
    opacity: float


class Polygon(NamedTuple):
    """A polygon: filled if `width` is 0, else outlined. With two points it is a line."""

    points: Floats
    width: float
    color: int
    opacity: float


class Pixels(NamedTuple):
    """A copy of a pygame surface, with premultiplied alpha, stretched over a rectangle."""

    surface: "pygame.Surface"
    x: float
    y: float
    w: float
    h: float
    sharp: bool


class Hairlines(NamedTuple):
    """Open paths, a pixel wide, that brighten what is under them. Each array is `(n, m, 2)`."""

    paths: tuple[Floats, ...]
    color: int


class Lights(NamedTuple):
    """Multiplies all that is under it by `ambient` plus soft round lights, up to white."""

    ambient: int
    x: Floats
    y: Floats
    radius: Floats
    color: Indices
    strength: Floats


class Bloom(NamedTuple):
    """Adds a blur of whatever under it is brighter than `threshold`."""

    strength: float
    threshold: float


class Vignette(NamedTuple):
    """Multiplies all that is under it by `tint`, and its corners by `color` too."""

    color: int
    tint: int


Item: TypeAlias = (
    Sprites | Text | Rect | Circle | Polygon | Pixels | Hairlines | Lights | Bloom | Vignette
)
"""Anything that `canvas.items()` lists."""


def box_of(pixels: Pixels, magnify: float) -> tuple[int, int, int, int]:
    """Its left, top, width and height in the picture, with each edge on a whole pixel."""
    left, top = round(pixels.x * magnify), round(pixels.y * magnify)
    right, bottom = round((pixels.x + pixels.w) * magnify), round((pixels.y + pixels.h) * magnify)
    return left, top, max(right - left, 1), max(bottom - top, 1)


def columns_of(sprites: Sprites) -> tuple[Array, ...]:
    return sprites[2:-1]


def rows_of(sprites: Sprites, rows: slice) -> Sprites:
    """Some of the sprites. A column with no dimension stays as it is."""
    columns: list[Any] = [each[rows] if each.ndim else each for each in columns_of(sprites)]
    return Sprites._make((sprites.images, sprites.blend, *columns, sprites.pixel_art))
