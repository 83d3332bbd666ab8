"""The keys and mouse clicks that work the inspector and the console."""

from ecs.devtools.overlay import Overlay
from ecs.input import Actions
from ecs.input.controls import TYPING
from ecs.ui import UI

_REPEATING = ("backspace", "delete", "left", "right", "up", "down", "page_up", "page_down", "f6")
_FIRST_REPEAT, _NEXT_REPEAT = 0.35, 0.04  # seconds
_LEFT = frozenset({"mouse:left"})


class OverlayInput:
    """A method returns True if the overlay consumed the event, so the game must not get it.

    Keys are named as controls are, without `key:`. Points are in the canvas's coordinates.
    """

    def __init__(self, overlay: Overlay) -> None:
        self._overlay = overlay
        self._last_key = ""
        self._until_repeat: float | None = None
        self._buttons: set[int] = set()
        self._held: set[str] = set()  # keys, for Ctrl
        self._dragged: UI | None = None
        self._has_moved = False

    def key_down(self, key: str) -> bool:
        self._last_key = key
        self._held.add(f"key:{key}")
        consumed = self._press(key)
        self._until_repeat = _FIRST_REPEAT if consumed and key in _REPEATING else None
        return consumed

    def key_up(self, key: str) -> None:
        """The game always gets a release, so a key that was down as typing began does not stick."""
        self._held.discard(f"key:{key}")
        if key == self._last_key:
            self._until_repeat = None

    def repeat_keys(self, raw_dt: float) -> None:
        """Call it once a frame. It also follows a drag, however many moves the mouse reported.

        pygame drops the system's key repeats, and its own would also reach the game.
        """
        self._drag()
        if target := self._overlay.text_target:
            target.age += raw_dt
        if self._until_repeat is not None:
            self._until_repeat -= raw_dt
            if self._until_repeat <= 0:
                self._until_repeat = _NEXT_REPEAT
                self._press(self._last_key)

    def type(self, text: str) -> bool:
        # The key that toggles the console also types a character, which is dropped.
        toggled_console = self._last_key == "grave" and self._overlay.app.dev
        target = self._overlay.text_target
        if target and not toggled_console:
            self._overlay.type(Actions(text=text))
        return toggled_console or target is not None

    def mouse_move(self, point: tuple[float, float]) -> bool:
        self._overlay.pointer, self._has_moved = point, True
        return bool(self._dragged or self._overlay.hovered)

    def mouse_down(self, point: tuple[float, float], button: int, *, is_left: bool) -> bool:
        self._overlay.pointer = point
        consumed = self._click() if is_left else self._overlay.hovered is not None
        (self._buttons.add if consumed else self._buttons.discard)(button)
        return consumed

    def mouse_up(self, point: tuple[float, float], button: int) -> bool:
        self._overlay.pointer = point
        self._drag()
        consumed, self._dragged = button in self._buttons, None
        self._buttons.discard(button)
        return consumed

    def scroll(self, notches: int) -> bool:
        if ui := self._overlay.hovered:
            wheel = "mouse:wheel_up" if notches > 0 else "mouse:wheel_down"
            self._overlay.give(ui, Actions(controls_pressed=(wheel,) * abs(notches)))
        return ui is not None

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
        elif overlay.text_target:
            if (control := f"key:{key}") not in TYPING:  # or W and Space would work it as a menu
                held = frozenset(self._held)
                overlay.type(Actions(controls_pressed=(control,), controls_held=held))
        else:
            return False
        return True

    def _is_bound(self, control: str) -> bool:
        return any(control in controls for controls in self._overlay.app.input.bindings.values())

    def _click(self) -> bool:
        overlay = self._overlay
        ui, inspector, pen = overlay.hovered, overlay.inspector, overlay.pen
        if inspector and pen:
            inspector.click(pen, overlay.pointer, on_panel=ui is not None)
        if ui:
            overlay.give(ui, Actions(controls_pressed=("mouse:left",), controls_held=_LEFT))
        self._dragged, self._has_moved = ui, False
        return bool(ui or (inspector and inspector.picking))

    def _drag(self) -> None:
        if self._dragged and self._has_moved:
            self._overlay.give(self._dragged, Actions(pointer_moved=True, controls_held=_LEFT))
        self._has_moved = False
