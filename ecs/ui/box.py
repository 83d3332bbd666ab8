"""Rectangles, and cutting them up into a layout."""

from typing import NamedTuple

from ecs.draw import Anchor
from ecs.draw.items import ANCHORS


class Box(NamedTuple):
    """A rectangle, by its top left corner and its size."""

    x: float
    y: float
    w: float
    h: float

    @property
    def right(self) -> float:
        """Where it ends, across."""
        return self.x + self.w

    @property
    def bottom(self) -> float:
        """Where it ends, down."""
        return self.y + self.h

    @property
    def center(self) -> tuple[float, float]:
        """Its middle."""
        return self.x + self.w / 2, self.y + self.h / 2

    @property
    def is_empty(self) -> bool:
        """Whether it has no room. A small window can squeeze a box to less than nothing."""
        return self.w <= 0 or self.h <= 0

    def holds(self, x: float, y: float) -> bool:
        """Whether the point is inside."""
        return self.x <= x < self.right and self.y <= y < self.bottom

    def inset(self, across: float, down: float = 0) -> "Box":
        """Smaller by this much on each side."""
        return Box(self.x + across, self.y + down, self.w - 2 * across, self.h - 2 * down)

    def grown(self, by: float) -> "Box":
        """Larger by this much on every side."""
        return self.inset(-by, -by)

    def strip(self, top: float, h: float, margin: float = 0) -> "Box":
        """A band across it, `top` below its top and `margin` in from each side."""
        return Box(self.x + margin, self.y + top, self.w - 2 * margin, h)

    def point(self, anchor: Anchor) -> tuple[float, float]:
        """One of its corners or the middle of a side, or its centre."""
        if anchor not in ANCHORS:
            raise ValueError(f"unknown anchor {anchor!r}: use one of {', '.join(ANCHORS)}")
        across, down = ANCHORS[anchor]
        return self.x + across * self.w, self.y + down * self.h

    def place(self, w: float, h: float, anchor: Anchor = "center") -> "Box":
        """A box of this size at an anchor of this one, on whole units so that it is sharp."""
        x, y = Box(self.x, self.y, self.w - w, self.h - h).point(anchor)
        return Box(x // 1, y // 1, w, h)

    def cut_top(self, h: float, gap: float = 0) -> tuple["Box", "Box"]:
        """A piece off the top, and then what is left beyond the gap."""
        return Box(self.x, self.y, self.w, h), Box(
            self.x, self.y + h + gap, self.w, self.h - h - gap
        )

    def cut_bottom(self, h: float, gap: float = 0) -> tuple["Box", "Box"]:
        """A piece off the bottom, and what is left."""
        return Box(self.x, self.bottom - h, self.w, h), Box(
            self.x, self.y, self.w, self.h - h - gap
        )

    def cut_left(self, w: float, gap: float = 0) -> tuple["Box", "Box"]:
        """A piece off the left, and what is left."""
        return Box(self.x, self.y, w, self.h), Box(
            self.x + w + gap, self.y, self.w - w - gap, self.h
        )

    def cut_right(self, w: float, gap: float = 0) -> tuple["Box", "Box"]:
        """A piece off the right, and what is left."""
        return Box(self.right - w, self.y, w, self.h), Box(self.x, self.y, self.w - w - gap, self.h)
