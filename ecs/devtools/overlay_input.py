"""The keys and mouse clicks that work the inspector and the console."""

from ecs.devtools.inspector.inspector import PICKING_REACH
from ecs.devtools.overlay import Overlay
from ecs.devtools.widgets.pen import Region

_REPEATING = ("backspace", "delete", "left", "right", "up", "down", "page_up", "page_down", "f6")
_FIRST_REPEAT, _NEXT_REPEAT = 0.35, 0.04  # seconds


class OverlayInput:
    """A method returns True if the overlay consumed the event, so the game must not get it.

    Keys are named as controls are, without `key:`. Points are in the canvas's coordinates.
    """

    def __init__(self, overlay: Overlay) -> None:
        self._overlay = overlay
        self._last_key = ""
        self._until_repeat: float | None = None
        self._buttons: set[int] = set()
        self._dragged: Region | None = None

    def key_down(self, key: str) -> bool:
        self._last_key = key
        consumed = self._press(key)
        self._until_repeat = _FIRST_REPEAT if consumed and key in _REPEATING else None
        return consumed

    def key_up(self, key: str) -> None:
        """The game always gets a release, so a key that was down as typing began does not stick."""
        if key == self._last_key:
            self._until_repeat = None

    def repeat_keys(self, raw_dt: float) -> None:
        """pygame drops the system's key repeats, and its own would also reach the game."""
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
            target.type(text)
        return toggled_console or target is not None

    def mouse_move(self, point: tuple[float, float]) -> bool:
        self._overlay.pointer = point
        self._drag()
        return bool(self._under_pointer() or self._dragged)

    def mouse_down(self, point: tuple[float, float], button: int, *, is_left: bool) -> bool:
        self._overlay.pointer = point
        regions = self._under_pointer()
        consumed = self._click(regions) if is_left else bool(regions)
        (self._buttons.add if consumed else self._buttons.discard)(button)
        return consumed

    def mouse_up(self, point: tuple[float, float], button: int) -> bool:
        self._overlay.pointer = point
        consumed, self._dragged = button in self._buttons, None
        self._buttons.discard(button)
        return consumed

    def scroll(self, notches: int) -> bool:
        regions = self._under_pointer()
        if scroll := next((each.scroll for each in regions if each.scroll), None):
            scroll(notches)
        return bool(regions)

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
