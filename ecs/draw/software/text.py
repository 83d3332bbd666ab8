"""Text for the software back end."""

import pygame

from ecs.draw.cache import BoundedCache
from ecs.draw.colors import channels
from ecs.draw.fonts import Face, Fonts
from ecs.draw.items import Text
from ecs.draw.typesetting import runs_in_view


class TextPainter:
    """Renders text at the target's resolution, and caches it line by line."""

    def __init__(self, cache: BoundedCache[pygame.Surface]) -> None:
        self._cache = cache
        self._fonts = Fonts()
        self._blue_first = pygame.Surface((1, 1), pygame.SRCALPHA)

    def draw(self, target: pygame.Surface, text: Text, magnify: float) -> None:
        """Draw the lines in view, each aligned as the anchor is."""
        for run, font, left, top in runs_in_view(self._fonts, text, target.size, magnify):
            picture = self._rendered(run, font, text.color)
            picture.set_alpha(round(text.opacity * 255))
            target.blit(picture, (left, top))

    def _rendered(self, run: str, font: Face, color: int) -> pygame.Surface:
        key = run, font.key, color
        if (picture := self._cache.get(key)) is None:
            # FreeType puts red first, and pygame blends that byte order many times more slowly.
            picture = font.render(run, channels(color)).convert(self._blue_first)
            self._cache.put(key, picture)
        return picture
