"""What every source of letters has in common, be it a font file or a built-in face."""

import unicodedata
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, Protocol

import numpy as np
import pygame
from pygame import freetype

from ecs._util.arrays import Array


@dataclass(frozen=True, eq=False)
class Glyph:
    """Rows of `ink` from 0 to 255, which start `left` of the pen and `top` above the baseline."""

    ink: Array
    left: int
    top: int
    advance: float

    def enlarged(self, factor: float) -> Array:
        """The ink, with no smoothing."""
        if factor == 1 or not self.ink.size:
            return self.ink
        rows, columns = (_nearest(length, factor) for length in self.ink.shape)
        return self.ink[rows][:, columns]


class Span(NamedTuple):
    """Text in one script and direction, in the order in which it is read."""

    text: str
    script: str = "Latn"
    right_to_left: bool = False


class Source(Protocol):
    """Letters at one size. A line of them is `height` high, and `ascent` above its baseline."""

    ascent: int
    height: int

    def has(self, text: str) -> bool: ...

    def width(self, span: Span) -> int: ...

    def place(self, span: Span) -> list[tuple[Glyph, int]]:
        """Each glyph, with how far along the pen is for it."""


@cache
def freetype_session() -> object:
    """Start FreeType. The result stays the same until `pygame.quit()` closes every font."""
    freetype.init()
    pygame.register_quit(freetype_session.cache_clear)
    return object()


def visible(text: str) -> str:
    """Without joiners, direction marks and variation selectors, and with plain spaces."""
    if text.isascii():
        return text
    return "".join(
        " " if category == "Zs" else letter
        for letter in text
        if (category := unicodedata.category(letter)) != "Cf" and not "\ufe00" <= letter <= "\ufe0f"
    )


def _nearest(length: int, factor: float) -> Array:
    count = max(1, round(length * factor))
    return (2 * np.arange(count) + 1) * length // (2 * count)
