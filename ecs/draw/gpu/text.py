"""Text as sprites. A built-in font has one to a letter, so a changing number uploads nothing."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ecs._util.arrays import Floats, Indices
from ecs.draw.cache import BoundedCache
from ecs.draw.fonts import Fonts
from ecs.draw.image import Image
from ecs.draw.items import Blend, Sprites, Text
from ecs.draw.lettering.face import Face, Run
from ecs.draw.lettering.source import Glyph
from ecs.draw.typesetting import runs_in_view

_CACHE_BYTES = 16 * 2**20


class _Row(NamedTuple):
    """A run's glyphs. `x, y` are their centres, in pixels from the start of its baseline."""

    images: tuple[Image, ...]
    image: Indices
    x: Floats
    y: Floats


class Typesetter:
    """Sets text at the target's resolution, on whole pixels, and keeps what it set lately."""

    def __init__(self) -> None:
        self._fonts = Fonts()
        self._images = BoundedCache[Image](_CACHE_BYTES, _footprint)
        # A row keeps its images alive, so their size counts as its own.
        self._rows = BoundedCache[_Row](_CACHE_BYTES, lambda row: _footprint(*row.images))

    def sprites(self, text: Text, size: tuple[int, int], magnify: float) -> Iterator[Sprites]:
        """The lines in view on a picture of `size` pixels. All but their places are scalars."""
        angle, tint, opacity, stretch = map(np.array, (0, text.color, text.opacity, 1))
        for run, face, left, base, enlarge, grow in runs_in_view(self._fonts, text, size, magnify):
            key = run, face.key, enlarge
            row = self._rows.get(key) or self._rows.put(key, self._set(run, face, enlarge))
            if row.images:
                x, y = (row.x * grow + left) / magnify, (row.y * grow + base) / magnify
                scale = np.array(grow / magnify)
                yield Sprites(
                    row.images, Blend.NORMAL, row.image, x, y, angle, scale, tint, opacity, stretch
                )

    def _set(self, run: Run, face: Face, enlarge: float) -> _Row:
        numbers: dict[Image, int] = {}
        index, x, y = [], [], []
        for glyph, left, top in face.place(run, enlarge):
            key = glyph, enlarge
            image = self._images.get(key) or self._images.put(key, _image(glyph, enlarge))
            height, width, _ = image.pixels.shape
            index.append(numbers.setdefault(image, len(numbers)))
            x.append(left + width / 2)
            y.append(top + height / 2)
        return _Row(tuple(numbers), np.array(index), np.array(x), np.array(y))


def _image(glyph: Glyph, enlarge: float) -> Image:
    ink = glyph.enlarged(enlarge)
    pixels = np.full((*ink.shape, 4), 255, np.uint8)
    pixels[..., 3] = ink
    return Image("glyph", pixels)


def _footprint(*images: Image) -> int:
    return 1024 + sum(image.pixels.nbytes for image in images)
