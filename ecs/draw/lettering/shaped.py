"""A font file, shaped by SDL_ttf: kerned, joined and with its marks in place."""

import io
import unicodedata
from pathlib import PurePath

import numpy as np
import pygame
from pygame import freetype

from ecs._util.arrays import Array
from ecs.draw.lettering.source import Glyph, Span, freetype_session, visible


class Shaped:
    """One file at one size. SDL_ttf draws a span whole, so a span is a single glyph."""

    def __init__(self, data: bytes, size: int, bold: bool, sharp: bool) -> None:
        pygame.font.init()
        freetype_session()
        self._font = pygame.font.Font(io.BytesIO(data), size)
        self._font.size("")  # pygame reports a file that is no font only when it is used
        # Only FreeType says which letters a font lacks.
        self._letters = freetype.Font(io.BytesIO(data), size)
        self._sharp, self._scale = sharp, 1
        self.is_bitmap = not self._letters.scalable
        if self.is_bitmap:
            self._choose_bitmaps(data, size)
        self._font.bold = bold
        self.ascent = self._font.get_ascent() * self._scale
        self.height = self._font.get_height() * self._scale

    @property
    def is_open(self) -> bool:
        """False once `pygame.font.quit()` has closed it. Nothing but an error tells."""
        try:
            self._font.get_height()
        except pygame.error:
            return False
        return True

    def has(self, text: str) -> bool:
        # The shaper builds a missing letter from its parts.
        forms = (unicodedata.normalize(form, visible(text)) for form in ("NFC", "NFD"))
        return any(None not in self._letters.get_metrics(form) for form in forms)

    def width(self, span: Span) -> int:
        self._font.set_script(span.script)
        self._font.set_direction(
            pygame.DIRECTION_RTL if span.right_to_left else pygame.DIRECTION_LTR
        )
        return self._font.size(span.text)[0] * self._scale

    def place(self, span: Span) -> list[tuple[Glyph, int]]:
        if not (width := self.width(span)):
            return []
        ink, top = self._ink(span.text), self._font.get_ascent()
        if len(ink) > self._font.get_height() and self._font.size(" ")[0]:
            # Marks that rise above the font's line push the baseline down, and SDL_ttf does not
            # say how far. A line struck through the text moves with it.
            top += self._struck_row(span.text) - self._struck_row(" ")
        ink = ink.repeat(self._scale, 0).repeat(self._scale, 1)
        return [(Glyph(ink, 0, top * self._scale, width), 0)]

    def _choose_bitmaps(self, data: bytes, size: int) -> None:
        """Take the largest that fit, and enlarge them by a whole number."""
        heights = [round(each[4]) for each in self._letters.get_sizes()]
        height = max((each for each in heights if each <= size), default=min(heights))
        # To SDL_ttf, the size of such a font is an index.
        self._font = pygame.font.Font(io.BytesIO(data), heights.index(height))
        self._letters.size = self._letters.get_sizes()[heights.index(height)][3:]
        self._scale = max(1, size // height)

    def _ink(self, text: str) -> Array:
        picture = self._font.render(text, not self._sharp, "white")
        if self._sharp:
            return (pygame.surfarray.array2d(picture).T > 0) * np.uint8(255)
        return pygame.surfarray.array_alpha(picture).T

    def _struck_row(self, text: str) -> int:
        plain = self._ink(text)
        self._font.strikethrough = True
        struck = self._ink(text)[: len(plain)]
        self._font.strikethrough = False
        return int((struck != plain).any(axis=1).argmax())


def is_bitmap_font(path: PurePath, data: bytes) -> bool:
    """Raises `ValueError` unless the file's bytes can be opened as a font."""
    if data[:4] in (b"\0\1\0\0", b"OTTO") and _tables(data) & {b"CBDT", b"sbix"}:
        raise ValueError(f"cannot use font {str(path)!r}: its letters are colour pictures")
    try:
        return Shaped(data, 16, bold=False, sharp=False).is_bitmap
    except (pygame.error, ValueError) as error:
        raise ValueError(
            f"cannot read font {str(path)!r}: it is damaged, or is no TrueType, OpenType, BDF or "
            "PCF file"
        ) from error


def _tables(data: bytes) -> set[bytes]:
    """The tags in an OpenType file's table directory."""
    return {data[12 + 16 * n : 16 + 16 * n] for n in range(int.from_bytes(data[4:6]))}
