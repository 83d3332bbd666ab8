"""A font at one size, which shares a line out among its sources of letters."""

import math
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from ecs.draw.cache import BoundedCache
from ecs.draw.font import Font
from ecs.draw.graphemes import graphemes
from ecs.draw.lettering import bidi
from ecs.draw.lettering.pixel import Pixel
from ecs.draw.lettering.scripts import scripts
from ecs.draw.lettering.shaped import Shaped
from ecs.draw.lettering.smooth import Smooth
from ecs.draw.lettering.source import Glyph, Source, Span, freetype_session

_WIDEST_RUN = 8000  # pixels, if each letter is as wide as the line is high


class Run(NamedTuple):
    """A span that one of a face's sources draws."""

    source: int
    span: Span
    width: int


class Face:
    """The font's files, then the pixel font if it is sharp, and last the smooth one."""

    def __init__(self, size: int, bold: bool, font: Font, glyphs: BoundedCache[Glyph]) -> None:
        self.key = size, bold, font
        self._session = freetype_session()
        self._files = [Shaped(data, size, bold, font.sharp) for data in font.files]
        pixel = [Pixel(size, bold, glyphs)] if font.sharp else []
        self._sources: list[Source] = [*self._files, *pixel, Smooth(size, bold, font.sharp, glyphs)]
        self.ascent, self.height = self._sources[0].ascent, self._sources[0].height

    @property
    def is_open(self) -> bool:
        """False once `pygame.quit()` has closed it, as it does when a window closes."""
        return self._session is freetype_session() and (not self._files or self._files[0].is_open)

    def runs(self, line: str, enlarge: float = 1.0) -> list[Run]:
        """From left to right."""
        # A long line is set in parts, so that only those in view take time and memory.
        longest = int(min(max(_WIDEST_RUN / max(self.height * enlarge, 1), 16), 200))
        if len(line) <= longest and line.isascii() and self._sources[0].has(line):
            return [self._run(0, Span(line))] if line else []
        letters = graphemes(line)
        source_of = {letter: self._source_of(letter) for letter in set(letters)}
        # Only files are shaped, so only their runs end where the script changes.
        kinds = (
            (level, source_of[letter], script if source_of[letter] < len(self._files) else "")
            for letter, level, script in zip(
                letters, bidi.levels(letters), scripts(letters), strict=True
            )
        )
        runs = [
            (level, self._run(source, Span(text, script, level == 1)))
            for (level, source, script), alike in groupby(
                zip(kinds, letters, strict=True), lambda pair: pair[0]
            )
            for text in _shortened([letter for _, letter in alike], longest)
        ]
        return bidi.from_the_left(runs)

    def width(self, line: str) -> int:
        return sum(run.width for run in self.runs(line))

    def place(self, run: Run, enlarge: float) -> list[tuple[Glyph, int, int]]:
        """Each glyph with ink, and its left and top from the start of the run's baseline."""
        return [
            (glyph, math.floor((pen + glyph.left) * enlarge), -round(glyph.top * enlarge))
            for glyph, pen in self._sources[run.source].place(run.span)
            if glyph.ink.size
        ]

    def _run(self, source: int, span: Span) -> Run:
        return Run(source, span, self._sources[source].width(span))

    def _source_of(self, letter: str) -> int:
        """If none has all its marks, one that has the letter. The last draws a box for the rest."""
        for text in (letter, letter[0]):
            for number, source in enumerate(self._sources):
                if source.has(text):
                    return number
        return len(self._sources) - 1


def _shortened(letters: list[str], longest: int) -> Iterator[str]:
    """Cut after a space if there is one, since letters do not join across a cut."""
    start = 0
    while (end := start + longest) < len(letters):
        end = next((at for at in range(end, start, -1) if letters[at - 1] == " "), end)
        yield "".join(letters[start:end])
        start = end
    yield "".join(letters[start:])
