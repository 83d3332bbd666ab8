"""Offers SDL's events to the inspector and the console before the game gets them."""

import pygame

from ecs.devtools.overlay import Overlay
from ecs.devtools.overlay_input import OverlayInput
from ecs.draw.letterbox import Letterbox
from ecs.window.keyboard import TextInput
from ecs.window.sdl_controls import KEYS


class OverlayEvents:
    def __init__(self, overlay: Overlay) -> None:
        self._overlay = overlay
        self._input = OverlayInput(overlay)
        self._text_input = TextInput()
        self._letterbox: Letterbox | None = None  # it changes only with an event

    def consumes(self, event: pygame.Event, letterbox: Letterbox) -> bool:
        """Pass one event to the overlay, and return whether the game must not get it."""
        self._letterbox = letterbox
        match event.type:
            case pygame.KEYDOWN:
                return self._input.key_down(_name_of(event.scancode))
            case pygame.KEYUP:
                self._input.key_up(_name_of(event.scancode))
            case pygame.TEXTINPUT:
                return self._input.type(event.text)
            case pygame.WINDOWFOCUSGAINED:
                self._text_input.forget()
            case pygame.MOUSEMOTION:
                return self._input.mouse_move(letterbox.to_canvas(*event.pos))
            case pygame.MOUSEBUTTONDOWN:
                point, is_left = letterbox.to_canvas(*event.pos), event.button == pygame.BUTTON_LEFT
                return self._input.mouse_down(point, event.button, is_left=is_left)
            case pygame.MOUSEBUTTONUP:
                return self._input.mouse_up(letterbox.to_canvas(*event.pos), event.button)
            case pygame.MOUSEWHEEL:
                return self._input.scroll(event.y)
        return False

    def frame(self, raw_dt: float, *, keep_text_input: bool = False) -> None:
        """Run a frame, and leave SDL's text input on only if a panel or the game wants text."""
        overlay, game = self._overlay, self._overlay.app.input
        self._input.repeat_keys(raw_dt)
        overlay.frame(raw_dt)
        if (caret := game.caret) and self._letterbox:
            self._text_input.place(caret, self._letterbox)
        if overlay.text_target is not None or game.wants_text or game.wants_pygame_events:
            self._text_input.set(True)
        elif keep_text_input:
            self._text_input.forget()  # the user's own loop may switch it
        else:
            self._text_input.set(False)


def _name_of(scancode: int) -> str:
    return KEYS.get(scancode, "").removeprefix("key:").replace("keypad_enter", "enter")
