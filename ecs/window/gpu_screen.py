"""The screen that draws with OpenGL."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from os import PathLike

import moderngl
import pygame

from ecs.draw import Canvas
from ecs.draw.gpu import GpuRenderer
from ecs.draw.letterbox import Letterbox
from ecs.window.display import NoGpuError
from ecs.window.opengl import drawable_size, is_emulated, open_context, set_vsync


class GpuScreen:
    """Draws at the window's own resolution, however large."""

    def __init__(self, window: pygame.Window, context: moderngl.Context, *, vsync: bool) -> None:
        self.window = window
        self._context = context
        try:
            self._renderer = GpuRenderer(context)
        except moderngl.Error as error:
            driver = context.info["GL_RENDERER"]
            raise NoGpuError(f"{driver} cannot run the renderer: {error}") from error
        window.show()
        waits = set_vsync(vsync)
        self.refresh_rate = max(pygame.display.get_desktop_refresh_rates()) if waits else 0

    @property
    def pixel_size(self) -> tuple[int, int]:
        """The window's size in pixels."""
        return drawable_size()

    def draw(self, canvas: Canvas, letterbox: Letterbox) -> None:
        """Render the canvas into the letterbox, with black around it."""
        drawable = self.pixel_size
        pixels = Letterbox.fit(letterbox.canvas_size, drawable, whole=letterbox.whole)
        (left, top), (width, height) = pixels.corner, pixels.size
        target = self._context.screen
        target.clear(alpha=1.0)
        target.viewport = left, drawable[1] - top - height, width, height  # y points up
        self._renderer.render(canvas, target)

    def present(self) -> None:
        """Show what was drawn. With vsync, this may block."""
        self.window.flip()

    def screenshot(self, canvas: Canvas, path: str | PathLike[str]) -> None:
        """Save the frame as a PNG of the canvas's size."""
        self._renderer.screenshot(canvas, path)

    def close(self) -> None:
        self._renderer.close()


@contextmanager
def open_gpu_screen(
    title: str, size: tuple[int, int], *, vsync: bool, hardware_only: bool
) -> Iterator[GpuScreen]:
    """Raises `NoGpuError`, before any window is seen, if there is no OpenGL that will do."""
    with open_context(title, size) as (window, context):
        driver = context.info["GL_RENDERER"]
        if hardware_only and is_emulated(driver):
            raise NoGpuError(f"OpenGL is emulated here, by {driver}")
        with closing(GpuScreen(window, context, vsync=vsync)) as screen:
            yield screen
