"""Hands each item of a canvas to the module that draws its kind."""

from os import PathLike
from pathlib import Path

import pygame

from ecs._util.colors import channels, checked_color
from ecs.draw.cache import BoundedCache
from ecs.draw.canvas import Canvas
from ecs.draw.items import (
    Bloom,
    Circle,
    Hairlines,
    Item,
    Lights,
    Pixels,
    Polygon,
    Rect,
    Sprites,
    Text,
    Vignette,
)
from ecs.draw.renderer import Preloaded, magnification
from ecs.draw.software.backdrop_cache import BackdropCache
from ecs.draw.software.compiled import can_draw_on
from ecs.draw.software.pixels import draw_pixels
from ecs.draw.software.post_effects import draw_bloom, draw_hairlines, draw_lights, draw_vignette
from ecs.draw.software.shapes import draw_circle, draw_polygon, draw_rect
from ecs.draw.software.sprite_queue import SpriteQueue
from ecs.draw.software.sprites import draw_sprites
from ecs.draw.software.text import TextPainter
from ecs.draw.software.variants import preload


class SoftwareRenderer:
    """Draws a canvas on a surface. Keep one: it caches up to `cache_bytes` of sprites and text."""

    def __init__(self, cache_bytes: int = 128 * 2**20) -> None:
        self._cache = BoundedCache(cache_bytes, _footprint)
        self._text = TextPainter(self._cache)
        self._queue = SpriteQueue(self._cache)
        self._backdrop = BackdropCache()
        self._preloaded = Preloaded()
        self._reused = 0  # how many of the last frame's items needed no drawing

    def render(self, canvas: Canvas, surface: pygame.Surface, *, clear: bool = True) -> None:
        """Draw the whole frame on a surface of the canvas's aspect, at its own resolution.

        Without `clear`, what is on the surface takes the place of the canvas's background.
        """
        if surface.width and surface.height:
            magnify = magnification(canvas, surface.size)
            for image, zoom in self._preloaded.new_images(canvas).items():
                preload(image, zoom, magnify, canvas.pixel_art, self._cache)
            self._paint(canvas, surface, clear=clear)

    def screenshot(self, canvas: Canvas, path: str | PathLike[str]) -> None:
        """Save the frame as a PNG of the canvas's size."""
        surface = pygame.Surface(canvas.size, depth=32)
        self._paint(canvas, surface)
        with Path(path).open("wb") as file:
            pygame.image.save(surface, file, "png")

    def _paint(self, canvas: Canvas, surface: pygame.Surface, *, clear: bool = True) -> None:
        magnify, items = magnification(canvas, surface.size), canvas.items()
        background = channels(checked_color(canvas.background))
        self._reused, unchanged = self._backdrop.restore(
            surface, items if clear else [], (background, magnify, surface.size)
        )
        queue = self._queue if can_draw_on(surface) else None
        self._queue.start()
        if clear and queue and not self._reused:
            queue.start(surface.map_rgb(background) & 0xFFFFFFFF)
        elif clear and not self._reused:
            _clear(surface, background)
        for drawn, item in enumerate(items[self._reused :], self._reused + 1):
            if isinstance(item, Sprites):
                draw_sprites(surface, item, magnify, self._cache, queue)
            else:
                self._queue.flush(surface)
                self._draw(item, surface, magnify)
            if drawn == unchanged:
                self._queue.flush(surface)
                self._backdrop.keep(surface, drawn)
        self._queue.flush(surface)
        if canvas.inverted:
            picture = surface.copy()
            surface.fill("white")
            surface.blit(picture, special_flags=pygame.BLEND_RGB_SUB)

    def _draw(self, item: Item, surface: pygame.Surface, magnify: float) -> None:
        match item:
            case Text():
                self._text.draw(surface, item, magnify)
            case Rect():
                draw_rect(surface, item, magnify, self._cache)
            case Circle():
                draw_circle(surface, item, magnify)
            case Polygon():
                draw_polygon(surface, item, magnify)
            case Pixels():
                draw_pixels(surface, item, magnify)
            case Hairlines():
                draw_hairlines(surface, item, magnify, self._cache)
            case Lights():
                draw_lights(surface, item, magnify, self._cache)
            case Bloom():
                draw_bloom(surface, item, self._cache)
            case Vignette():
                draw_vignette(surface, item, self._cache)


class OffScreen:
    """Draws frame after frame as a window would, on a `surface` of `size` pixels."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.surface = pygame.Surface(size, depth=32)
        """The last frame that was drawn."""
        self._renderer = SoftwareRenderer()

    def draw(self, canvas: Canvas) -> None:
        """Replace the picture on `surface` with this frame."""
        self._renderer.render(canvas, self.surface)


def save_screenshot(canvas: Canvas, path: str | PathLike[str]) -> None:
    """Save the frame as a PNG of the canvas's size. No display is needed."""
    SoftwareRenderer().screenshot(canvas, path)


def _clear(surface: pygame.Surface, color: tuple[int, int, int]) -> None:
    if surface.get_bytesize() == 4 and surface.get_clip().size == surface.size:
        # SDL's own fill writes past the processor's caches, so all that follows waits on memory.
        pygame.surfarray.pixels2d(surface).fill(surface.map_rgb(color) & 0xFFFFFFFF)
    else:
        surface.fill(color)


def _footprint(surface: pygame.Surface) -> int:
    # The constant is the surface's own record and its key, which outweigh a tiny sprite.
    return surface.width * surface.height * 4 + 1024
