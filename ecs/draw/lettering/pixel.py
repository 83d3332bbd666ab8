"""Hitstop's own pixel font, which is drawn in `pixel.txt`."""

from functools import cache
from importlib.resources import files

import numpy as np

from ecs._util.arrays import Array
from ecs.draw.cache import BoundedCache
from ecs.draw.lettering.alphabet import Alphabet, trimmed
from ecs.draw.lettering.source import Glyph

_SIZE, _ASCENT, _HEIGHT = 8, 7, 8  # a descender's second row reaches into the gap between lines


class Pixel(Alphabet):
    """The font at the largest whole scale that fits `size`."""

    def __init__(self, size: int, bold: bool, glyphs: BoundedCache[Glyph]) -> None:
        self._scale, self._bold = max(1, size // _SIZE), bold
        super().__init__((self._scale, bold), self._scale, glyphs)
        self.ascent, self.height = _ASCENT * self._scale, _HEIGHT * self._scale
        self.letters = frozenset(_drawings())

    def _draw(self, letter: str) -> Glyph:
        lit, scale = _drawings()[letter], self._scale
        if self._bold and letter in "MWmw":  # they have no room inside, so they spread outward
            lit = np.pad(lit, ((0, 0), (1, 1)), mode="edge")
        elif self._bold:  # each stroke spreads to the right, unless that would close a gap
            padded = np.pad(lit, ((0, 0), (1, 2)))
            lit = padded[:, 1:-1] | (padded[:, :-2] & ~padded[:, 2:])
        ink = lit.repeat(scale, 0).repeat(scale, 1) * np.uint8(255)
        return trimmed(Glyph(ink, 0, self.ascent, ink.shape[1] + scale))


@cache
def _drawings() -> dict[str, Array]:
    """A block of the file is a line of letters, and under it their rows from the top."""
    drawings = {" ": np.zeros((1, 2), bool)}
    for block in (files(__package__) / "pixel.txt").read_text("utf-8").split("\n\n"):
        for letter, *rows in zip(*map(str.split, block.splitlines()), strict=True):
            drawings[letter] = np.array([[dot == "#" for dot in row] for row in rows])
    return drawings
