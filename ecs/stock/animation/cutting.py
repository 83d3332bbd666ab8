"""Cuts the frames out of a sheet's picture."""

import numpy as np

from ecs._util.arrays import Array
from ecs._util.checks import non_negative, positive, whole
from ecs.draw import Image

MOST_FRAMES = 65_536


def grid_cells(image: Image, w: int, h: int, margin: int, spacing: int) -> list[Array]:
    """Row by row. Whatever is left at the right and the foot is no frame."""
    for name, size in ("w", w), ("h", h):
        positive(name, whole(name, size))
    for name, size in ("margin", margin), ("spacing", spacing):
        non_negative(name, whole(name, size))
    height, width = image.pixels.shape[:2]
    lefts = range(margin, width - w + 1, w + spacing)
    tops = range(margin, height - h + 1, h + spacing)
    if not 0 < (count := len(lefts) * len(tops)) <= MOST_FRAMES:
        raise ValueError(
            f"{image.name} is {width} x {height}, which makes {count} frames of {w} x {h}; "
            f"a sheet has from 1 to {MOST_FRAMES}"
        )
    return [image.pixels[y : y + h, x : x + w] for y in tops for x in lefts]


def untrimmed(part: Array, x: int, y: int, w: int, h: int) -> Array:
    """`part`, back in its place on a clear frame, so that all frames flip and anchor alike."""
    frame = np.zeros((h, w, 4), np.uint8)
    place = frame[y : y + part.shape[0], x : x + part.shape[1]]
    place[:] = part[: place.shape[0], : place.shape[1]]  # trimming by a grid can overshoot
    return frame
