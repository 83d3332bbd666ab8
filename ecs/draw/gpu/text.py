"""Text as sprites, one to a letter. A number that changes every frame then uploads nothing."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ecs._util.arrays import Floats, Indices
from ecs.draw.cache import BoundedCache
from ecs.draw.fonts import Face, Fonts, Glyph
from ecs.draw.image import Image
from ecs.draw.items import Blend, Sprites, Text
from ecs.draw.typesetting import runs_in_view

_CACHE_BYTES = 16 * 2**20


class _Run(NamedTuple):
    """Letters set in a row. `x, y` are their centres, in pixels from the row's top left."""

    images: tuple[Image, ...]
    image: Indices
    x: Floats
    y: Floats


class Typesetter:
    """Sets text at the target's resolution, on whole pixels, and keeps what it set lately."""

    def __init__(self) -> None:
        self._fonts = Fonts()
        self._glyphs = BoundedCache[Glyph](_CACHE_BYTES, lambda glyph: _footprint(glyph.image))
        # A run keeps its glyphs alive, so their size counts as its own.
        self._runs = BoundedCache[_Run](_CACHE_BYTES, lambda run: _footprint(*run.images))

    def sprites(self, text: Text, size: tuple[int, int], magnify: float) -> Iterator[Sprites]:
        """The lines in view on a picture of `size` pixels. All but their places are scalars."""
        angle, tint, opacity, stretch = map(np.array, (0, text.color, text.opacity, 1))
        for letters, font, left, top, grow in runs_in_view(self._fonts, text, size, magnify):
            if (run := self._run(letters, font)).images:
                x, y = (run.x * grow + left) / magnify, (run.y * grow + top) / magnify
                scale = np.array(grow / magnify)
                yield Sprites(
                    run.images, Blend.NORMAL, run.image, x, y, angle, scale, tint, opacity, stretch
                )

    def _run(self, letters: str, font: Face) -> _Run:
        key = letters, font.key
        return self._runs.get(key) or self._runs.put(key, self._set(letters, font))

    def _set(self, letters: str, font: Face) -> _Run:
        glyphs = {letter: self._glyph(letter, font) for letter in set(letters)}
        pen, baseline = font.origin(letters)
        numbers: dict[Image, int] = {}
        image, x, y = [], [], []
        for letter in letters:
            glyph = glyphs[letter]
            if letter != " ":
                height, width, _ = glyph.image.pixels.shape
                image.append(numbers.setdefault(glyph.image, len(numbers)))
                x.append(math.ceil(pen) + glyph.left + width / 2)
                y.append(baseline - glyph.top + height / 2)
            pen += glyph.advance
        return _Run(tuple(numbers), np.array(image), np.array(x), np.array(y))

    def _glyph(self, letter: str, font: Face) -> Glyph:
        key = letter, font.key
        return self._glyphs.get(key) or self._glyphs.put(key, font.glyph(letter))


def _footprint(*images: Image) -> int:
    return 1024 + sum(image.pixels.nbytes for image in images)
