"""Reads the images that a map names."""

from pathlib import Path

import numpy as np

from ecs._util.arrays import Array
from ecs.draw import Image
from ecs.tiles.errors import within
from ecs.tiles.tiled.files import check_is_file
from ecs.tiles.tiled.properties import parse_color

MOST_PIXELS = 2**27


class Images:
    """For one map. It reads each file once, since many tiles may be parts of it."""

    def __init__(self, sharp: bool | None) -> None:
        self._sharp = sharp
        self._read: dict[tuple[Path, str], Array] = {}
        self._pixel_count = 0

    def read(self, file: Path, color_key: str = "") -> Array:
        if (file, color_key) not in self._read:
            with within(f"the image {file}"):
                check_is_file(file)
                try:
                    pixels = Image.load(file).pixels
                except OSError as error:
                    raise ValueError(f"it cannot be read: {error.strerror}") from None
                if color_key:
                    is_key = np.all(pixels[..., :3] == parse_color(color_key)[1:], axis=2)
                    pixels = pixels * ~is_key[..., None]
            self._read[file, color_key] = pixels
        return self._read[file, color_key]

    def make(self, name: str, pixels: Array) -> Image:
        self._pixel_count += pixels.shape[0] * pixels.shape[1]
        if self._pixel_count > MOST_PIXELS:
            raise ValueError(f"it takes the map's images past the limit of {MOST_PIXELS:,} pixels")
        return Image(name, pixels, sharp=self._sharp)
