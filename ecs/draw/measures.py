"""What culling and the renderers need to know of each image, as arrays."""

import math
from functools import lru_cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from ecs._util.arrays import Floats, Indices
from ecs.draw.image import Image, check_image

# The bits of a style.
FITTED = 1  # while it is upright, its edges go on whole pixels
SHARP = 2  # only ever with FITTED

_full_bleed = WeakKeyDictionary[Image, bool]()


class Measures(NamedTuple):
    """A row for each image, in world units. A None has NaNs, which fail every comparison."""

    radius: Floats
    side: Floats
    width: Floats
    height: Floats
    style: Indices
    table: Floats  # all but the radius, for a kernel to take as one argument


@lru_cache(maxsize=256)
def measures(images: tuple[Image | None, ...], pixel_art: bool) -> Measures:
    for image in images:
        check_image(image)
    sizes = [(each.radius, each.side, *each.size) if each else [math.nan] * 4 for each in images]
    styles = [style(each, pixel_art) if each else 0 for each in images]
    table = np.array([*np.reshape(sizes, (-1, 4)).T, styles])
    return Measures(table[0], table[1], table[2], table[3], np.array(styles, np.int64), table[1:])


def style(image: Image, pixel_art: bool) -> int:
    """An image that fades out before its edges has no seam to show, and moves more smoothly."""
    if image.sharp or (pixel_art and image.sharp is None):
        return FITTED | SHARP
    return FITTED if pixel_art or _is_full_bleed(image) else 0


def _is_full_bleed(image: Image) -> bool:
    """Whether, at any point of an edge, its picture is cut off and not fading."""
    if (known := _full_bleed.get(image)) is None:
        alpha = image.pixels[..., 3]
        sides = alpha[:2], alpha[::-1][:2], alpha.T[:2], alpha.T[::-1][:2]  # the outer line first
        known = any(((side[0] > 0) & (side[0] >= side[-1])).any() for side in sides)
        _full_bleed[image] = known
    return known
