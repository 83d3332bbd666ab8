"""Turns controls into the commands that work a menu, and repeats one that is held."""

from collections.abc import Mapping

from ecs._util.text import did_you_mean
from ecs.input import Actions, kind_of

_CONTROLS = {
    "up": ("key:up", "key:w", "pad:dpad_up", "pad:lefty-"),
    "down": ("key:down", "key:s", "pad:dpad_down", "pad:lefty+"),
    "left": ("key:left", "key:a", "pad:dpad_left", "pad:leftx-"),
    "right": ("key:right", "key:d", "pad:dpad_right", "pad:leftx+"),
    "confirm": ("key:enter", "key:keypad_enter", "key:space", "pad:a"),
    "back": ("key:escape", "pad:b", "pad:start", "mouse:back"),
    "next": ("key:tab",),
    "page_up": ("key:page_up", "pad:shoulder_left"),
    "page_down": ("key:page_down", "pad:shoulder_right"),
    "home": ("key:home",),
    "end": ("key:end",),
    "backspace": ("key:backspace",),
    "delete": ("key:delete", "pad:x"),
}
COMMANDS = {control: command for command, controls in _CONTROLS.items() for control in controls}

_ONCE = ("confirm", "back", "home", "end")
_SHIFT = frozenset({"key:shift_left", "key:shift_right"})
_FIRST_REPEAT, _NEXT_REPEAT = 0.4, 0.06  # seconds


class Commands:
    """`extra` names the command of each of the game's own actions that works the menu too."""

    def __init__(self, extra: Mapping[str, str], *, standard: bool) -> None:
        for command in extra.values():
            if command not in _CONTROLS:
                raise ValueError(f"unknown command {command!r}{did_you_mean(command, _CONTROLS)}")
        self._extra = extra
        self.controls = COMMANDS if standard else {}
        self.device = "key"
        self.is_repeat = False
        self._held: tuple[str, str] | None = None  # a control or an action, and its command
        self._until_repeat = 0.0

    def read(self, actions: Actions, dt: float) -> list[str]:
        """This frame's commands. Their presses are taken out of `actions`."""
        known = self.controls
        pressed = [(each, known[each]) for each in actions.controls_pressed if each in known]
        if pressed:
            self.device = kind_of(pressed[-1][0])
            others = (each for each in actions.controls_pressed if each not in known)
            actions.controls_pressed = tuple(others)
        for action, command in self._extra.items():
            if actions.consume(action) and all(command != each for _, each in pressed):
                pressed.append((action, command))
        self.is_repeat = not pressed
        if pressed:
            self._held = None if pressed[-1][1] in _ONCE else pressed[-1]
            self._until_repeat = _FIRST_REPEAT
        elif self._held and self._is_due(self._held[0], actions, dt):
            pressed = [self._held]
        is_shifted = not _SHIFT.isdisjoint(actions.controls_held)
        return ["previous" if is_shifted and each == "next" else each for _, each in pressed]

    def stop_repeating(self) -> None:
        self._held = None

    def _is_due(self, source: str, actions: Actions, dt: float) -> bool:
        if source not in actions.controls_held and not actions.held(source):
            self._held = None
            return False
        self._until_repeat -= dt
        if is_due := self._until_repeat <= 0:
            self._until_repeat = max(self._until_repeat + _NEXT_REPEAT, 0)
        return is_due
