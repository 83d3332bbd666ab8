"""pygame's display surface, which our window shows under the canvas."""

import warnings

import numpy as np
import pygame

from ecs.draw import Canvas
from ecs.draw.surfaces import visible_pixels


class DisplaySurface:
    """The surface of an earlier `set_mode`, whose window it hides, or else one made on demand."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._surface = pygame.display.get_surface()
        self._is_drawn_on = False
        self._hidden: pygame.Window | None = None
        if self._surface is None:
            # `convert` needs a format, which pygame takes from the first window that has a surface.
            window = pygame.Window(size=(1, 1), hidden=True)
            window.get_surface()
            window.destroy()
        elif pygame.display.get_active():
            with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
                self._hidden = pygame.Window.from_display_module()
            self._hidden.hide()

    def close(self) -> None:
        if self._hidden:
            self._hidden.show()

    def get(self) -> pygame.Surface:
        if self._surface is None:
            self._surface = pygame.Surface(self._canvas.size, depth=32)
        return self._surface

    def put_under_canvas(self) -> None:
        """Not while it is still all black: many programs open one only so that `convert` works."""
        surface, canvas = self._surface, self._canvas
        if surface is None or not (self._is_drawn_on or _has_color(surface)):
            return
        if surface.size != tuple(canvas.size):
            raise ValueError(
                f"the game draws on a display surface of {surface.size}, but the canvas is "
                f"{canvas.size}: make the app with App(size={surface.size})"
            )
        self._is_drawn_on = True
        canvas.backdrop = visible_pixels(
            surface, (0, 0), 1, canvas.size, 1, premultiplied=True, sharp=canvas.pixel_art
        )


def _has_color(surface: pygame.Surface) -> bool:
    if surface.get_bytesize() != 4:
        return bool(pygame.surfarray.array3d(surface).any())
    red, green, blue, _ = surface.get_masks()
    bits = int(np.bitwise_or.reduce(pygame.surfarray.pixels2d(surface).T, axis=None))
    return bool(bits & (red | green | blue))
