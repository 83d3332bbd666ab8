"""A built-in face: set letter by letter, and with any accent on any of its letters."""

# ruff: noqa: RUF001

import math
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Hashable

import numpy as np

from ecs._util.arrays import Array
from ecs.draw.cache import BoundedCache
from ecs.draw.graphemes import graphemes
from ecs.draw.lettering.source import Glyph, Span, visible

# Each combining mark, and the letter that it is drawn with.
_ABOVE = {
    "\u0300": "`", "\u0301": "´", "\u0302": "ˆ", "\u0303": "˜", "\u0304": "¯", "\u0306": "˘",
    "\u0307": "˙", "\u0308": "¨", "\u0309": "ˀ", "\u030a": "˚", "\u030b": "˝", "\u030c": "ˇ",
}  # fmt: skip
_BELOW = {"\u0323": "˙", "\u0324": "¨", "\u0326": "¸", "\u0327": "¸", "\u0328": "˛", "\u0331": "¯"}
_HORN = "\u031b"
_MARKS = _ABOVE | _BELOW | {_HORN: "˒"}
_TOUCHING = "\u0327\u0328"  # the cedilla and the ogonek
_MOST_MARKS = 4
_MISSING = "\ufffd"
_HYPHENS = str.maketrans("\u2010\u2011", "--")
_MIRRORED = str.maketrans("()[]{}<>«»‹›", ")(][}{><»«›‹")


class Alphabet(ABC):
    """A subclass draws its `letters`, among which are the accents on their own."""

    letters: frozenset[str]
    ascent: int
    height: int

    def __init__(self, key: Hashable, gap: int, glyphs: BoundedCache[Glyph]) -> None:
        self._key, self._glyphs = key, glyphs
        self._gap = gap  # between a letter and its accent

    def has(self, text: str) -> bool:
        return self.letters.issuperset(text) or all(map(self._parts, _spelled(Span(text))))

    def width(self, span: Span) -> int:
        return math.ceil(sum(self._glyph(letter).advance for letter in _spelled(span)))

    def place(self, span: Span) -> list[tuple[Glyph, int]]:
        placed, pen = [], 0.0
        for glyph in map(self._glyph, _spelled(span)):
            placed.append((glyph, math.ceil(pen)))
            pen += glyph.advance
        return placed

    @abstractmethod
    def _draw(self, letter: str) -> Glyph:
        """One of `letters`, or a box for U+FFFD. It has no empty rows."""

    def _parts(self, letter: str) -> str | None:
        """One of `letters` and then marks, which together are this letter."""
        if letter in self.letters:
            return letter
        parts = unicodedata.normalize("NFD", letter)[: 1 + _MOST_MARKS]
        return parts if parts[0] in self.letters and _MARKS.keys() >= set(parts[1:]) else None

    def _glyph(self, letter: str) -> Glyph:
        key = self._key, letter
        return self._glyphs.get(key) or self._glyphs.put(key, self._built(letter))

    def _built(self, letter: str) -> Glyph:
        # Marks that cannot be drawn are left off.
        base, *marks = list(self._parts(letter) or self._parts(letter[0]) or _MISSING)
        if not marks:
            return self._draw(base)
        body = self._glyph("ı" if base == "i" and _ABOVE.keys() & marks else base)
        left, right = body.left, body.left + body.ink.shape[1]
        above, below, advance = -body.top, len(body.ink) - body.top, body.advance
        stamps = [(body.ink, left, above)]
        for mark in marks:
            ink = self._glyph(_MARKS[mark]).ink
            height, width = ink.shape
            x = (left + right - width + 1) // 2
            if mark == _HORN:
                x, y = right - max(self._gap, width // 3), -body.top - height // 2
                advance = max(advance, x + width + self._gap // 2)
            elif mark in _ABOVE:
                y = above = above - self._gap - height
            else:
                y = below + (0 if mark in _TOUCHING else self._gap)
                below = y + height
            stamps.append((ink, x, y))
        ink, x, y = _overlaid(stamps)
        return Glyph(ink, x, -y, advance)


def trimmed(glyph: Glyph) -> Glyph:
    """Without its empty rows and columns."""
    rows, columns = np.nonzero(glyph.ink)
    if not len(rows):
        return Glyph(glyph.ink[:0, :0], 0, 0, glyph.advance)
    top, left = int(rows.min()), int(columns.min())
    ink = glyph.ink[top : rows.max() + 1, left : columns.max() + 1]
    return Glyph(ink, glyph.left + left, glyph.top - top, glyph.advance)


def _overlaid(stamps: list[tuple[Array, int, int]]) -> tuple[Array, int, int]:
    """Several inks as one. Each comes with its left and top, as the result does."""
    left, top = min(x for _, x, _ in stamps), min(y for _, _, y in stamps)
    right = max(x + ink.shape[1] for ink, x, _ in stamps)
    bottom = max(y + len(ink) for ink, _, y in stamps)
    whole = np.zeros((bottom - top, right - left), np.uint8)
    for ink, x, y in stamps:
        under = whole[y - top : y - top + len(ink), x - left : x - left + ink.shape[1]]
        np.maximum(under, ink, out=under)
    return whole, left, top


def _spelled(span: Span) -> list[str]:
    """The letters to draw, from left to right."""
    if span.text.isascii() and not span.right_to_left:
        return list(span.text)
    text = visible(span.text).translate(_HYPHENS)
    return graphemes(text.translate(_MIRRORED))[::-1] if span.right_to_left else graphemes(text)
