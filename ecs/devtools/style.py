"""How the inspector and the console look, in terms of `ecs.ui`."""

import copy
from collections.abc import Callable, Sequence
from typing import Any

from ecs.draw import Camera, Canvas
from ecs.draw.font import BUNDLED
from ecs.draw.fonts import Fonts
from ecs.ui import Box, Button, Custom, Label, Panel, Pen, Row, ScrollList, Space, Theme, Widget

PANEL, RAISED, LINE = 0x0D111C, 0x242D48, 0x323D5C
BRIGHT, TEXT, DIM = 0xFFFFFF, 0xC9D2E8, 0x8490B0
BLUE, GREEN, AMBER, RED, VIOLET = 0x6CC4FF, 0x6FDC96, 0xFFC45C, 0xFF7A7A, 0xC29BFF

TEXT_SIZE, ROW, PAD, GAP = 13, 18, 4, 6
FRAMING = ROW + 3 * PAD  # the height of a section, less that of its body

THEME = Theme(
    panel=PANEL, raised=RAISED, line=LINE, text=BRIGHT, dim=DIM, accent=BLUE,
    size=TEXT_SIZE, row=ROW, padding=GAP, gap=PAD, corner=3,
)  # fmt: skip

# In units, which are the window's pixels between these sizes. Beyond them the panels scale.
_SMALLEST, _LARGEST = (400, 270), (1440, 810)

_fonts = Fonts()


def pen_over(game: Canvas, pixels: tuple[int, int]) -> Pen:
    """Draws on a copy of the game's canvas, at a size that suits the window and not the canvas."""
    shrunk = min(pixels[0] / _SMALLEST[0], pixels[1] / _SMALLEST[1], 1)
    grown = max(min(pixels[0] / _LARGEST[0], pixels[1] / _LARGEST[1]), 1)
    zoom = game.size[0] / pixels[0] * shrunk * grown
    game.measure("")  # so that the copy shares its fonts, and does not measure every text anew
    canvas = copy.copy(game)
    canvas.entries = list(game.entries)
    canvas.pixel_art, canvas.font = False, BUNDLED
    canvas.begin_scene(Camera(game.size[0] / 2 / zoom, game.size[1] / 2 / zoom, zoom))
    return Pen(canvas, THEME, layer=0, screen=False)


def section(box: Box, title: str, beside: Sequence[Widget], *body: Widget) -> Panel:
    """A panel under a heading. Its key keeps its scroll while other panels come and go."""
    heading = Row([Space(width=0), Label(title, wrap=False), *beside], height=ROW)
    return Panel([heading, *body], at=box, padding=PAD, key=title)


def remark(text: str, color: int = DIM, *, right: bool = False) -> Label:
    """Takes the rest of a heading."""
    return Label(text, color=color, wrap=False, grow=True, align="right" if right else "left")


def table(items: Sequence[Any], row: Callable[[Any], Widget], key: object = None) -> ScrollList:
    """Takes the rest of a section. With a new `key` it starts from the top."""
    return ScrollList(items, row, gap=0, height=0, grow=True, key=key)


def table_row(
    paint: Callable[[Pen, Box], object],
    on_click: Callable[[], object] | None = None,
    height: float = ROW,
) -> Widget:
    """One widget paints all its cells, since a widget for each would cost too much to lay out."""
    face = Custom(lambda pen, node: paint(pen, node.box.inset(PAD)), height=height)
    return Button("", on_click, paint=face.paint, flat=True, height=height) if on_click else face


def message(text: str) -> Widget:
    return table_row(lambda pen, row: pen.text(row, text, DIM))


def write(pen: Pen, box: Box, text: str, color: int = TEXT, *, right: bool = False) -> Box:
    """Returns the room that is left beside the text."""
    width = pen.text(box, text, color, anchor="midright" if right else "midleft")
    return (box.cut_right if right else box.cut_left)(width, GAP)[1]


def wrapped(text: str, width: float) -> list[str]:
    return _fonts.lines(text, TEXT_SIZE, False, max(width, 0))
