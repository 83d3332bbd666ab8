"""Rows that scroll."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cache
from typing import Any

from ecs.ui.box import Box
from ecs.ui.pen import Pen
from ecs.ui.widget import Node, Widget, checked, height_of, width_of


@dataclass(slots=True)
class Scrolled:
    """The `first` row in view, which goes no further than `last`."""

    first: int = 0
    last: int = 0


@dataclass(eq=False)
class ScrollList(Widget):
    """Rows that scroll by wheel, bar, keys or pad. Only those in view cost anything.

    The `items` are widgets, or anything that `row` makes a widget of.

    Example:
        ```python
        from ecs.ui import Button, ScrollList

        ScrollList(range(100_000), lambda level: Button(f"Level {level}"), height=300)
        ```
    """

    shrinks = True

    items: Sequence[Any]
    row: Callable[[Any], Widget] | None = None
    _: KW_ONLY
    gap: float | None = None
    follow: bool = False
    """Whether it starts at its end and stays there as rows are added, as a log does."""

    def natural_width(self, pen: Pen) -> float:
        rows = self._fitting(pen, range(len(self.items)), pen.area, self._make)
        return max((width_of(widget, pen) for _, widget, _ in rows), default=0)

    def natural_height(self, pen: Pen, width: float) -> float:
        rows = self._fitting(pen, range(len(self.items)), pen.area._replace(w=width), self._make)
        if len(rows) < len(self.items):
            return pen.area.h
        return max(sum(height + self._gap(pen) for *_, height in rows) - self._gap(pen), 0)

    def arrange(self, node: Node) -> Iterator[tuple[int, Widget, Box]]:
        pen, room, count, at = node.pen, node.box, len(self.items), node.state(Scrolled)
        backward, follows = range(count)[::-1], self.follow and at.first == at.last
        make = cache(self._make)
        if (fit := len(self._fitting(pen, backward, room, make))) < count:
            room = self._cut_bar(node)[1]
            fit = len(self._fitting(pen, backward, room, make))
        at.last = count - fit
        at.first = at.last if follows else min(at.first, at.last)
        for index, widget, height in self._fitting(pen, range(at.first, count), room, make):
            box, room = room.cut_top(min(height, node.box.h), self._gap(pen))
            yield index, widget, box

    def draw(self, pen: Pen, node: Node) -> None:
        if (at := node.state(Scrolled)).last:
            bar = self._cut_bar(node)[0]
            length = min(max(bar.h * len(node.children) // len(self.items), pen.size), bar.h)
            thumb = Box(bar.x, bar.y + (bar.h - length) * at.first // at.last, bar.w, length)
            corner = min(pen.corner, bar.w / 2)
            pen.fill(bar, pen.theme.raised, corner=corner)
            pen.fill(thumb, pen.theme.accent if node.lit else pen.theme.dim, corner=corner)

    def click(self, node: Node, x: float, y: float) -> bool:
        is_on_bar = bool(node.state(Scrolled).last) and x >= self._cut_bar(node)[1].right
        if is_on_bar:
            self.drag(node, x, y)
        return is_on_bar

    def drag(self, node: Node, x: float, y: float) -> None:
        at = node.state(Scrolled)
        row = round((y - node.box.y) / node.box.h * len(self.items) - len(node.children) / 2)
        self.scroll(node, row - at.first)

    def edges(self, node: Node) -> Sequence[float]:
        return node.box.x, self._cut_bar(node)[1].right, node.box.right

    def scroll(self, node: Node, rows: int) -> bool:
        at = node.state(Scrolled)
        was, at.first = at.first, min(max(at.first + rows, 0), at.last)
        return at.first != was

    def _gap(self, pen: Pen) -> float:
        return pen.gap if self.gap is None else self.gap

    def _cut_bar(self, node: Node) -> tuple[Box, Box]:
        return node.box.cut_right(max(node.pen.size // 3, 2), node.pen.gap)

    def _make(self, index: int) -> Widget:
        return checked(self.row(self.items[index]) if self.row else self.items[index])

    def _fitting(
        self, pen: Pen, indices: Iterable[int], room: Box, make: Callable[[int], Widget]
    ) -> list[tuple[int, Widget, float]]:
        """The rows that fit, with their heights. The canvas cannot clip, so each is whole."""
        rows: list[tuple[int, Widget, float]] = []
        left = room.h
        for index in indices:
            widget = make(index)
            height = height_of(widget, pen, room.w)
            if rows and height > left:
                break
            rows.append((index, widget, height))
            left -= height + self._gap(pen)
        return rows


def can_scroll(node: Node) -> bool:
    return isinstance(node.widget, ScrollList) and node.state(Scrolled).last > 0
