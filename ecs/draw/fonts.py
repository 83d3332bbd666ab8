"""pygame's bundled font, and breaking text into lines."""

import io
import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
import pygame
from pygame import freetype

from ecs.draw.cache import BoundedCache
from ecs.draw.font import BUNDLED, Font
from ecs.draw.image import Image

LINE_HEIGHT = 1.2  # of the size: the distance from one line to the next
LARGEST_SIZE = 1024  # pixels

# Controls and lone surrogates: FreeType refuses some, and has no glyph for the rest.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


@cache
def _freetype_session() -> object:
    """Start FreeType. The result stays the same until `pygame.quit()` closes every font."""
    freetype.init()
    pygame.register_quit(_freetype_session.cache_clear)
    return object()


class Glyph(NamedTuple):
    """A white letter, whose top left is `left` of the pen and `top` above the baseline."""

    image: Image
    left: int
    top: int
    advance: float


class Face:
    """The font at one size. `pygame.font` would apply its kerning, which splits words apart."""

    def __init__(self, size: int, bold: bool, font: Font) -> None:
        self._freetype_session = _freetype_session()
        self.key = size, bold, font
        bundled = str(files("pygame") / freetype.get_default_font())
        self._font = freetype.Font(io.BytesIO(font.files[0]) if font.files else bundled, size)
        self._font.strong = bold
        self._font.pad = True  # every line is then as high as the font, whatever its letters
        self.height = self._font.get_rect("Hg").height
        self._widths = BoundedCache[int](2000, lambda _: 1)

    @property
    def is_open(self) -> bool:
        """False once `pygame.quit()` has closed it, as it does when a window closes."""
        return self._freetype_session is _freetype_session()

    def width(self, text: str) -> int:
        width = self._widths.get(text)
        return self._widths.put(text, self._font.get_rect(text).width) if width is None else width

    def render(self, text: str, color: tuple[int, int, int]) -> pygame.Surface:
        return self._font.render(text, color)[0]

    def origin(self, text: str) -> tuple[float, int]:
        """Where the pen starts in what `render` makes of `text`."""
        box = self._font.get_rect(text)
        return -box.x, box.y

    def glyph(self, letter: str) -> Glyph:
        coverage, (width, height) = self._font.render_raw(letter)
        pixels = np.zeros((max(height, 1), max(width, 1), 4), np.uint8)
        pixels[..., :3] = 255
        pixels[:height, :width, 3] = np.frombuffer(coverage, np.uint8).reshape(height, width)
        box, (metrics,) = self._font.get_rect(letter), self._font.get_metrics(letter)
        # A letter that the font lacks has no metrics, and shows as a box.
        return Glyph(Image(letter, pixels), box.x, box.y, metrics[4] if metrics else width)


class Fonts:
    """The font at each size in use, and the layout of recent texts."""

    def __init__(self) -> None:
        self._fonts = BoundedCache[Face](64, lambda _: 1)
        self._lines = BoundedCache[list[str]](200_000, lambda lines: 100 + len("\n".join(lines)))
        self._sizes = BoundedCache[tuple[float, float]](4000, lambda _: 1)

    def font(self, size: float, bold: bool, typeface: Font = BUNDLED) -> Face:
        """The font at the nearest whole size in pixels."""
        key = min(max(1, round(size)), LARGEST_SIZE), bold, typeface
        font = self._fonts.get(key)
        if font is None or not font.is_open:
            font = self._fonts.put(key, Face(*key))
        return font

    def lines(
        self, text: str, size: float, bold: bool, wrap: float | None, typeface: Font = BUNDLED
    ) -> list[str]:
        """`text` as printable lines, broken at its newlines and to fit `wrap`."""
        key = text, size, bold, wrap, typeface
        if (lines := self._lines.get(key)) is not None:
            return lines
        lines = [_UNPRINTABLE.sub("\ufffd", line) for line in text.expandtabs(4).splitlines()]
        if wrap is not None:
            font = self.font(size, bold, typeface)
            lines = [part for line in lines for part in _wrapped(line, font, wrap)]
        return self._lines.put(key, lines)

    def measure(
        self, text: str, size: float, bold: bool, wrap: float | None, typeface: Font = BUNDLED
    ) -> tuple[float, float]:
        """The width and height of `text`. An empty one is a line high."""
        key = text, size, bold, wrap, typeface
        if known := self._sizes.get(key):
            return known
        font, lines = self.font(size, bold, typeface), self.lines(*key) or [""]
        return self._sizes.put(key, (max(map(font.width, lines)), len(lines) * size * LINE_HEIGHT))


def _wrapped(line: str, font: Face, width: float) -> Iterator[str]:
    """Break between words, and inside a word only if it is too long for a line."""
    while (fit := _fitting(line, font, width)) < len(line):
        space = line.rfind(" ", 1, fit + 1)
        cut = space if space > 0 else fit
        yield line[:cut].rstrip(" ")
        line = line[cut:].lstrip(" ")
        if not line:
            return
    yield line


def _fitting(line: str, font: Face, width: float) -> int:
    """How many characters fit in `width`: at least one, so that wrapping always ends."""
    most = 64  # doubled as needed, so that a long text is not measured whole for each line
    while most < len(line) and font.width(line[:most]) <= width:
        most *= 2
    lengths = range(1, min(most, len(line)) + 1)
    return max(1, bisect_right(lengths, width, key=lambda n: font.width(line[:n])))
