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
        for run, font, left, top, grow in runs_in_view(self._fonts, text, target.size, magnify):
            picture = self._rendered(run, font, text.color)
            if grow > 1:
                picture, left, top = _enlarged(picture, left, top, grow, target.size)
            picture.set_alpha(round(text.opacity * 255))
            target.blit(picture, (left, top))

    def _rendered(self, run: str, font: Face, color: int) -> pygame.Surface:
        key = run, font.key, color
        if (picture := self._cache.get(key)) is None:
            # FreeType puts red first, and pygame blends that byte order many times more slowly.
            picture = font.render(run, channels(color)).convert(self._blue_first)
            self._cache.put(key, picture)
        return picture


def _enlarged(
    picture: pygame.Surface, left: int, top: int, grow: float, size: tuple[int, int]
) -> tuple[pygame.Surface, int, int]:
    """Only the part in view, with its own left and top."""
    view = pygame.Rect(-left // grow, -top // grow, size[0] // grow + 2, size[1] // grow + 2)
    part = picture.get_rect().clip(view)
    enlarged = pygame.transform.smoothscale_by(picture.subsurface(part), grow)
    return enlarged, round(left + part.x * grow), round(top + part.y * grow)
