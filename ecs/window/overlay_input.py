"""Which of SDL's events belong to the inspector or the console, and so never reach the game."""

import pygame

from ecs.devtools.inspector.inspector import PICKING_REACH
from ecs.devtools.widgets.pen import Region
from ecs.draw.letterbox import Letterbox
from ecs.window.overlay import Overlay
from ecs.window.sdl_controls import KEYS

_REPEATING = ("backspace", "delete", "left", "right", "up", "down", "page_up", "page_down", "f6")
_FIRST_REPEAT, _NEXT_REPEAT = 0.35, 0.04  # seconds


class OverlayInput:
    def __init__(self, overlay: Overlay) -> None:
        self._overlay = overlay
        self._last_key = ""
        self._until_repeat: float | None = None
        self._buttons: set[int] = set()
        self._dragged: Region | None = None

    def takes(self, event: pygame.Event, letterbox: Letterbox) -> bool:
        """A key's release is never taken, so one that was down as typing began does not stick."""
        match event.type:
            case pygame.KEYDOWN:
                self._last_key = key = _name_of(event.scancode)
                taken = self._press(key)
                self._until_repeat = _FIRST_REPEAT if taken and key in _REPEATING else None
                return taken
            case pygame.KEYUP if _name_of(event.scancode) == self._last_key:
                self._until_repeat = None
            case pygame.TEXTINPUT if text_target := self._overlay.text_target:
                if not self._toggled_console:
                    text_target.type(event.text)
                return True
            case pygame.TEXTINPUT:
                return self._toggled_console
            case pygame.WINDOWFOCUSGAINED:
                self._overlay.text_input.forget()
            case pygame.MOUSEMOTION | pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP:
                self._overlay.pointer = letterbox.to_canvas(*event.pos)
                return self._use_mouse(event)
            case pygame.MOUSEWHEEL if regions := self._under_pointer():
                if scroll := next((each.scroll for each in regions if each.scroll), None):
                    scroll(event.y)
                return True
        return False

    def repeat_keys(self, raw_dt: float) -> None:
        """pygame drops the system's repeats, and its own would reach the game."""
        if self._until_repeat is not None:
            self._until_repeat -= raw_dt
            if self._until_repeat <= 0:
                self._until_repeat = _NEXT_REPEAT
                self._press(self._last_key)

    @property
    def _toggled_console(self) -> bool:
        """The key that opens and closes it also types whatever the layout has there."""
        return self._last_key == "grave" and self._overlay.app.dev

    def _press(self, key: str) -> bool:
        overlay = self._overlay
        app, inspector = overlay.app, overlay.inspector
        if key == "f3" and (inspector or app.dev or not self._is_bound("key:f3")):
            overlay.close() if inspector else overlay.open_inspector()
        elif key == "grave" and app.dev:
            overlay.console.is_open = not overlay.console.is_open
            if inspector:
                inspector.focus.prompt = None
        elif key == "f5" and inspector:
            inspector.toggle_halt()
        elif key == "f6" and inspector:
            inspector.step()
        elif text_target := overlay.text_target:
            text_target.press(key)
        else:
            return False
        return True

    def _is_bound(self, control: str) -> bool:
        return any(control in controls for controls in self._overlay.app.input.bindings.values())

    def _use_mouse(self, event: pygame.Event) -> bool:
        regions = self._under_pointer()
        if event.type == pygame.MOUSEMOTION:
            self._drag()
            return bool(regions or self._dragged)
        if event.type == pygame.MOUSEBUTTONUP:
            taken, self._dragged = event.button in self._buttons, None
            self._buttons.discard(event.button)
            return taken
        taken = self._click(regions) if event.button == pygame.BUTTON_LEFT else bool(regions)
        (self._buttons.add if taken else self._buttons.discard)(event.button)
        return taken

    def _click(self, regions: list[Region]) -> bool:
        inspector, pen = self._overlay.inspector, self._overlay.pen
        if inspector is None or pen is None:
            return bool(regions)
        inspector.focus.prompt = inspector.focus.notice = None
        if target := next((each for each in regions if each.click or each.drag), None):
            self._dragged = target if target.drag else None
            target.click() if target.click else self._drag()
        elif inspector.picking and not regions:
            inspector.focus.pick(self._overlay.pointer, PICKING_REACH * pen.zoom)
        return bool(regions) or inspector.picking

    def _drag(self) -> None:
        region, pen = self._dragged, self._overlay.pen
        if region and region.drag and pen:
            share = (self._overlay.pointer[0] / pen.zoom - region.box.x) / region.box.w
            region.drag(min(max(share, 0.0), 1.0))

    def _under_pointer(self) -> list[Region]:
        pen = self._overlay.pen
        return pen.under(*self._overlay.pointer) if pen else []


def _name_of(scancode: int) -> str:
    return KEYS.get(scancode, "").removeprefix("key:").replace("keypad_enter", "enter")
