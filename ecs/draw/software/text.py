"""Text for the software back end."""

import pygame

from ecs.draw.cache import BoundedCache
from ecs.draw.colors import channels
from ecs.draw.fonts import LINE_HEIGHT, Face, Fonts
from ecs.draw.items import ANCHORS, Text

# A longer line is rendered in runs, so that only the part in view takes memory.
_LONGEST_RUN = 200


class TextPainter:
    """Renders text at the target's resolution, and caches it line by line."""

    def __init__(self, cache: BoundedCache[pygame.Surface]) -> None:
        self._cache = cache
        self._fonts = Fonts()
        self._blue_first = pygame.Surface((1, 1), pygame.SRCALPHA)

    def draw(self, target: pygame.Surface, text: Text, magnify: float) -> None:
        """Draw the lines in view, each aligned as the anchor is."""
        lines = self._fonts.lines(text.text, text.size, text.bold, text.wrap)
        size = text.size * text.zoom * magnify
        font = self._fonts.font(size, text.bold)
        across, down = ANCHORS[text.anchor]
        pitch = size * LINE_HEIGHT
        first = text.y * magnify - down * len(lines) * pitch + (pitch - font.height) / 2
        for number, line in enumerate(lines):
            top = first + number * pitch
            if not -pitch < top < target.height:
                continue
            runs = [line[at : at + _LONGEST_RUN] for at in range(0, len(line), _LONGEST_RUN)]
            widths = [font.width(run) for run in runs]
            left = text.x * magnify - across * sum(widths)
            for run, width in zip(runs, widths, strict=True):
                if width and -width < left < target.width:
                    picture = self._rendered(run, font, text.color)
                    picture.set_alpha(round(text.opacity * 255))
                    target.blit(picture, (round(left), round(top)))
                left += width

    def _rendered(self, run: str, font: Face, color: int) -> pygame.Surface:
        key = run, font.key, color
        if (picture := self._cache.get(key)) is None:
            # FreeType puts red first, and pygame blends that byte order many times more slowly.
            picture = font.render(run, channels(color)).convert(self._blue_first)
            self._cache.put(key, picture)
        return picture
