"""The keyboard's layout, and switching the system's text input on and off."""

import pygame

from ecs.draw.letterbox import Letterbox
from ecs.input.controls import US_LAYOUT
from ecs.window.sdl_controls import KEYS

# A keyboard for another script has the US letters printed on it too.
_LATIN = range(ord("!"), 0x250)
_SCANCODES = 512


def read_layout() -> dict[str, str]:
    """The character on each key that has one."""
    # pygame's one way from a keycode to a scancode is to index a keyboard's state with it.
    scancodes = pygame.key.ScancodeWrapper(range(_SCANCODES))  # type: ignore[arg-type]
    keys = {KEYS.get(scancodes[code], ""): chr(code) for code in _LATIN}
    return {key: character for key, character in keys.items() if key in US_LAYOUT}


def is_paste(event: pygame.Event) -> bool:
    """Whether a key press is Ctrl+V or Cmd+V. Ctrl with Alt is AltGr, which types."""
    held = event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI) and not event.mod & pygame.KMOD_ALT
    return bool(held) and event.key == pygame.K_v


class TextInput:
    """While it is on, an input method may take keys for itself. SDL starts with it on."""

    def __init__(self) -> None:
        self._is_on: bool | None = None
        self._caret: pygame.Rect | None = None

    def place(self, caret: tuple[float, float, float, float], letterbox: Letterbox) -> None:
        """Have the input method list its candidates by this box of the canvas."""
        (left, top), (right, _) = letterbox.to_canvas(0, 0), letterbox.to_canvas(1, 0)
        box = caret[0] - left, caret[1] - top, caret[2], caret[3]
        rect = pygame.Rect([round(each / (right - left)) for each in box])
        if rect != self._caret:
            self._caret = rect
            pygame.key.set_text_input_rect(rect)

    def set(self, on: bool) -> None:
        if on != self._is_on:
            self._is_on = on
            pygame.key.start_text_input() if on else pygame.key.stop_text_input()

    def forget(self) -> None:
        """Make the next `set` call SDL again. On Windows that works only with the focus."""
        self._is_on = self._caret = None
