"""The software back end: pygame surfaces, with or without a display."""

from os import PathLike
from pathlib import Path

import pygame

from ecs.draw.cache import BoundedCache
from ecs.draw.canvas import Canvas
from ecs.draw.columns import checked_color
from ecs.draw.items import Circle, Polygon, Rect, Sprites, Text, channels
from ecs.draw.software_shapes import draw_circle, draw_polygon, draw_rect
from ecs.draw.software_sprites import draw_sprites
from ecs.draw.software_text import TextPainter

__all__ = ["SoftwareRenderer", "save_screenshot"]


class SoftwareRenderer:
    """Draws a canvas on a surface. Keep one: it caches up to `cache_bytes` of sprites and text."""

    def __init__(self, cache_bytes: int = 128 * 2**20) -> None:
        self._cache = BoundedCache(cache_bytes, _footprint)
        self._text = TextPainter(self._cache)

    @property
    def cached_bytes(self) -> int:
        """About how much memory the cache holds now."""
        return self._cache.weight

    def render(self, canvas: Canvas, surface: pygame.Surface) -> None:
        """Draw the whole frame on a surface of the canvas's aspect, at its own resolution."""
        if not surface.width or not surface.height:
            return
        magnify = max(surface.width / canvas.size[0], surface.height / canvas.size[1])
        surface.fill(channels(checked_color(canvas.background)))
        for item in canvas.items():
            match item:
                case Sprites():
                    draw_sprites(surface, item, magnify, self._cache)
                case Text():
                    self._text.draw(surface, item, magnify)
                case Rect():
                    draw_rect(surface, item, magnify, self._cache)
                case Circle():
                    draw_circle(surface, item, magnify)
                case Polygon():
                    draw_polygon(surface, item, magnify)
        if canvas.inverted:
            picture = surface.copy()
            surface.fill("white")
            surface.blit(picture, special_flags=pygame.BLEND_RGB_SUB)

    def screenshot(self, canvas: Canvas, path: str | PathLike[str]) -> None:
        """Save the frame as a PNG of the canvas's size."""
        surface = pygame.Surface(canvas.size, depth=32)
        self.render(canvas, surface)
        with Path(path).open("wb") as file:
            pygame.image.save(surface, file, "png")


def save_screenshot(canvas: Canvas, path: str | PathLike[str]) -> None:
    """Save the frame as a PNG of the canvas's size. No display is needed."""
    SoftwareRenderer().screenshot(canvas, path)


def _footprint(surface: pygame.Surface) -> int:
    # The constant is the surface's own record and its key, which outweigh a tiny sprite.
    return surface.width * surface.height * 4 + 1024
