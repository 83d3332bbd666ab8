"""Binds controls to actions, and collects each frame's input."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from types import MappingProxyType

from ecs import math
from ecs.input.actions import IDLE, Actions, Edge, Reading
from ecs.input.controls import STICKS, TYPING, check_control, kind_of
from ecs.input.dead_zone import past_dead_zone

# Far enough apart that a stick held at the threshold does not chatter.
PRESS_AT = 0.5
RELEASE_BELOW = 0.3

_MODIFIERS = ("key:shift_", "key:ctrl_", "key:alt_")


class Input:
    """Turns controls such as `"key:space"` into named actions, and gathers them by frame."""

    def __init__(self) -> None:
        self._bindings: dict[str, tuple[str, ...]] = {}
        self._controls: dict[tuple[str, int], Reading] = {}  # before the dead zone
        self._injected: dict[str, Reading] = {}
        self._readings: dict[str, Reading] = {}
        self._edges: dict[str, list[Edge]] = {}
        self._pointer = (0.0, 0.0)
        self._pointer_moved = self._focus_lost = False
        self._controls_pressed: list[str] = []
        self._last_kind = "key"
        self._text = self._composition = ""
        self._pygame_events: list[object] = []
        self._last_frame = Actions()
        # A frame's text comes before its keys, so what is typed after Backspace waits for the next.
        self._backlog: list[Callable[[], None]] = []
        self._claimed: set[tuple[str, int]] = set()
        self.claims: list[Callable[[str], bool]] = []
        """Until the next frame, a control that any of these accepts goes down with no action.

        That is how a menu keeps its keys from the game, and from the game's replay.
        """

    @property
    def last_kind(self) -> str:
        """The kind of control that was pressed last, so that prompts can match the device."""
        return self._last_kind

    @property
    def pointer(self) -> tuple[float, float]:
        """Where the pointer is now, in the canvas's coordinates."""
        return self._pointer

    @property
    def wants_text(self) -> bool:
        """Whether a system called `tick.read_text` in the last frame."""
        return self._last_frame.wants_text

    @property
    def wants_pygame_events(self) -> bool:
        return self._last_frame.wants_pygame_events

    @property
    def is_touched(self) -> bool:
        # Whether anything is held, or waits for the next frame.
        is_held = any(reading.held for reading in self._controls.values())
        return bool(is_held or self._readings or self._edges or self._backlog)

    @property
    def caret(self) -> tuple[float, float, float, float] | None:
        """Where the last frame's text field had its caret, as a box on the canvas."""
        return self._last_frame.caret

    @property
    def bindings(self) -> Mapping[str, tuple[str, ...]]:
        """The controls of each action, read-only."""
        return MappingProxyType(self._bindings)

    def bind(self, action: str, *controls: str) -> None:
        """Replace the action's controls. One that is already down holds it, without a press.

        Example:
            ```python
            from ecs import App

            app = App()
            app.input.bind("jump", "key:space", "pad:a")
            assert app.input.bindings["jump"] == ("key:space", "pad:a")
            ```
        """
        for control in controls:
            check_control(control)
        self._bindings[action] = controls
        self._refresh(action, may_press=False)

    def press(self, action: str, value: float = 1.0) -> None:
        """Hold an action, bound or not, as a test or a bot does. A value of 0 lets go."""
        _check_value(value)
        self._injected[action] = Reading(float(value), bool(value > 0))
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
        check_control(control)
        _check_value(value)
        if self._backlog and kind_of(control) == "key":
            self._backlog.append(partial(self.set_control, control, value, device))
            return
        previous = self._controls.pop((control, device), IDLE)
        if not previous.held:
            if self._is_typing(control):
                return
            is_claimed = any(claim(control) for claim in self.claims)
            (self._claimed.add if is_claimed else self._claimed.discard)((control, device))
        held = bool(value >= (RELEASE_BELOW if previous.held else PRESS_AT))
        if value > 0:
            self._controls[control, device] = Reading(float(value), held)
        if held and not previous.held:
            self._controls_pressed.append(control)
            self._last_kind = kind_of(control)
        moved = set(STICKS.get(control, (control,)))
        for action, controls in self._bindings.items():
            if not moved.isdisjoint(controls):
                self._refresh(action)

    def claim(self, control: str) -> None:
        """Take a control that is down away from its actions, until it is pressed again."""
        check_control(control)
        self._claimed.update(each for each in self._controls if each[0] == control)
        for action, controls in self._bindings.items():
            if control in controls:
                self._refresh(action, may_press=False)

    def type_text(self, text: str) -> None:
        """Report typed text, which the next frame's `tick.read_text` gives."""
        keys = [each for each in self._controls_pressed if kind_of(each) == "key"]
        follows_key = self.wants_text and not all(key.startswith(_MODIFIERS) for key in keys)
        if self._backlog or follows_key:
            self._backlog.append(partial(self.type_text, text))
        else:
            self._text += text
        self._composition = ""

    def compose_text(self, text: str) -> None:
        """Report what an input method is putting together. Meanwhile it has all the keys."""
        self._composition = text

    def move_pointer(self, x: float, y: float, *, by_player: bool = True) -> None:
        """Report where the pointer is, in the canvas's coordinates.

        Only the player's own move counts for `pointer_moved`, and so takes a menu's focus.
        """
        self._pointer_moved |= by_player and (x, y) != self._pointer
        self._pointer = (float(x), float(y))

    def add_pygame_events(self, events: Iterable[object]) -> None:
        """Report pygame's events, which the next frame's `tick.read_pygame_events` gives."""
        self._pygame_events += events

    def note_unrecorded(self, call: str) -> None:
        self._last_frame.unrecorded = self._last_frame.unrecorded or call

    def release_device(self, device: int) -> None:
        """Let go of every control of one device, as when a pad is unplugged."""
        for control, owner in list(self._controls):
            if owner == device:
                self.set_control(control, 0.0, device)

    def release_all(self) -> None:
        """Let go of every action."""
        self._controls.clear()
        self._injected.clear()
        self._backlog.clear()
        self._composition = ""
        for action in list(self._readings):
            self._refresh(action)

    def lose_focus(self) -> None:
        """Report that the window has lost the focus. It lets go of every action."""
        self._focus_lost = True
        self.release_all()

    def begin_frame(self) -> Actions:
        # What is held now, and the presses and releases since the last call.
        backlog, self._backlog = self._backlog, []
        for report in backlog:
            report()
        actions = Actions(self._pointer, self._pointer_moved, dict(self._readings), self._edges)
        actions.controls_pressed = tuple(self._controls_pressed)
        actions.focus_lost = self._focus_lost
        if self._pygame_events:
            actions.pygame_events, self._pygame_events = self._pygame_events, []
        if self._controls:
            down = (control for (control, _), reading in self._controls.items() if reading.held)
            actions.controls_held = frozenset(down)
        if not self.wants_text:
            self._composition = ""
        actions.composition = self._composition
        self.claims.clear()
        actions.text, self._text, self._last_frame = self._text, "", actions
        self._controls_pressed.clear()
        self._edges = {}
        self._pointer_moved = self._focus_lost = False
        return actions

    def _is_typing(self, control: str) -> bool:
        if not self.wants_text:
            return False
        return kind_of(control) == "key" if self._composition else control in TYPING

    def _refresh(self, action: str, *, may_press: bool = True) -> None:
        """Recompute an action from its controls and `press`, and record any press or release."""
        bound = self._bindings.get(action, ())
        free = self._controls.keys() - self._claimed
        sources = [self._reading(*each) for each in free if each[0] in bound]
        sources.append(self._injected.get(action, IDLE))
        value = max(source.value for source in sources)
        held = any(source.held for source in sources)
        was_held = self._readings.pop(action, IDLE).held
        if value > 0:
            self._readings[action] = Reading(value, held)
        if held != was_held and (may_press or not held):
            self._edges.setdefault(action, []).append(Edge(held, value))

    def _reading(self, control: str, device: int) -> Reading:
        push, held = self._controls[control, device]
        length = push
        if ways := STICKS.get(control):
            left, right, up, down = (self._controls.get((way, device), IDLE).value for way in ways)
            length = math.hypot(max(left, right), max(up, down))
        return Reading(past_dead_zone(push, length), held)


def _check_value(value: float) -> None:
    if not 0 <= value <= 1:
        raise ValueError(f"value must be from 0 to 1, not {value!r}")
