"""Points pygame's own functions at our window, for as long as its loop runs.

pygame aims them at the window of `set_mode`, so they would do nothing, or answer in its pixels.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from types import ModuleType
from typing import Any, NoReturn

import pygame

from ecs.app import App
from ecs.draw.letterbox import Letterbox
from ecs.window.display_surface import DisplaySurface
from ecs.window.events import canvas_pixel

_SHOWN = "The window shows each frame by itself, so remove the call"
_READ = "The window has taken this frame's events, so call tick.read_pygame_events()"
_QUIT = "Call app.quit(), which closes the window after this frame"
_REFUSED: dict[ModuleType, dict[str, str]] = {
    pygame: {"quit": _QUIT},
    pygame.display: {
        "flip": _SHOWN,
        "update": _SHOWN,
        "quit": _QUIT,
        "set_mode": "Give App a size=, and draw on pygame.display.get_surface()",
        "get_current_refresh_rate": "Call pygame.display.get_desktop_refresh_rates()",
        "is_vsync": "Choose it with app.run(vsync=...)",
    },
    pygame.event: dict.fromkeys(("get", "poll", "wait", "peek"), _READ),
}
_POLLS: dict[ModuleType, tuple[str, ...]] = {
    pygame.key: ("get_pressed", "get_just_pressed", "get_just_released", "get_mods"),
    pygame.mouse: ("get_pressed", "get_just_pressed", "get_just_released", "get_pos", "get_rel"),
}


@contextmanager
def redirect_pygame(
    app: App, window: pygame.Window, surface: DisplaySurface, fit: Callable[[], Letterbox]
) -> Iterator[None]:
    with ExitStack() as stack:

        def replace(module: ModuleType, name: str, function: Callable[..., object]) -> None:
            stack.callback(setattr, module, name, getattr(module, name))
            setattr(module, name, function)

        def toggle_fullscreen() -> int:
            app.fullscreen = not app.fullscreen
            return 1

        def set_caption(title: str, icontitle: str = "") -> None:
            window.title = title

        def set_grab(grab: bool) -> None:
            window.grab_mouse = bool(grab)

        def set_window_position(position: tuple[int, int]) -> None:
            window.position = position

        mouse = _CanvasMouse(app, fit)
        redirected: dict[ModuleType, dict[str, Callable[..., object]]] = {
            pygame.display: {
                "get_surface": surface.get,
                "get_window_size": lambda: app.canvas.size,
                "Info": partial(_CanvasInfo, app, pygame.display.Info),
                "get_window_position": lambda: window.position,
                "set_window_position": set_window_position,
                "get_active": lambda: True,
                "get_caption": lambda: (window.title, window.title),
                "set_caption": set_caption,
                "set_icon": window.set_icon,
                "iconify": window.minimize,
                "is_fullscreen": lambda: bool(app.fullscreen),
                "toggle_fullscreen": toggle_fullscreen,
            },
            pygame.event: {"set_grab": set_grab, "get_grab": lambda: window.grab_mouse},
            pygame.mouse: {
                name: getattr(mouse, name) for name in ("get_pos", "set_pos", "get_rel")
            },
        }
        for module, functions in redirected.items():
            for name, function in functions.items():
                replace(module, name, function)
        for module, advice in _REFUSED.items():
            for name, instead in advice.items():
                replace(module, name, _refusal(f"{module.__name__}.{name}()", instead))
        for module, names in _POLLS.items():
            for name in names:
                replace(module, name, _noted(app, module, name))
        stack.callback(pygame.key.start_text_input)  # as SDL starts, for the loop turns it off
        yield


class _CanvasMouse:
    """`pygame.mouse`, in the canvas's pixels."""

    def __init__(self, app: App, fit: Callable[[], Letterbox]) -> None:
        self._input, self._fit = app.input, fit
        mouse = pygame.mouse
        self._get_pos, self._set_pos, self._get_rel = mouse.get_pos, mouse.set_pos, mouse.get_rel
        self._moved = 0, 0  # in all, so that rounding loses no slow movement

    def get_pos(self, desktop: bool = False) -> tuple[int, int]:
        # pygame's own answer may be clamped to the hidden window of an earlier `set_mode`.
        x, y = self._get_pos(True) if desktop else self._input.pointer
        return math.floor(x), math.floor(y)

    def set_pos(self, *point: Any) -> None:
        x, y = pygame.Vector2(*point)
        self._set_pos(self._fit().to_window(x + 0.5, y + 0.5))

    def get_rel(self) -> tuple[int, int]:
        letterbox, before, (x, y) = self._fit(), self._moved, self._get_rel()
        self._moved = before[0] + x, before[1] + y
        start, end = canvas_pixel(before, letterbox), canvas_pixel(self._moved, letterbox)
        return end[0] - start[0], end[1] - start[1]


class _CanvasInfo:
    """`pygame.display.Info`, which would give the size of the desktop."""

    def __init__(self, app: App, get_info: Callable[[], object]) -> None:
        self._info = get_info()
        self.current_w, self.current_h = app.canvas.size

    def __getattr__(self, name: str) -> object:
        return getattr(self._info, name)


def _refusal(call: str, instead: str) -> Callable[..., NoReturn]:
    def refuse(*args: object, **kwargs: object) -> NoReturn:
        raise RuntimeError(
            f"{call} cannot work while app.run() has the window. {instead}. "
            "Or keep your own loop, with ecs.window.PygameBridge"
        )

    return refuse


def _noted(app: App, module: ModuleType, name: str) -> Callable[..., object]:
    """A replay does not hold what the function answers, so the recorder must hear of the call."""
    poll, call = getattr(module, name), f"{module.__name__}.{name}()"

    def noted(*args: object, **kwargs: object) -> object:
        app.input.note_unrecorded(call)
        return poll(*args, **kwargs)

    return noted
