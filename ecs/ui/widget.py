"""What every widget has, and a widget's place in one frame."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from math import ceil
from typing import TYPE_CHECKING, ClassVar, TypeVar

from ecs.draw import Anchor
from ecs.input import Actions
from ecs.ui.box import Box
from ecs.ui.pen import Pen

if TYPE_CHECKING:
    from ecs.ui.page import Page
    from ecs.ui.ui import UI

State = TypeVar("State")


@dataclass(kw_only=True, eq=False)
class Widget:
    """The base of all widgets. For one of your own, override the methods that it needs.

    A widget can be kept, or made anew in each frame. Its focus, scroll and caret belong to its
    place among the others, or to its `key`.
    """

    focusable: ClassVar[bool] = False
    """Whether it takes the focus, and so commands."""
    opaque: ClassVar[bool] = False
    """Whether it keeps the mouse from what is behind. A focusable widget always does."""
    shrinks: ClassVar[bool] = False
    """Whether it gives up height when its column is short of room."""
    types: ClassVar[bool] = False
    """Whether it takes text, so that only a click moves the focus onto it or off it."""

    width: float | None = None
    """In place of the width that it needs."""
    height: float | None = None
    """In place of the height that it needs."""
    grow: bool = False
    """Whether it takes the room that is left in its row or column."""
    at: Anchor | Box = "center"
    """Where it goes on the canvas, if it is not inside another widget."""
    hint: str = ""
    """Explains it, in a `Hint`, while it has the focus."""
    enabled: bool = True
    """If false, it and all inside it are dimmed and take no input."""
    autofocus: bool = False
    """Whether the focus starts on it."""
    key: Hashable = None
    """Names it, so that it keeps the focus when rows before it come and go."""
    local_name = ""  # of a row that not every player has: a replay finds it by this, not by place

    def natural_width(self, pen: Pen) -> float:
        """The width that it needs."""
        return 0

    def natural_height(self, pen: Pen, width: float) -> float:
        """The height that it needs at this width."""
        return pen.row

    def arrange(self, node: Node) -> Iterable[tuple[int, Widget, Box]]:
        """The widgets inside it that are in view, each with its index and its box."""
        return ()

    def draw(self, pen: Pen, node: Node) -> None:
        """Draw it in `node.box`. What is inside it is drawn afterwards."""

    def read(self, node: Node, actions: Actions) -> bool:
        """Look at a frame's raw input, while it has the focus. True keeps it from all others."""
        return False

    def uses(self, node: Node, control: str) -> bool:
        """Whether, with the focus, it keeps a control from the game that menus otherwise leave."""
        return False

    def command(self, node: Node, command: str) -> bool:
        """Take a command such as `"confirm"` or `"left"`. False passes it to its container."""
        return False

    def click(self, node: Node, x: float, y: float) -> bool:
        """Take a click. False passes it to its container."""
        return self.focusable and self.command(node, "confirm")

    def drag(self, node: Node, x: float, y: float) -> None:
        """Follow the pointer, after a click that it took, for as long as the button is down."""

    def edges(self, node: Node) -> Sequence[float]:
        """Across it, the edges of each part that answers a click. A replay goes by them."""
        return node.box.x, node.box.right

    def scroll(self, node: Node, rows: int) -> bool:
        """Move its content on by this many rows, or back. Returns whether it moved."""
        return False


@dataclass(slots=True, eq=False)
class Node:
    """A widget as it is laid out in this frame."""

    widget: Widget
    box: Box
    key: Hashable
    parent: Node | None
    page: Page
    enabled: bool
    index: int = 0  # among its container's widgets
    children: list[Node] = field(default_factory=list)

    @property
    def ui(self) -> UI:
        """What it is shown by."""
        return self.page.ui

    @property
    def pen(self) -> Pen:
        """What it is measured and drawn with."""
        return self.page.pen

    @property
    def label(self) -> str:
        """Its widget's label, if that has one."""
        return str(getattr(self.widget, "label", ""))

    @property
    def focused(self) -> bool:
        """Whether it has the focus."""
        return self.page.focus is self

    @property
    def lit(self) -> bool:
        """Whether to highlight it: it has the focus or, where only the mouse works, the pointer."""
        return self.focused if self.ui.keys else self.page.hovered is self

    def state(self, make: Callable[[], State]) -> State:
        """What it remembers between frames, which `make` makes the first time."""
        key = self.key, make
        if key not in self.page.states:
            self.page.states[key] = make()
        return self.page.states[key]  # type: ignore[no-any-return]

    def outward(self) -> Iterator[Node]:
        """Itself, and then each container that it is in."""
        node: Node | None = self
        while node:
            yield node
            node = node.parent


def width_of(widget: Widget, pen: Pen) -> float:
    if widget.width is not None:
        return widget.width
    if (key := (id(widget), None)) not in pen.measured:
        pen.measured[key] = widget, ceil(widget.natural_width(pen))
    return pen.measured[key][1]


def height_of(widget: Widget, pen: Pen, width: float) -> float:
    if widget.height is not None:
        return widget.height
    if (key := (id(widget), width)) not in pen.measured:
        pen.measured[key] = widget, ceil(widget.natural_height(pen, width))
    return pen.measured[key][1]


def checked(widget: Widget) -> Widget:
    if not isinstance(widget, Widget):
        raise TypeError(f"expected a widget, such as a Label or a Button, not {widget!r}")
    return widget


def check_callback(name: str, function: object) -> None:
    if function is not None and not callable(function):
        raise TypeError(f"{name} must be a function, not {function!r}; pass it without calling it")
