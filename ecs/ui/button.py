"""A button."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from ecs.draw import Image
from ecs.ui.pen import Pen
from ecs.ui.theme import Feedback
from ecs.ui.widget import Node, Widget, check_callback


@dataclass(eq=False)
class Button(Widget):
    """Calls `on_choose()` on a click, Enter, Space or the pad's A."""

    focusable = True

    label: str
    on_choose: Callable[[], object] | None = None
    _: KW_ONLY
    on_alternate: Callable[[], object] | None = None
    """Called on a right click, Delete or the pad's X."""
    align: Literal["left", "center"] = "center"
    """At the left, its label lines up with those of toggles and sliders."""
    selected: bool = False
    """Marks it as the one in force, as a tab or a tool is."""
    image: Image | None = None
    """Shown in place of the label."""
    paint: Callable[[Pen, Node], object] | None = None
    """Draws its face in place of the label, over the background."""
    flat: bool = False
    """Whether it has no background until it is lit, as a row of a table has none."""

    def __post_init__(self) -> None:
        if not isinstance(self.label, str):
            raise TypeError(f"a button's label is a string, not {self.label!r}")
        check_callback(f"the action of {self.label!r}", self.on_choose)
        check_callback("on_alternate", self.on_alternate)

    def natural_width(self, pen: Pen) -> float:
        return pen.row if self.image else pen.measure(self.label)[0] + 2 * pen.padding

    def draw(self, pen: Pen, node: Node) -> None:
        theme, box = pen.theme, node.box
        # Under the mouse alone, a switch must be seen to change while the pointer is on it.
        stands_out = node.lit if node.ui.keys else self.selected
        is_filled = stands_out and not (self.image or self.paint or self.flat)
        if is_filled:
            pen.fill(box, theme.accent, corner=pen.corner)
        elif node.lit or not self.flat:
            draw_plate(pen, node)
        if self.selected and not is_filled:
            pen.fill(box, theme.accent, opacity=0.25, corner=pen.corner)
        if self.paint:
            self.paint(pen, node)
        elif self.image:
            pen.image(box.inset(pen.gap, pen.gap), self.image)
        else:
            ink = theme.panel if is_filled else theme.accent if self.selected else theme.text
            if self.align == "left":
                pen.text(box.inset(pen.padding), self.label, ink)
            else:
                pen.text(box.inset(pen.stroke), self.label, ink, anchor="center")

    def command(self, node: Node, command: str) -> bool:
        if command != "confirm" and not (command == "delete" and self.on_alternate):
            return False
        node.ui.tell(Feedback.CHOOSE)
        if action := self.on_choose if command == "confirm" else self.on_alternate:
            action()
        return True


def draw_plate(pen: Pen, node: Node) -> None:
    """The background of a row, outlined while it is lit."""
    pen.fill(node.box, pen.theme.raised, corner=pen.corner)
    if node.lit:
        pen.fill(node.box, pen.theme.accent, corner=pen.corner, width=max(pen.size // 10, 1))
