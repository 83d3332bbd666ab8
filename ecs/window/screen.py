"""The interface between the loop and a renderer, and the choice of renderer."""

import logging
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from os import PathLike
from typing import Protocol, get_args

import pygame

from ecs.draw import Canvas
from ecs.draw.letterbox import Letterbox
from ecs.draw.renderer import RendererName
from ecs.window.display import NoGpuError
from ecs.window.software_screen import SoftwareScreen

log = logging.getLogger(__name__)


class Screen(Protocol):
    """What the loop needs of a window. Each way of rendering has its own."""

    window: pygame.Window
    refresh_rate: int  # Of the display, if it was asked for vsync; otherwise 0.

    @property
    def pixel_size(self) -> tuple[int, int]:
        """The window's size in pixels."""

    def draw(self, canvas: Canvas, letterbox: Letterbox) -> None:
        """Render the canvas into the letterbox, with black around it.

        The letterbox is in points, as the window's size and the mouse are. A high-DPI display has
        more pixels than that, and the screen draws at their size.
        """

    def present(self) -> None:
        """Show what was drawn. With vsync, this may block."""

    def screenshot(self, canvas: Canvas, path: str | PathLike[str]) -> None:
        """Save the frame as a PNG of the canvas's size."""


@contextmanager
def open_screen(
    renderer: RendererName, title: str, size: tuple[int, int], *, vsync: bool
) -> Iterator[Screen]:
    """`auto` is the GPU's if there is hardware OpenGL 3.3, and otherwise the software one."""
    if renderer not in (names := get_args(RendererName)):
        raise ValueError(f"unknown renderer {renderer!r}: use one of {', '.join(names)}")
    with ExitStack() as stack:
        screen: Screen | None = None
        if renderer != "software":
            try:
                screen = stack.enter_context(_gpu_screen(title, size, vsync, renderer == "auto"))
            except NoGpuError as error:
                if renderer == "gpu":
                    raise
                log.info("drawing in software: %s", error)
        yield screen or stack.enter_context(closing(SoftwareScreen(title, size, vsync=vsync)))


def _gpu_screen(
    title: str, size: tuple[int, int], vsync: bool, hardware_only: bool
) -> AbstractContextManager[Screen]:
    try:  # only now, so that drawing in software does not depend on moderngl's loading
        from ecs.window.gpu_screen import open_gpu_screen
    except ImportError as error:
        raise NoGpuError(f"OpenGL needs moderngl, which cannot be loaded ({error})") from error
    return open_gpu_screen(title, size, vsync=vsync, hardware_only=hardware_only)
