"""Opens a window with an OpenGL 3.3 context, and detects software drivers."""

import ctypes
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import moderngl
import pygame

from ecs.window.display import NoGpuError

# Parts of the names of drivers that do OpenGL's work on the processor.
_EMULATORS = (
    "llvmpipe", "softpipe", "swrast", "swiftshader", "software", "gdi generic", "basic render",
)  # fmt: skip
_VERSION_3_3 = {
    pygame.GL_CONTEXT_MAJOR_VERSION: 3,
    pygame.GL_CONTEXT_MINOR_VERSION: 3,
    pygame.GL_CONTEXT_PROFILE_MASK: pygame.GL_CONTEXT_PROFILE_CORE,
    pygame.GL_CONTEXT_FLAGS: pygame.GL_CONTEXT_FORWARD_COMPATIBLE_FLAG,  # macOS insists
}


@contextmanager
def open_context(
    title: str, size: tuple[int, int]
) -> Iterator[tuple[pygame.Window, moderngl.Context]]:
    """A window, still hidden, and its context. Raises `NoGpuError` if there can be none."""
    try:
        sdl = _sdl()
    except (OSError, AttributeError) as error:
        raise NoGpuError(f"cannot reach SDL's OpenGL functions: {error}") from error
    try:
        for attribute, value in _VERSION_3_3.items():
            pygame.display.gl_set_attribute(attribute, value)
        window = pygame.Window(
            title, size, opengl=True, resizable=True, hidden=True, allow_high_dpi=True
        )
    except pygame.error as error:
        raise NoGpuError(f"no OpenGL 3.3 here: {error}") from error
    finally:
        sdl.SDL_GL_ResetAttributes()  # or SDL's own renderer would ask for the same
    try:
        moderngl.init_context(_Loader())
        context = moderngl.get_context()
        try:
            if context.version_code < 330:
                raise NoGpuError(f"no OpenGL 3.3 here, only {context.info['GL_VERSION']}")
            yield window, context
        finally:
            context.release()
    finally:
        window.destroy()


def is_emulated(driver: str) -> bool:
    """Whether the driver of this name has no GPU. Our software renderer is faster than those."""
    return any(part in driver.lower() for part in _EMULATORS)


def set_vsync(on: bool) -> bool:
    """Ask the current context to wait for the display, or not to. Returns whether it will wait."""
    return _sdl().SDL_GL_SetSwapInterval(int(on)) == 0 and on


def drawable_size() -> tuple[int, int]:
    """That of the current context's window, in pixels."""
    sdl, width, height = _sdl(), ctypes.c_int(), ctypes.c_int()
    window = ctypes.c_void_p(sdl.SDL_GL_GetCurrentWindow())
    sdl.SDL_GL_GetDrawableSize(window, ctypes.byref(width), ctypes.byref(height))
    return width.value, height.value


class _Loader:
    """Finds OpenGL's functions through SDL, which knows whether it chose GLX, EGL or another."""

    def load_opengl_function(self, name: str) -> int:
        return _sdl().SDL_GL_GetProcAddress(name.encode()) or 0

    def release(self) -> None:
        """The context is the window's, and goes with it."""


@cache
def _sdl() -> ctypes.CDLL:
    """The SDL that pygame has loaded, for the few functions that pygame does not offer."""
    # Except on Windows, a library's symbols include those of the libraries that it links to.
    # Given "SDL2.dll", a game that PyInstaller has frozen would load a second copy.
    sdl = ctypes.CDLL("SDL2" if sys.platform == "win32" else pygame.display.__file__)
    sdl.SDL_GL_GetProcAddress.restype = sdl.SDL_GL_GetCurrentWindow.restype = ctypes.c_void_p
    return sdl
