"""Widgets as they are laid out, and moving the focus among them."""

from __future__ import annotations

import sys
from collections.abc import Callable, Hashable, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from ecs.ui.box import Box
from ecs.ui.pen import Pen
from ecs.ui.scroll_list import can_scroll
from ecs.ui.widget import Node, Widget, checked, height_of, width_of

if TYPE_CHECKING:
    from ecs.ui.ui import UI

Content: TypeAlias = Widget | Sequence[Widget] | None
"""What is on show: one widget, several that each say where they are `at`, or nothing."""

DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


class Page:
    """It keeps the focus and each widget's state from one layout to the next."""

    pen: Pen

    def __init__(self, ui: UI, make: Callable[[], Content] | None = None) -> None:
        self.ui, self.make = ui, make
        self.is_new = True
        self.nodes: list[Node] = []  # back to front
        self.stops: list[Node] = []  # those that can take the focus
        self.states: dict[Hashable, Any] = {}
        self.focus: Node | None = None
        self.hovered: Node | None = None
        self.wanted: Hashable = None  # the key that is to take the focus
        self._roots: Sequence[Widget] = ()

    def lay_out(self, pen: Pen, content: Content) -> None:
        self.pen, self.is_new = pen, False
        self._roots = [content] if isinstance(content, Widget) else content or ()
        self.refresh()

    def refresh(self) -> None:
        """Lay the same widgets out again, as after a scroll."""
        self.nodes, self.stops = [], []
        self.pen.measured.clear()
        for index, root in enumerate(self._roots):
            self._place(checked(root), self._box_of(root), index, None)
        self.focus = self._refocused()

    def find(self, key: Hashable) -> Node | None:
        return next((node for node in self.nodes if node.key == key), None)

    def at(self, x: float, y: float) -> Node | None:
        """The innermost widget at a point, of those in front."""
        for node in reversed(self.nodes):
            if node.box.holds(x, y) and any(map(_is_solid, node.outward())):
                return node
        return None

    def is_alone(self, node: Node) -> bool:
        """Whether the focus has nowhere to go to the left or right."""
        return not any(self._nearest(node.box, way, 0) for way in (-1, 1))

    def move(self, across: int, down: int, *, wrap: bool) -> None:
        """Move the focus to the nearest widget that way, scrolling a list to reach it."""
        if self.focus is None:
            return
        if across:
            target = self._nearest(self.focus.box, across, 0)
            while wrap and not target and (behind := self._nearest(self.focus.box, -across, 0)):
                self.focus = behind
            self.focus = target or self.focus
        else:
            self._advance(down, lambda focus: self._nearest(focus.box, 0, down), wrap)

    def tab(self, way: int) -> None:
        """Move the focus in reading order."""

        def following(focus: Node) -> Node | None:
            place = self.stops.index(focus) + way
            return self.stops[place] if 0 <= place < len(self.stops) else None

        self._advance(way, following, wrap=True)

    def turn(self, way: int) -> None:
        """Scroll by a page: the list that has the focus, or else the first one."""
        for node in [*self._lists_around_focus(), *filter(can_scroll, self.nodes)][:1]:
            if not node.widget.scroll(node, way * max(len(node.children) - 1, 1)):
                inside = [stop for stop in self.stops if node in stop.outward()]
                self.focus = inside[-1 if way > 0 else 0] if inside else self.focus
            self._scrolled()

    def jump(self, way: int) -> None:
        """Go to the very first widget, or with 1 the very last."""
        for node in filter(can_scroll, self.nodes):
            node.widget.scroll(node, way * sys.maxsize)
        self.refresh()
        if self.stops:
            self.focus = self.stops[-1 if way > 0 else 0]

    def _advance(self, way: int, following: Callable[[Node], Node | None], wrap: bool) -> None:
        """A list with more to show that way scrolls before the focus leaves it."""
        if self.focus is None:
            return
        target, key = following(self.focus), self.focus.key
        for around in self._lists_around_focus():
            if target and around in target.outward():
                break
            if self._reveal(around, way):
                stayed = self.focus and self.focus.key == key
                target = following(self.focus) if stayed else None
                if target and any(each.key == around.key for each in target.outward()):
                    self.focus = target
                return
        if target:
            self.focus = target
        elif wrap:
            self.jump(-way)

    def _reveal(self, around: Node, way: int) -> bool:
        """Scroll until one more row shows, which takes several if those that leave are short."""
        shown, has_moved = {row.key for row in around.children}, False
        while {row.key for row in around.children} <= shown and around.widget.scroll(around, way):
            self.refresh()
            around, has_moved = self.find(around.key) or around, True
        return has_moved

    def _scrolled(self) -> None:
        """The focus stays at its place on the screen, on whichever row is now there."""
        was = self.focus
        self.refresh()
        if was and self.stops:
            self.focus = self._closest(was.box)

    def _lists_around_focus(self) -> list[Node]:
        return list(filter(can_scroll, self.focus.outward())) if self.focus else []

    def _nearest(self, box: Box, across: int, down: int) -> Node | None:
        """Sideways, only what is level with the box counts."""
        ranked = []
        for place, node in enumerate(self.stops):
            other = node.box
            apart_x = max(other.x - box.right, box.x - other.right)
            apart_y = max(other.y - box.bottom, box.y - other.bottom)
            x, y = other.center[0] - box.center[0], other.center[1] - box.center[1]
            ahead, aside = (apart_x, apart_y) if across else (apart_y, apart_x)
            if x * across + y * down > 0 and ahead >= 0 and (down or aside < 0):
                askew = abs(y) - box.h / 2 if across else abs(x) - box.w / 2
                ranked.append((ahead + 2 * max(aside, 0), max(askew, 0), place))
        return self.stops[min(ranked)[-1]] if ranked else None

    def _closest(self, box: Box) -> Node:
        return min(self.stops, key=lambda node: abs(node.box.x - box.x) + abs(node.box.y - box.y))

    def _refocused(self) -> Node | None:
        was, by_key = self.focus, {node.key: node for node in self.stops}
        if self.wanted in by_key:
            was, self.wanted = by_key[self.wanted], None
        if was and was.key in by_key:
            return by_key[was.key]
        first = next((node for node in self.stops if node.widget.autofocus), None)
        if not (self.stops and self.ui.keys):
            return first
        return self._closest(was.box) if was else first or self.stops[0]

    def _box_of(self, root: Widget) -> Box:
        if isinstance(root.at, tuple):
            return Box(*root.at)
        pen = self.pen
        room = pen.area.inset(2 * pen.gap, 2 * pen.gap)
        width = min(width_of(root, pen), room.w)
        return room.place(width, min(height_of(root, pen, width), room.h), root.at)

    def _place(self, widget: Widget, box: Box, index: int, parent: Node | None) -> Node:
        key = (parent and parent.key, index) if widget.key is None else widget.key
        enabled = widget.enabled and (parent is None or parent.enabled)
        node, stops = Node(widget, box, key, parent, self, enabled, index), len(self.stops)
        self.nodes.append(node)
        for place, child, inner in widget.arrange(node):
            if not inner.is_empty:
                node.children.append(self._place(child, inner, place, node))
        # A list of labels takes the focus itself, or keys could not scroll it.
        if enabled and (widget.focusable or (len(self.stops) == stops and can_scroll(node))):
            self.stops.append(node)
        return node


def _is_solid(node: Node) -> bool:
    return node.widget.opaque or node.widget.focusable or can_scroll(node)
