"""The state of every action in one frame or one step."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from msgspec import Struct

from ecs import math
from ecs.input.buffer import InputBuffer


class Reading(NamedTuple):
    """How far a control or an action is pushed, and whether that counts as held."""

    value: float
    held: bool


IDLE = Reading(0.0, False)


@dataclass(slots=True)
class Edge:
    """A press or a release. A frame and its steps share it, so consuming hides it from both."""

    is_press: bool
    value: float = 0.0
    consumed: bool = False


Path: TypeAlias = tuple[int | str, ...]
"""A widget's place, or its `local_name`, in each container that it is in, from the outermost."""

Turn: TypeAlias = tuple[int, str, int]
"""A scene's depth, the name of a system in it, and how many UIs that system has updated before."""


class Spot(NamedTuple):
    """A place in one `part` of a widget, as shares of its size. With no `path`, it is in none."""

    path: Path = ()
    part: int = 0
    across: float = 0.0
    down: float = 0.0


class Aim(Struct, omit_defaults=True, gc=False):
    """Which widgets of a `UI` one frame's input went to, while so many pages were `opened`.

    The `holder` had the focus, and `kept_all` the input or not. The pointer was at `spot`, if it
    was used. Each of the `commands` has the widget that took it, if one did. The focus then went
    to `focus`, if it moved.
    """

    opened: int = 0
    holder: Path = ()
    kept_all: bool = False
    spot: Spot | None = None
    commands: tuple[tuple[str, Path], ...] = ()
    focus: Path = ()


@dataclass(slots=True, eq=False)
class Actions:
    """What the player is doing in one frame or one step. An unknown action is idle."""

    pointer: tuple[float, float] = (0.0, 0.0)
    """Where the pointer is, in the canvas's coordinates."""
    pointer_moved: bool = False
    """Whether it moved in this frame."""
    readings: Mapping[str, Reading] = field(default_factory=dict)
    edges: Mapping[str, Sequence[Edge]] = field(default_factory=dict)
    controls_pressed: tuple[str, ...] = ()
    """The controls that went down in this frame, bound or not, for a menu that rebinds them."""
    # What was typed in this frame, and whether a system has asked for it with `tick.read_text`.
    text: str = ""
    wants_text: bool = False
    buffer: InputBuffer | None = None  # only a step has one
    controls_held: frozenset[str] = frozenset()
    """The controls that are down, bound or not."""
    composition: str = ""
    """What an input method is putting together, and has not yet typed."""
    caret: tuple[float, float, float, float] | None = None
    """Set it to the caret's box on the canvas, and an input method lists its candidates there."""
    focus_lost: bool = False
    """Whether the window lost the focus just before this frame, which is a cue to pause."""
    # pygame's own events, and whether a system has asked for them with `tick.read_pygame_events`.
    pygame_events: Sequence[Any] = ()
    wants_pygame_events: bool = False
    unrecorded: str = ""  # the first call in this frame to read input that no replay holds
    # As they are found, with None for a UI that had no input, and as a replay recorded them.
    aims: dict[Turn, Aim | None] = field(default_factory=dict)
    recorded_aims: Mapping[Turn, Aim] = field(default_factory=dict)

    def held(self, action: str) -> bool:
        """Whether the action is down."""
        return self.readings.get(action, IDLE).held

    def value(self, action: str) -> float:
        """How far the action is pushed, from 0 to 1. A key gives one or the other."""
        return self.readings.get(action, IDLE).value

    def axis(self, negative: str, positive: str) -> float:
        """Two opposed actions as one number from -1 to 1."""
        return self.value(positive) - self.value(negative)

    def vector(self, left: str, right: str, up: str, down: str) -> tuple[float, float]:
        """Four actions as an x and a y, no longer than 1, so that a diagonal is no faster."""
        x, y = self.axis(left, right), self.axis(up, down)
        length = max(math.hypot(x, y), 1.0)
        return x / length, y / length

    def pressed(self, action: str, within: float | None = None) -> bool:
        """Whether the action went down in this frame or step.

        In a fixed step, `within` is an input buffer: a press up to that many seconds old counts
        too. A true answer then consumes the press, so ask last: `on_ground and pressed(...)`.
        """
        if within is None:
            return any(edge.is_press and not edge.consumed for edge in self.edges.get(action, ()))
        if self.buffer is None:
            raise RuntimeError("within= counts fixed steps: use it in a Phase.FIXED system")
        if is_buffered := self.buffer.holds(action, within):
            self.consume(action)
        return is_buffered

    def released(self, action: str) -> bool:
        """Whether the action came up in this frame or step."""
        return any(not edge.is_press for edge in self.edges.get(action, ()))

    def consume(self, action: str) -> bool:
        """Hide this press from later systems and fixed steps, and take it out of the buffer.

        Returns whether the action was `pressed`.
        """
        was_pressed = self.pressed(action)
        if self.buffer is not None:
            self.buffer.pressed_at.pop(action, None)
        for edge in self.edges.get(action, ()):
            edge.consumed = edge.is_press
        return was_pressed
