"""Widgets that only show something."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from ecs.draw import Anchor
from ecs.ui.pen import Pen
from ecs.ui.widget import Node, Widget

_ANCHORS: dict[str, Anchor] = {"left": "midleft", "center": "center", "right": "midright"}
_WIDEST = 24  # times the size of text: a longer line is hard to read, so it wraps


@dataclass(eq=False)
class Label(Widget):
    """A text, which wraps or else is cut short. With a `value`, one line with that at its right."""

    label: str
    value: str | None = None
    _: KW_ONLY
    color: int | None = None
    """Of the value if there is one, and otherwise of the text."""
    size: float | None = None
    align: Literal["left", "center", "right"] = "left"
    wrap: bool = True

    def __post_init__(self) -> None:
        if not isinstance(self.label, str) or not isinstance(self.value, str | None):
            raise TypeError(f"a Label shows strings, not {self.label!r} and {self.value!r}")
        if self.align not in _ANCHORS:
            raise ValueError(f"align is 'left', 'center' or 'right', not {self.align!r}")

    def natural_width(self, pen: Pen) -> float:
        width = pen.measure(self.label, self.size)[0]
        if self.value is not None:
            return width + pen.size + pen.measure(self.value, self.size)[0]
        return min(width, _WIDEST * pen.size) if self.wrap else width

    def natural_height(self, pen: Pen, width: float) -> float:
        return pen.measure(self.label if self._wraps else "", self.size, width)[1]

    def draw(self, pen: Pen, node: Node) -> None:
        box, size = node.box, self.size
        if self.value is not None:
            wanted = max(box.w - pen.measure(self.value, size)[0] - pen.gap, box.w / 2)
            used = pen.text(box._replace(w=wanted), self.label, pen.theme.dim, size=size)
            rest = box.cut_left(used, pen.gap)[1]
            pen.text(rest, self.value, self.color, size=size, anchor="midright")
        else:
            write = pen.paragraph if self.wrap else pen.text
            write(box, self.label, self.color, size=size, anchor=_ANCHORS[self.align])

    @property
    def _wraps(self) -> bool:
        return self.wrap and self.value is None


@dataclass(eq=False)
class Hint(Widget):
    """Two lines that show the `hint` of the widget in focus, or `text` if there is any."""

    text: str = ""

    def natural_height(self, pen: Pen, width: float) -> float:
        return pen.measure("\n ", self._size(pen))[1]

    def draw(self, pen: Pen, node: Node) -> None:
        color = pen.theme.accent if self.text else pen.theme.dim
        pen.paragraph(node.box, self.text or node.ui.hint, color, size=self._size(pen))

    def _size(self, pen: Pen) -> float:
        return max(round(pen.size * 0.75), min(pen.size, 9))


@dataclass(eq=False)
class Custom(Widget):
    """Whatever `paint(pen, node)` draws in `node.box`.

    Example:
        ```python
        from ecs.ui import Custom

        Custom(lambda pen, node: pen.fill(node.box, 0xFF7A7A), height=8)
        ```
    """

    paint: Callable[[Pen, Node], object]

    def draw(self, pen: Pen, node: Node) -> None:
        self.paint(pen, node)
