"""The faces in use, and the layout of recent texts."""

import re
import unicodedata

from ecs.draw.cache import BoundedCache
from ecs.draw.font import BUNDLED, Font
from ecs.draw.lettering.face import Face, Run
from ecs.draw.lettering.source import Glyph
from ecs.draw.lettering.wrapping import wrapped

_LINE_HEIGHT = 1.2  # of the size
LARGEST_SIZE = 1024  # pixels

# Controls and lone surrogates: FreeType refuses some, and has no glyph for the rest.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


class Fonts:
    """Every cache here is bounded, so text may change in each frame for ever."""

    def __init__(self) -> None:
        self._faces = BoundedCache[Face](64, lambda _: 1)
        self._glyphs = BoundedCache[Glyph](8 * 2**20, lambda glyph: 512 + glyph.ink.nbytes)
        self._lines = BoundedCache[list[str]](200_000, lambda lines: 100 + len("\n".join(lines)))
        self._runs = BoundedCache[list[Run]](
            400_000, lambda runs: 50 + sum(50 + len(run.span.text) for run in runs)
        )
        self._sizes = BoundedCache[tuple[float, float]](4000, lambda _: 1)

    def face(self, size: float, bold: bool, font: Font = BUNDLED) -> Face:
        """The font at the nearest whole size in pixels."""
        key = min(max(1, round(size)), LARGEST_SIZE), bool(bold), font
        face = self._faces.get(key)
        if face is None or not face.is_open:
            face = self._faces.put(key, Face(*key, self._glyphs))
        return face

    def lines(
        self, text: str, size: float, bold: bool, wrap: float | None, font: Font = BUNDLED
    ) -> list[str]:
        """`text` as printable lines, broken at its newlines and to fit `wrap`."""
        key = text, size, bold, wrap, font
        if (lines := self._lines.get(key)) is not None:
            return lines
        text = unicodedata.normalize("NFC", text).expandtabs(4)
        lines = [_UNPRINTABLE.sub("\ufffd", line) for line in text.splitlines()]
        if wrap is not None:
            face = self.face(size, bold, font)
            lines = [
                part for line in lines for part in wrapped(line, lambda t: face.width(t) <= wrap)
            ]
        return self._lines.put(key, lines)

    def runs(self, line: str, face: Face, enlarge: float) -> list[Run]:
        """One of `lines`, from left to right."""
        key = line, face.key, enlarge
        return self._runs.get(key) or self._runs.put(key, face.runs(line, enlarge))

    def measure(
        self, text: str, size: float, bold: bool, wrap: float | None, font: Font = BUNDLED
    ) -> tuple[float, float]:
        """The width and height of `text`. An empty one is a line high."""
        key = text, size, bold, wrap, font
        if known := self._sizes.get(key):
            return known
        face, lines = self.face(size, bold, font), self.lines(*key) or [""]
        height = height_of_lines(len(lines), size, font)
        return self._sizes.put(key, (max(map(face.width, lines)), height))


def height_of_lines(count: int, size: float, font: Font) -> float:
    """A sharp font's lines are whole pixels apart."""
    return count * max(1, round(size * _LINE_HEIGHT)) if font.sharp else count * size * _LINE_HEIGHT
