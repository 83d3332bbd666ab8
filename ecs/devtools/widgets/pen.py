"""Draws panels, text and buttons over the game, and records their mouse regions."""

import copy
from bisect import bisect_right
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from ecs.devtools.widgets.box import Box
from ecs.draw import Camera, Canvas
from ecs.draw.font import BUNDLED
from ecs.draw.fonts import Fonts

PANEL, RAISED, LINE = 0x0D111C, 0x1B2236, 0x323D5C
BRIGHT, TEXT, DIM = 0xFFFFFF, 0xC9D2E8, 0x8490B0
BLUE, GREEN, AMBER, RED, VIOLET = 0x6CC4FF, 0x6FDC96, 0xFFC45C, 0xFF7A7A, 0xC29BFF

TEXT_SIZE, ROW, PAD, GAP = 13, 18, 8, 6

# In units, which are the window's pixels between these sizes. Beyond them the panels scale.
_SMALLEST, _LARGEST = (400, 270), (1440, 810)
_LONGEST = 400  # characters: more than fit on any line

_fonts = Fonts()


class Region(NamedTuple):
    """Part of a panel. `drag` is told how far across it the held pointer is, from 0 to 1."""

    box: Box
    click: Callable[[], object] | None = None
    scroll: Callable[[int], object] | None = None
    drag: Callable[[float], object] | None = None


class Pen:
    """One frame of panels, on a copy of the game's canvas.

    They are sized for the window and not for the canvas, so text is as large in a small window.
    """

    def __init__(self, game: Canvas, pixels: tuple[int, int], pointer: tuple[float, float]) -> None:
        shrunk = min(pixels[0] / _SMALLEST[0], pixels[1] / _SMALLEST[1], 1)
        grown = max(min(pixels[0] / _LARGEST[0], pixels[1] / _LARGEST[1]), 1)
        self.zoom = game.size[0] / pixels[0] * shrunk * grown  # canvas units per panel unit
        self.whole = Box(0, 0, round(game.size[0] / self.zoom), round(game.size[1] / self.zoom))
        self.canvas = copy.copy(game)
        self.canvas.entries = list(game.entries)
        self.canvas.pixel_art, self.canvas.font = False, BUNDLED
        across, down = (side / 2 / self.zoom for side in game.size)
        self.canvas.begin_scene(Camera(across, down, self.zoom))
        self._pointer = pointer[0] / self.zoom, pointer[1] / self.zoom
        self._regions: list[Region] = []

    def under(self, x: float, y: float) -> list[Region]:
        """The regions at a point of the game's canvas, topmost first."""
        x, y = x / self.zoom, y / self.zoom
        return [region for region in reversed(self._regions) if region.box.holds(x, y)]

    def add(self, region: Region) -> None:
        self._regions.append(region)
        if region.click and region.box.holds(*self._pointer):
            self.fill(region.box, BRIGHT, 0.12)

    def fill(self, box: Box, color: int, opacity: float = 1, corner: float = 0) -> None:
        if box.w > 0 and box.h > 0:  # a small window leaves some no room
            self.canvas.rect(*box, color=self._ink(color), opacity=opacity, corner=corner)

    def ring(self, x: float, y: float, radius: float, color: int) -> None:
        self.canvas.circle(x, y, radius, color=self._ink(color), width=2)

    def panel(self, box: Box) -> None:
        """A background, through which no click reaches the game."""
        self.fill(box, PANEL)
        self.add(Region(box))

    def text(self, box: Box, text: str, color: int = TEXT, *, right: bool = False) -> Box:
        """Write one line, cut short to fit. Returns the room that is left beside it."""
        text, width = _fitted(text[:_LONGEST], box.w)
        used, rest = box.cut_right(width, GAP) if right else box.cut_left(width, GAP)
        middle, ink = box.y + box.h / 2, self._ink(color)
        self.canvas.text(text, used.x, middle, size=TEXT_SIZE, color=ink, anchor="midleft")
        return rest

    def chip(self, box: Box, label: str, color: int, ink: int = PANEL) -> None:
        self.fill(box, color, corner=3)
        self.text(box.inset(max((box.w - width_of(label)) // 2, 0)), label, ink)

    def button(
        self,
        room: Box,
        label: str,
        click: Callable[[], object],
        *,
        active: bool = False,
        right: bool = False,
    ) -> Box:
        """Returns the room that is left beside it."""
        width = width_of(label) + 2 * GAP
        box, rest = room.cut_right(width, 4) if right else room.cut_left(width, 4)
        self.chip(box.inset(0, 2), label, BLUE if active else LINE, PANEL if active else BRIGHT)
        self.add(Region(box.inset(0, 2), click))
        return rest

    def _ink(self, color: int) -> int:
        """Invert the colour in advance if the frame is inverted, as a halt may leave it."""
        return color ^ 0xFFFFFF if self.canvas.inverted else color


def width_of(text: str) -> int:
    return round(_fonts.measure(text, TEXT_SIZE, False, None)[0])


def wrapped(text: str, width: float) -> list[str]:
    return _fonts.lines(text, TEXT_SIZE, False, width)


def at_most(count: int, text: str, width: float) -> list[str]:
    """`text` in lines, of which the last has all that did not fit."""
    lines = wrapped(text[: count * _LONGEST], width)
    return [*lines[: count - 1], " ".join(lines[count - 1 :])] if len(lines) > count else lines


@lru_cache(maxsize=2048)
def _fitted(text: str, room: float) -> tuple[str, int]:
    text = " ".join(text.splitlines())
    if width_of(text) > room:
        fit = bisect_right(range(len(text)), room, key=lambda n: width_of(f"{text[:n]}…"))
        text = f"{text[: fit - 1]}…" if fit else ""
    return text, width_of(text)
