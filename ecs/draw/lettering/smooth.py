"""pygame's bundled font, and the arrows and accents that it lacks."""

# ruff: noqa: RUF001

from functools import cache
from importlib.resources import files

import numpy as np
import pygame
from pygame import freetype

from ecs.draw.cache import BoundedCache
from ecs.draw.lettering.alphabet import Alphabet, trimmed
from ecs.draw.lettering.source import Glyph, Span, freetype_session

# Outlines that point right, in a square from -1 to 1.
_HEAD = [(0.1, -0.2), (0.1, -0.7), (1, 0), (0.1, 0.7), (0.1, 0.2)]
_ARROW = [(-1, -0.2), *_HEAD, (-1, 0.2)]
_TWO_WAY = [(side * (x * 0.8 + 0.2), side * y) for side in (1, -1) for x, y in _HEAD]
_BAR = [(0.2, 0.15), (-1, 0.15), (-1, 0.4), (0.1, 0.4), (0.1, 0.85)]
_DOUBLE = [*_BAR, (1, 0), *((x, -y) for x, y in reversed(_BAR))]
_TRIANGLE = [(-0.75, -0.85), (0.85, 0), (-0.75, 0.85)]
# Each sign's outline, and how many degrees it is turned clockwise.
_SIGNS = {
    sign: (outline, turn * step)
    for signs, outline, step in (
        ("→↘↓↙←↖↑↗", _ARROW, 45),
        ("➡⬊⬇⬋⬅⬉⬆⬈", _ARROW, 45),
        ("⇒⇘⇓⇙⇐⇖⇑⇗", _DOUBLE, 45),
        ("↔↕", _TWO_WAY, 90),
        ("▶▼◀▲", _TRIANGLE, 90),
        ("►◄", _TRIANGLE, 180),
    )
    for turn, sign in enumerate(signs)
}
# The hook and the horn of Vietnamese: a letter, its size, and how much of it is kept, from the top.
_BORROWED = {"ˀ": ("?", 0.45, 0.7), "˒": ("’", 0.9, 1.0)}
_SAMPLES = 4


class Smooth(Alphabet):
    """It is not shaped, since the font's kerning splits words apart."""

    def __init__(self, size: int, bold: bool, sharp: bool, glyphs: BoundedCache[Glyph]) -> None:
        super().__init__((size, bold, sharp), max(1, round(size / 24)), glyphs)
        self._size, self._font = size, _open(size)
        self._font.strong, self._font.antialiased = bold, not sharp
        self._font.pad = True  # every line is then as high as the font, whatever its letters
        _, self.ascent, _, self.height = self._font.get_rect("Hg")
        self.letters = _own_letters().union(_SIGNS, _BORROWED)

    def width(self, span: Span) -> int:
        if _own_letters().issuperset(span.text):
            return self._font.get_rect(span.text).width
        return super().width(span)

    def _draw(self, letter: str) -> Glyph:
        if letter in _SIGNS:
            return trimmed(self._sign(letter))
        if letter in _BORROWED:
            other, share, kept = _BORROWED[letter]
            whole = self._rendered(other, max(1, self._size * share))
            ink = whole.ink[: max(1, round(len(whole.ink) * kept))]
            return Glyph(ink, whole.left, whole.top, whole.advance)
        return self._rendered(letter, self._size)

    def _rendered(self, letter: str, size: float) -> Glyph:
        ink, (width, height) = self._font.render_raw(letter, size=size)
        box = self._font.get_rect(letter, size=size)
        # A letter that the font lacks has no metrics, and shows as a box.
        (metrics,) = self._font.get_metrics(letter, size=size)
        rows = np.frombuffer(ink, np.uint8).reshape(height, width)
        return trimmed(Glyph(rows, box.x, box.y, metrics[4] if metrics else width))

    def _sign(self, letter: str) -> Glyph:
        (outline, degrees), side = _SIGNS[letter], max(1, round(self._size * 0.8))
        half = side * _SAMPLES / 2
        middle = pygame.Vector2(half, half)
        picture = pygame.Surface((side * _SAMPLES, side * _SAMPLES), depth=8)
        corners = [pygame.Vector2(at).rotate(degrees) * half + middle for at in outline]
        pygame.draw.polygon(picture, 255, corners)
        samples = pygame.surfarray.pixels2d(picture).T.reshape(side, _SAMPLES, side, _SAMPLES)
        ink = samples.mean(axis=(1, 3)) if self._font.antialiased else samples[:, 1, :, 1]
        margin = round(self._size * 0.08)
        return Glyph(ink.astype(np.uint8), margin, round(self._size * 0.76), side + 2 * margin)


def _open(size: int) -> freetype.Font:
    freetype_session()
    return freetype.Font(str(files("pygame") / freetype.get_default_font()), size)


@cache
def _own_letters() -> frozenset[str]:
    """The font also claims a few Arabic letters, but draws other things for them."""
    letters = "".join(map(chr, [*range(0x20, 0x500), *range(0x2000, 0x2600)]))
    found = zip(letters, _open(8).get_metrics(letters), strict=True)
    return frozenset(letter for letter, metrics in found if metrics)
