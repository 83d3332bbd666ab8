"""The screen that draws with the software renderer."""

import os
from contextlib import suppress
from os import PathLike

import pygame
from pygame._sdl2 import video

from ecs.draw import Canvas
from ecs.draw.letterbox import Letterbox
from ecs.draw.software import SoftwareRenderer

# Software drawing costs by the pixel, so a larger picture is drawn at this size and stretched.
MAX_DRAWN_SIZE = (1920, 1920)
_NEAREST_FILTER, _LINEAR_FILTER = 0, 1


class SoftwareScreen:
    """Draws on the CPU, and leaves stretching and vsync to SDL."""

    def __init__(self, title: str, size: tuple[int, int], *, vsync: bool) -> None:
        self.window = pygame.Window(title, size, resizable=True, allow_high_dpi=True)
        self._output, self.refresh_rate = _open_output(self.window, vsync=vsync)
        self._output.draw_color = pygame.Color("black")
        self._renderer = SoftwareRenderer()
        self._allocate(size, sharp=False)

    @property
    def pixel_size(self) -> tuple[int, int]:
        """The window's size in pixels."""
        return self._output.get_viewport().size

    def draw(self, canvas: Canvas, letterbox: Letterbox) -> None:
        """Render the canvas into the letterbox, with black around it."""
        whole = letterbox.whole
        pixels = Letterbox.fit(letterbox.canvas_size, self.pixel_size, whole=whole)
        size = min(pixels.size, Letterbox.fit(canvas.size, MAX_DRAWN_SIZE, whole=whole).size)
        if (size, whole) != (self._surface.get_size(), self._is_sharp):
            self._allocate(size, sharp=whole)
        self._renderer.render(canvas, self._surface)
        self._texture.update(self._surface)
        self._output.clear()
        self._texture.draw(dstrect=(pixels.corner, pixels.size))

    def present(self) -> None:
        """Show what was drawn. With vsync, this may block."""
        self._output.present()

    def screenshot(self, canvas: Canvas, path: str | PathLike[str]) -> None:
        """Save the frame as a PNG of the canvas's size."""
        self._renderer.screenshot(canvas, path)

    def close(self) -> None:
        """Destroy the window."""
        del self._texture, self._output  # SDL needs these freed before their window.
        self.window.destroy()

    def _allocate(self, size: tuple[int, int], *, sharp: bool) -> None:
        self._surface, self._is_sharp = pygame.Surface(size, depth=32), sharp
        self._texture = video.Texture(
            self._output,
            size,
            streaming=True,
            scale_quality=_NEAREST_FILTER if sharp else _LINEAR_FILTER,
        )


def _open_output(window: pygame.Window, *, vsync: bool) -> tuple[video.Renderer, int]:
    """SDL's renderer for a window, and the refresh rate that it was asked to wait for."""
    refresh_rate = max(pygame.display.get_desktop_refresh_rates())
    driver = pygame.display.get_driver()
    if refresh_rate > 0 and driver != "dummy":  # SDL would try Direct3D with no real window
        with suppress(RuntimeError):
            return video.Renderer(window, accelerated=1, vsync=vsync), refresh_rate if vsync else 0
    elif driver == "x11":
        # An X server with no refresh rate is virtual, and its emulated OpenGL takes a whole frame.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    return video.Renderer(window, accelerated=0), 0
