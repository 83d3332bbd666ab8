"""The images that a map's tiles are drawn with, flipped and scaled beforehand."""

from bisect import bisect_right
from dataclasses import replace
from itertools import accumulate

import numpy as np

from ecs._util.arrays import Array
from ecs.draw import Image
from ecs.tiles.map_object import Point
from ecs.tiles.tile import FLIP_BITS, FLIP_DIAGONAL, FLIP_X, FLIP_Y
from ecs.tiles.tileset import TileData, Tilesets

_FLIPS = 2**FLIP_BITS - 1
_LONGEST_STRETCH = 4096  # pixels


def resampled(pixels: Array, width: int, height: int) -> Array:
    """By nearest neighbour."""
    for axis, count in enumerate((height, width)):
        nearest = (np.arange(count) + 0.5) * pixels.shape[axis] / count
        pixels = pixels.take(nearest.astype(int), axis)
    return pixels


def _fitted(data: TileData, size: Point, flips: int = 0) -> Image:
    """A tile's image, as it fills a box of this size. Its name says how it differs."""
    image, (across, down) = data.tile.image, data.scale_in(size)
    if (across, down, flips) == (1, 1, 0):
        return image
    pixels, scale = image.pixels, min(across, down)
    if across != down:  # a sprite has one scale, so the longer way gets more pixels
        lengths = pixels.shape[1] * across, pixels.shape[0] * down
        scale = max(min(scale, 1), max(lengths) / _LONGEST_STRETCH)
        pixels = resampled(pixels, *(max(round(length / scale), 1) for length in lengths))
    if flips & FLIP_DIAGONAL:
        pixels = pixels.swapaxes(0, 1)
    pixels = pixels[:: -1 if flips & FLIP_Y else 1, :: -1 if flips & FLIP_X else 1]
    name = f"{image.name} {float(size[0])}x{float(size[1])} {flips}"
    return replace(image, name=name, pixels=pixels, density=1 / scale)


class Palette:
    """A slot stands for a tile with its flips and size. Its frames start there in `images`."""

    def __init__(self, tilesets: Tilesets, cell_height: int) -> None:
        self.images: list[Image] = []
        self.centers = np.zeros((2, tilesets.code_count), np.float32)
        """By code: where a tile's centre is, from the top left of its cell."""
        self._tilesets, self._cell_height = tilesets, cell_height
        self._slots: dict[tuple[int, Point], int] = {}
        self._by_name: dict[str, Image] = {}  # a world refuses two images of one name
        self._by_code = np.full(tilesets.code_count, -1, np.int32)
        self._animations: dict[int, list[float]] = {}  # when each frame ends, in milliseconds

    def slots_of(self, codes: Array) -> Array:
        """Of a layer's cells, none of them empty."""
        slots: Array = self._by_code[codes]
        if slots.min() >= 0:
            return slots
        for code in np.unique(codes[slots < 0]).tolist():
            data = self._tilesets.data(code)
            self._by_code[code] = self.slot(code, data.size)
            self.centers[:, code] = data.center(code, self._cell_height)
        return self.slots_of(codes)

    def slot(self, code: int, size: Point) -> int:
        if (code, size) not in self._slots:
            data, slot = self._tilesets.data(code), len(self.images)
            shown = [self._tilesets.by_number[frame.number] for frame in data.frames] or [data]
            images = (_fitted(each, size, code & _FLIPS) for each in shown)
            self.images += [self._by_name.setdefault(image.name, image) for image in images]
            if data.frames:  # as in Tiled, a frame with no duration lasts for ever
                ends = accumulate(frame.milliseconds or np.inf for frame in data.frames)
                self._animations[slot] = list(ends)
            self._slots[code, size] = slot
        return self._slots[code, size]

    def frames(self, slots: Array, seconds: float) -> Array:
        """The index of the image that each slot shows."""
        if not self._animations:
            return slots
        frames, now = np.arange(len(self.images)), round(seconds * 1000, 3)
        for slot in self._animations.keys() & np.flatnonzero(np.bincount(slots)).tolist():
            ends = self._animations[slot]
            frames[slot] += bisect_right(ends, now % ends[-1])
        return frames.take(slots)
