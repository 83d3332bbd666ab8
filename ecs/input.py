"""Named actions over keyboard, mouse and gamepad, read by frame or by fixed step."""

import math
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from string import ascii_lowercase, digits
from types import MappingProxyType
from typing import NamedTuple

__all__ = ["CONTROLS", "Actions", "Input", "control_label", "kind_of"]

# A resting stick wanders by a tenth or more. What is left of its travel is stretched to 0..1.
DEAD_ZONE = 0.2
# Far enough apart that a stick held at the threshold does not chatter.
PRESS_AT = 0.5
RELEASE_BELOW = 0.3

_SIDES = ("left", "right")
_DIRECTIONS = ("up", "down", *_SIDES)
_NAMES = {
    "key": (
        *ascii_lowercase,
        *digits,
        *_DIRECTIONS,
        *(f"f{number}" for number in range(1, 13)),
        *("space", "enter", "escape", "tab", "backspace", "caps_lock", "pause"),
        *("insert", "delete", "home", "end", "page_up", "page_down"),
        *("minus", "equals", "comma", "period", "slash", "backslash"),
        *("semicolon", "apostrophe", "grave"),
        *(f"{key}_{side}" for key in ("shift", "ctrl", "alt", "bracket") for side in _SIDES),
        *(f"keypad_{key}" for key in digits),
        *(f"keypad_{key}" for key in ("enter", "plus", "minus", "multiply", "divide", "period")),
    ),
    "mouse": ("left", "middle", "right", "back", "forward", "wheel_up", "wheel_down"),
    "pad": (
        *("a", "b", "x", "y", "start", "back", "guide"),
        *(f"dpad_{direction}" for direction in _DIRECTIONS),
        *(f"{part}_{side}" for part in ("shoulder", "trigger", "stick") for side in _SIDES),
        *(f"{side}{axis}{sign}" for side in _SIDES for axis in "xy" for sign in "+-"),
    ),
}
CONTROLS = frozenset(f"{kind}:{name}" for kind, names in _NAMES.items() for name in names)
"""The name of every control that can be bound."""

# Each way that a stick can be pushed, and all four of that stick.
_STICKS = {
    way: ways
    for ways in ([f"pad:{side}{way}" for way in ("x-", "x+", "y-", "y+")] for side in _SIDES)
    for way in ways
}

# The keys that type a character, and which it is on a US keyboard.
US_LAYOUT = {
    **{f"key:{each}": each for each in ascii_lowercase + digits},
    "key:minus": "-", "key:equals": "=", "key:bracket_left": "[", "key:bracket_right": "]",
    "key:backslash": "\\", "key:semicolon": ";", "key:apostrophe": "'", "key:grave": "`",
    "key:comma": ",", "key:period": ".", "key:slash": "/",
}  # fmt: skip
_US_KEYS = {character: key for key, character in US_LAYOUT.items()}
_KEYPAD = (f"key:{name}" for name in _NAMES["key"] if name.startswith("keypad_"))
_TYPING = frozenset({*US_LAYOUT, *_KEYPAD, "key:space"} - {"key:keypad_enter"})
# The same for the player's keyboard, which a window fills in.
_layout: dict[str, str] = {}

_ARROWS = {"x-": "left", "x+": "right", "y-": "up", "y+": "down"}
_LABELS = {
    "key:escape": "Esc",
    **{
        f"key:{key}_{side}": f"{side} {key}".title()
        for key in ("shift", "ctrl", "alt")
        for side in _SIDES
    },
    "key:bracket_left": "[",
    "key:bracket_right": "]",
    **{f"mouse:{button}": f"{button.capitalize()} click" for button in ("middle", *_SIDES)},
    "mouse:left": "Click",
    "mouse:back": "Mouse 4",
    "mouse:forward": "Mouse 5",
    **{f"pad:dpad_{direction}": f"D-pad {direction}" for direction in _DIRECTIONS},
    **{
        f"pad:{part}_{side}": f"{side[0].upper()}{letter}"
        for part, letter in (("shoulder", "B"), ("trigger", "T"), ("stick", "3"))
        for side in _SIDES
    },
    **{
        f"pad:{side}{axis}": f"{side[0].upper()}S {direction}"
        for side in _SIDES
        for axis, direction in _ARROWS.items()
    },
}


def kind_of(control: str) -> str:
    """`"key"`, `"mouse"` or `"pad"`."""
    return control.partition(":")[0]


def control_label(control: str) -> str:
    """A short name to show a player, such as `"Esc"` for `"key:escape"`.

    While a window is open it follows the keyboard's layout: `"key:w"` is `"Z"` on a French one.
    """
    _check_control(control)
    if character := _layout.get(control):
        if character not in _US_KEYS:
            # The capitals of ß and µ look like other keys.
            return character if character in "ßµ" else character.upper()
        control = _US_KEYS[character]
    name = control.partition(":")[2].replace("keypad", "num").replace("_", " ")
    return _LABELS.get(control, name.capitalize())


def set_layout(characters: Mapping[str, str]) -> None:
    """Say what each key types. One that is left out keeps its US label."""
    _layout.clear()
    _layout.update(characters)


class _Reading(NamedTuple):
    """How far a control or an action is pushed, and whether that counts as held."""

    value: float
    held: bool


_IDLE = _Reading(0.0, False)


@dataclass(slots=True)
class _Edge:
    """A press or a release. A frame and its steps share it, so consuming hides it from both."""

    is_press: bool
    value: float = 0.0
    consumed: bool = False


@dataclass(slots=True, eq=False)
class Actions:
    """What the player is doing in one frame or one step. An unknown action is idle."""

    pointer: tuple[float, float] = (0.0, 0.0)
    pointer_moved: bool = False
    _readings: Mapping[str, _Reading] = field(default_factory=dict)
    _edges: Mapping[str, Sequence[_Edge]] = field(default_factory=dict)
    # The controls that went down in this frame, bound or not, for a menu that rebinds them.
    controls_pressed: tuple[str, ...] = ()
    # What was typed in this frame, and whether a system has asked for it with `tick.read_text`.
    _text: str = ""
    _wants_text: bool = False

    def held(self, action: str) -> bool:
        """Whether the action is down."""
        return self._readings.get(action, _IDLE).held

    def value(self, action: str) -> float:
        """How far the action is pushed, from 0 to 1. A key gives one or the other."""
        return self._readings.get(action, _IDLE).value

    def axis(self, negative: str, positive: str) -> float:
        """Two opposed actions as one number from -1 to 1."""
        return self.value(positive) - self.value(negative)

    def pressed(self, action: str) -> bool:
        """Whether the action went down in this frame or step."""
        return any(edge.is_press and not edge.consumed for edge in self._edges.get(action, ()))

    def released(self, action: str) -> bool:
        """Whether the action came up in this frame or step."""
        return any(not edge.is_press for edge in self._edges.get(action, ()))

    def consume(self, action: str) -> None:
        """Hide this press from later systems and from fixed steps."""
        for edge in self._edges.get(action, ()):
            edge.consumed = edge.is_press


class Input:
    """Turns controls such as `"key:space"` into named actions, and gathers them by frame."""

    def __init__(self) -> None:
        self._bindings: dict[str, tuple[str, ...]] = {}
        self._controls: dict[tuple[str, int], _Reading] = {}  # before the dead zone
        self._injected: dict[str, _Reading] = {}
        self._readings: dict[str, _Reading] = {}
        self._edges: dict[str, list[_Edge]] = {}
        self._pointer = (0.0, 0.0)
        self._pointer_moved = False
        self._controls_pressed: list[str] = []
        self._last_kind = "key"
        self._text = ""
        self._last_frame = Actions()

    @property
    def last_kind(self) -> str:
        """The kind of control that was pressed last, so that hints can suit the player's hands."""
        return self._last_kind

    @property
    def wants_text(self) -> bool:
        """Whether a system called `tick.read_text` in the last frame."""
        return self._last_frame._wants_text

    @property
    def bindings(self) -> Mapping[str, tuple[str, ...]]:
        """The controls of each action, read-only."""
        return MappingProxyType(self._bindings)

    def bind(self, action: str, *controls: str) -> None:
        """Replace the action's controls. One that is already down holds it, without a press."""
        for control in controls:
            _check_control(control)
        self._bindings[action] = controls
        self._refresh(action, may_press=False)

    def press(self, action: str, value: float = 1.0) -> None:
        """Hold an action, bound or not, as a test or a bot does. A value of 0 lets go."""
        _check_value(value)
        self._injected[action] = _Reading(float(value), bool(value > 0))
        self._refresh(action)

    def release(self, action: str) -> None:
        """Let go of what `press` holds."""
        self._injected.pop(action, None)
        self._refresh(action)

    def tap(self, action: str) -> None:
        """Press and release at once."""
        self.press(action)
        self.release(action)

    def set_control(self, control: str, value: float, device: int = 0) -> None:
        """Report how far a device's control is pushed, from 0 to 1, before the dead zone."""
        _check_control(control)
        _check_value(value)
        previous = self._controls.pop((control, device), _IDLE)
        if control in _TYPING and self.wants_text and not previous.held:
            return
        held = bool(value >= (RELEASE_BELOW if previous.held else PRESS_AT))
        if value > 0:
            self._controls[control, device] = _Reading(float(value), held)
        if held and not previous.held:
            self._controls_pressed.append(control)
            self._last_kind = kind_of(control)
        moved = set(_STICKS.get(control, (control,)))
        for action, controls in self._bindings.items():
            if not moved.isdisjoint(controls):
                self._refresh(action)

    def type_text(self, text: str) -> None:
        """Report typed text, which the next frame's `tick.read_text` gives."""
        self._text += text

    def move_pointer(self, x: float, y: float) -> None:
        """Report where the pointer is, in the canvas's coordinates."""
        self._pointer_moved |= (x, y) != self._pointer
        self._pointer = (float(x), float(y))

    def release_device(self, device: int) -> None:
        """Let go of every control of one device, as when a pad is unplugged."""
        for control, owner in list(self._controls):
            if owner == device:
                self.set_control(control, 0.0, device)

    def release_all(self) -> None:
        """Let go of every action, as when the window loses focus."""
        self._controls.clear()
        self._injected.clear()
        for action in list(self._readings):
            self._refresh(action)

    def _begin_frame(self) -> Actions:
        """Take what is held now, and the presses and releases since the last call."""
        actions = Actions(self._pointer, self._pointer_moved, dict(self._readings), self._edges)
        actions.controls_pressed = tuple(self._controls_pressed)
        actions._text, self._text, self._last_frame = self._text, "", actions
        self._controls_pressed.clear()
        self._edges = {}
        self._pointer_moved = False
        return actions

    def _refresh(self, action: str, *, may_press: bool = True) -> None:
        """Derive an action from all that can hold it, and note the edge if it changed."""
        bound = self._bindings.get(action, ())
        sources = [self._past_dead_zone(*each) for each in self._controls if each[0] in bound]
        sources.append(self._injected.get(action, _IDLE))
        value = max(source.value for source in sources)
        held = any(source.held for source in sources)
        was_held = self._readings.pop(action, _IDLE).held
        if value > 0:
            self._readings[action] = _Reading(value, held)
        if held != was_held and (may_press or not held):
            self._edges.setdefault(action, []).append(_Edge(held, value))

    def _past_dead_zone(self, control: str, device: int) -> _Reading:
        """A stick's dead zone is round: it shortens the whole push, and keeps its direction."""
        push, held = self._controls[control, device]
        length = push
        if ways := _STICKS.get(control):
            left, right, up, down = (self._controls.get((way, device), _IDLE).value for way in ways)
            length = math.hypot(max(left, right), max(up, down))
        travel = max(min(length, 1) - DEAD_ZONE, 0) / (1 - DEAD_ZONE)
        return _Reading(travel * (push / length), held)


class StepInput:
    """Carries presses and releases from frames to fixed steps, each to exactly one step."""

    def __init__(self) -> None:
        self._waiting: dict[str, deque[_Edge]] = {}

    def latch(self, actions: Actions) -> None:
        """Keep a frame's presses and releases until steps take them."""
        for action, edges in actions._edges.items():
            self._waiting.setdefault(action, deque()).extend(edges)

    def next_step(self, actions: Actions) -> Actions:
        """One step's input: what the frame holds, and the oldest presses and releases waiting."""
        if not self._waiting and not actions._edges and not actions.controls_pressed:
            return actions
        readings = dict(actions._readings)
        edges: dict[str, list[_Edge]] = {}
        for action, waiting in list(self._waiting.items()):
            edges[action] = _take_one_of_each(waiting)
            if not waiting:
                del self._waiting[action]
            for edge in edges[action]:
                if edge.is_press and not actions.held(action):
                    readings[action] = _Reading(edge.value, held=True)
        return Actions(actions.pointer, actions.pointer_moved, readings, edges)


def _take_one_of_each(waiting: deque[_Edge]) -> list[_Edge]:
    """Take edges in order, stopping short of a second press or a second release."""
    taken: list[_Edge] = []
    while waiting:
        if waiting[0].consumed:
            waiting.popleft()
        elif any(edge.is_press == waiting[0].is_press for edge in taken):
            break
        else:
            taken.append(waiting.popleft())
    return taken


def _check_control(control: str) -> None:
    if not isinstance(control, str):
        raise TypeError(f"a control is a string such as 'key:space', not {control!r}")
    if control not in CONTROLS:
        close = _closest_control(control)
        hint = f"did you mean {close!r}?" if close else "try 'key:space', 'mouse:left' or 'pad:a'"
        raise ValueError(f"unknown control {control!r}; {hint}")


def _closest_control(control: str) -> str | None:
    # Names are compared without their prefix, which would make any two keys look alike.
    kind, _, name = control.lower().replace("return", "enter").rpartition(":")
    kinds = get_close_matches(kind, _NAMES, n=1) or list(_NAMES)
    candidates = {known: f"{each}:{known}" for each in reversed(kinds) for known in _NAMES[each]}
    close = get_close_matches(name, candidates, n=1)
    return candidates[close[0]] if close else None


def _check_value(value: float) -> None:
    if not 0 <= value <= 1:
        raise ValueError(f"value must be from 0 to 1, not {value!r}")
