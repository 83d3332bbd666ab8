"""Rows that hold a value: a label at the left, and what changes it at the right."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from ecs._util.checks import finite, positive
from ecs._util.messages import number
from ecs.ui.box import Box
from ecs.ui.button import draw_plate
from ecs.ui.pen import Pen
from ecs.ui.theme import Feedback
from ecs.ui.widget import Node, Widget, check_callback

_WAYS = {"left": -1, "right": 1}
_CONTROL_WIDTH = 10  # times the size of text
_STEPS = 20


@dataclass(eq=False)
class ValueRow(Widget):
    """A change is kept in `value`, and passed to `on_change`."""

    focusable = True

    label: str
    value: Any
    on_change: Callable[[Any], object] | None = None

    def __post_init__(self) -> None:
        check_callback(f"the on_change of {self.label!r}", self.on_change)

    def natural_width(self, pen: Pen) -> float:
        return pen.measure(self.label)[0] + self.control_width(pen) + 3 * pen.padding

    def draw(self, pen: Pen, node: Node) -> None:
        draw_plate(pen, node)
        control, inside = self.control_box(node), node.box.inset(pen.padding)
        pen.text(inside._replace(w=control.x - inside.x - pen.gap), self.label)
        self.draw_control(pen, node, control)

    def control_width(self, pen: Pen) -> float:
        return _CONTROL_WIDTH * pen.size

    def control_box(self, node: Node) -> Box:
        pen, inside = node.pen, node.box.inset(node.pen.padding)
        beside_label = inside.w - pen.measure(self.label)[0] - pen.padding
        width = min(self.control_width(pen), max(beside_label, inside.w / 2) // 1)
        return inside.cut_right(width)[0] if self.label else inside

    def draw_control(self, pen: Pen, node: Node, box: Box) -> None:
        raise NotImplementedError

    def change(self, node: Node, value: object) -> None:
        if value != self.value:
            self.value = value
            node.ui.tell(Feedback.CHANGE)
            if self.on_change:
                self.on_change(value)


@dataclass(eq=False)
class Toggle(ValueRow):
    """On or off. A change is kept in `value`, and passed to `on_change`."""

    value: bool = False

    def control_width(self, pen: Pen) -> float:
        words = pen.words
        return max(pen.measure(words.on)[0], pen.measure(words.off)[0]) + 3 * pen.size

    def draw_control(self, pen: Pen, node: Node, box: Box) -> None:
        theme, size = pen.theme, pen.size
        switch, rest = box.cut_right(round(size * 1.8), pen.padding)
        switch = switch.place(switch.w, size)
        inside = switch.inset(pen.stroke, pen.stroke)
        knob = inside.place(inside.h, inside.h, "midright" if self.value else "midleft")
        corner = pen.corner and size / 2
        pen.fill(switch, theme.accent if self.value else theme.line, corner=corner)
        pen.fill(knob, theme.panel if self.value else theme.dim, corner=corner)
        word, ink = (pen.words.on, theme.text) if self.value else (pen.words.off, theme.dim)
        pen.text(rest, word, ink, anchor="midright")

    def command(self, node: Node, command: str) -> bool:
        if takes := command == "confirm" or (command in _WAYS and node.page.is_alone(node)):
            self.change(node, not self.value)
        return takes


@dataclass(eq=False)
class Slider(ValueRow):
    """A number from `low` to `high`, in steps. A change is kept in `value`, and passed on.

    Example:
        ```python
        from ecs.ui import Slider

        Slider("Lives", 3, print, low=1, high=9, step=1)
        ```
    """

    value: float = 0.0
    _: KW_ONLY
    low: float = 0.0
    high: float = 1.0
    step: float | None = None
    """A twentieth of the range, or 1 if `value`, `low` and `high` are all ints."""
    stops: Sequence[float] = ()
    """The only values that it takes, rising, in place of the last three."""
    format: str | Callable[[float], str] | None = None
    """Such as `"{:.1f} s"`. A range from 0 to 1 is shown as a percentage."""

    def __post_init__(self) -> None:
        super().__post_init__()
        finite("value", self.value)
        if not finite("low", self.low) < finite("high", self.high):
            raise ValueError(f"low must be less than high, not {self.low} and {self.high}")
        if self.step is not None:
            positive("step", self.step)

    def draw_control(self, pen: Pen, node: Node, box: Box) -> None:
        theme, track = pen.theme, self._track(node)
        filled = round(track.w * self._place() / max(self._last(), 1))
        corner, size = pen.corner and track.h / 2, round(pen.size * 0.7)
        pen.fill(track, theme.line, corner=corner)
        pen.fill(track._replace(w=filled), theme.accent, corner=corner)
        knob = Box(track.x + filled, track.y, 0, track.h).place(size, size)
        pen.fill(knob, theme.text if node.lit else theme.accent, corner=pen.corner and size / 2)
        pen.text(box, self._shown(self.value), anchor="midright")

    def command(self, node: Node, command: str) -> bool:
        if way := _WAYS.get(command, 0):
            place = self._place()
            # A value between two stops goes to the nearer one first, if that is the right way.
            self._go_to(node, place + way * ((self._stop(place) - self.value) * way <= 1e-9))
        return bool(way)

    def click(self, node: Node, x: float, y: float) -> bool:
        # A click on the label must not send it to its lowest stop.
        track = self._track(node).inset(-node.pen.size / 2)
        if is_on_track := track.x <= x < track.right:
            self.drag(node, x, y)
        return is_on_track

    def drag(self, node: Node, x: float, y: float) -> None:
        track = self._track(node)
        self._go_to(node, round((x - track.x) / max(track.w, 1) * self._last()))

    def edges(self, node: Node) -> Sequence[float]:
        track, reach = self._track(node), node.pen.size / 2
        return (
            node.box.x,
            track.x - reach,
            track.x,
            track.right,
            track.right + reach,
            node.box.right,
        )

    def _track(self, node: Node) -> Box:
        pen = node.pen
        ends = self._stop(0), self._stop(max(self._last() - 1, 0)), self._stop(self._last())
        figure = max(2.6 * pen.size, *(pen.measure(self._shown(each))[0] for each in ends))
        room = self.control_box(node).cut_right(round(figure), pen.padding)[1].inset(pen.gap)
        return room.place(room.w, max(pen.size // 4, 2))

    def _shown(self, value: float) -> str:
        if callable(self.format):
            return self.format(value)
        is_share = (self.low, self.high) == (0, 1) and not self.stops
        return (
            self.format.format(value) if self.format else number(value, ".0%" if is_share else ",g")
        )

    def _step(self) -> float:
        is_whole = all(isinstance(each, int) for each in (self.value, self.low, self.high))
        return self.step or (1 if is_whole else (self.high - self.low) / _STEPS)

    def _last(self) -> int:
        if self.stops:
            return len(self.stops) - 1
        return int(-(round((self.low - self.high) / self._step(), 9) // 1))

    def _stop(self, place: int) -> float:
        if self.stops:
            return self.stops[place]
        return min(round(self.low + place * self._step(), 12), self.high)

    def _place(self) -> int:
        if self.stops:
            return min(range(len(self.stops)), key=lambda at: abs(self.stops[at] - self.value))
        place = max(round((self.value - self.low) / self._step()), 0)
        return self._last() if self.value >= self.high else place

    def _go_to(self, node: Node, place: int) -> None:
        self.change(node, self._stop(min(max(place, 0), self._last())))


@dataclass(eq=False)
class Choice(ValueRow):
    """One of the `options`: a list of values, or a mapping from each value to its name.

    Example:
        ```python
        from ecs.ui import Choice

        Choice("Difficulty", "Normal", print, options=["Easy", "Normal", "Hard"])
        ```
    """

    _: KW_ONLY
    options: Sequence[Any] | Mapping[Any, str]
    on_choose: Callable[[], object] | None = None
    """Makes it a button too. Only its arrows, left and right then change the value."""

    def __post_init__(self) -> None:
        super().__post_init__()
        check_callback(f"the action of {self.label!r}", self.on_choose)
        if self.value not in list(self.options):
            raise ValueError(f"{self.value!r} is not among the options of {self.label!r}")

    def control_width(self, pen: Pen) -> float:
        widest = max(pen.measure(self._name(each))[0] for each in self.options)
        return max(widest + 3 * pen.size, super().control_width(pen))

    def draw_control(self, pen: Pen, node: Node, box: Box) -> None:
        ink = pen.theme.accent if node.lit else pen.theme.dim
        if len(self.options) > 1:
            pen.arrow(box.cut_left(pen.size)[0], -1, ink)
            pen.arrow(box.cut_right(pen.size)[0], 1, ink)
        pen.text(box.inset(pen.size), self._name(self.value), anchor="center")

    def command(self, node: Node, command: str) -> bool:
        if command == "confirm" and self.on_choose:
            node.ui.tell(Feedback.CHOOSE)
            self.on_choose()
            return True
        if way := 1 if command == "confirm" else _WAYS.get(command, 0):
            values = list(self.options)
            self.change(node, values[(values.index(self.value) + way) % len(values)])
        return bool(way)

    def click(self, node: Node, x: float, y: float) -> bool:
        box, reach = self.control_box(node), 2 * node.pen.size
        if box.x - node.pen.padding <= x < box.x + reach:
            return self.command(node, "left")
        return self.command(node, "right" if x >= box.right - reach else "confirm")

    def edges(self, node: Node) -> Sequence[float]:
        box, reach = self.control_box(node), 2 * node.pen.size
        return (
            node.box.x,
            box.x - node.pen.padding,
            box.x + reach,
            box.right - reach,
            node.box.right,
        )

    def _name(self, value: object) -> str:
        return self.options[value] if isinstance(self.options, Mapping) else str(value)
