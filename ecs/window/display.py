"""Opens SDL's display, and detects when there is none."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import pygame

# SDL silently falls back to these, and the game would then run with no visible window.
_INVISIBLE_DRIVERS = ("offscreen", "dummy", "evdev")


class NoDisplayError(RuntimeError):
    """There is no display to open a window on."""


class NoGpuError(RuntimeError):
    """The GPU renderer was asked for, and the display has no OpenGL that can run it."""


@contextmanager
def open_display() -> Iterator[None]:
    """Start SDL's video, and nothing else, for the length of a `with`."""
    if sys.platform == "linux" and "XDG_RUNTIME_DIR" not in os.environ:
        # There can be no Wayland here, and its library prints an error if left to look for one.
        os.environ.setdefault("WAYLAND_DISPLAY", os.devnull)
    # Windows then counts in points, as macOS does, and does not stretch the picture.
    os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")
    was_open = pygame.display.get_init()
    try:
        pygame.display.init()
    except pygame.error as error:
        raise NoDisplayError(f"no display to open a window on: {error}") from error
    try:
        driver = pygame.display.get_driver()
        asked_for = os.environ.get("SDL_VIDEODRIVER", "").lower().split(",")
        if driver in _INVISIBLE_DRIVERS and driver not in asked_for:
            raise NoDisplayError(
                f"no display to open a window on: SDL found only its {driver!r} driver"
            )
        yield
    finally:
        if not was_open:
            pygame.display.quit()


def has_display() -> bool:
    """Whether `App.run` can open a window here."""
    try:
        with open_display():
            return True
    except NoDisplayError:
        return False
