"""A panel with a heading, and rows that scroll."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from ecs.devtools.widgets.box import Box
from ecs.devtools.widgets.pen import BRIGHT, DIM, PAD, RAISED, ROW, Pen, Region

Item = TypeVar("Item")

HEADING = 22
_ROWS_A_NOTCH = 3
_BAR, _SHORTEST_THUMB = 3, 12


def heading(pen: Pen, box: Box, title: str) -> tuple[Box, Box]:
    """Draw an empty panel. Returns the room beside its title, and the room below."""
    pen.panel(box)
    top, body = box.cut_top(HEADING, 2)
    pen.fill(top, RAISED)
    return pen.text(top.inset(PAD), title, BRIGHT), body


class ScrollList:
    """Remembers how far it is scrolled. Only the rows in view cost anything."""

    def __init__(self) -> None:
        self.first = 0

    def rows(
        self, pen: Pen, box: Box, items: Sequence[Item], height: float = ROW
    ) -> Iterator[tuple[Box, Item]]:
        """The items that are in view, each with its place."""
        fit = max(int(box.h // height), 0)
        hidden = max(len(items) - fit, 0)
        self.first = min(self.first, hidden)
        for place, item in enumerate(items[self.first : self.first + fit]):
            yield Box(box.x, box.y + place * height, box.w, height), item
        if hidden and fit:
            thumb = max(box.h * fit / len(items), _SHORTEST_THUMB)
            top = box.y + (box.h - thumb) * self.first / hidden
            pen.fill(Box(box.right - _BAR, top, _BAR, thumb), DIM)
            pen.add(Region(box, scroll=lambda notches: self._scroll(notches, fit)))

    def _scroll(self, notches: int, fit: int) -> None:
        self.first = max(self.first - notches * min(_ROWS_A_NOTCH, fit), 0)
