"""Pages of rows, which keys, pad and mouse all work in the same way."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from components.look import Palette
from components.menus import Menu, MenuAct, OpenPage, Page
from ecs import Tick
from ecs.ui import Box, Pen
from systems.menus.selection import centred, choose, consume_press

Value = TypeVar("Value")

HEAD, FOOT, SIDE, EDGE = 84, 62, 28, 12
ROW_PITCH = 50
PADDING, DIAL_WIDTH, ARROW_WIDTH, CELL_WIDTH = 18, 196, 40, 190
ON_OFF = {False: "Off", True: "On"}


@dataclass(frozen=True, slots=True)
class Row:
    """A button, a dial that can `turn` its `value` either way, or a button with `cells` of text.

    The `note` explains the row while it is selected.
    """

    label: str
    press: Callable[[], object]
    note: str = ""
    turn: Callable[[int], object] | None = None
    value: str = ""
    cells: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class Listing:
    """A page's rows in a panel, under `room` pixels that the page fills by itself."""

    title: str
    rows: Sequence[Row]
    width: int = 520
    room: int = 0


def dial(
    label: str, names: Mapping[Value, str], now: Value, put: Callable[[Value], object], note: str
) -> Row:
    """A row that steps through the keys of `names`, of which `now` is one."""
    values = list(names)

    def turn(step: int) -> None:
        put(values[(values.index(now) + step) % len(values)])

    return Row(label, lambda: turn(1), note, turn, names[now])


def slider(
    label: str, names: Mapping[Value, str], now: Value, put: Callable[[Value], object], note: str
) -> Row:
    """A dial whose arrows stop at its ends, so that turning it down never lands on the top."""
    values = list(names)

    def turn(step: int) -> None:
        put(values[min(max(values.index(now) + step, 0), len(values) - 1)])

    return replace(dial(label, names, now, put, note), turn=turn)


def link(tick: Tick, label: str, page: Page, note: str = "") -> Row:
    return Row(label, lambda: tick.world.resource(Menu).trail.append(OpenPage(page)), note)


def back_row(tick: Tick) -> Row:
    return Row("Back", tick.world.resource(Menu).trail.pop)


def lay_out(tick: Tick, listing: Listing) -> tuple[Box, list[Box]]:
    """The panel and its rows, which close up to fit the screen."""
    top, count = HEAD + listing.room, len(listing.rows)
    pitch = min(ROW_PITCH, (tick.canvas.size[1] - 2 * EDGE - top - FOOT) // count)
    panel = centred(tick, listing.width, top + count * pitch + FOOT)
    return panel, [panel.strip(top + row * pitch, pitch * 0.88, SIDE) for row in range(count)]


def update_rows(tick: Tick, rows: Sequence[Row], boxes: Sequence[Box]) -> None:
    """Apply this frame's input to the page on top."""
    page, clicked = tick.world.resource(Menu).top, tick.input.pressed("click")
    selected, chosen = choose(tick, boxes, page.selected, "up", "down")
    row, step = rows[selected], consume_press(tick, "right") - consume_press(tick, "left")
    if chosen or step or selected != page.selected:
        page.selected, page.remark = selected, ""
    for arrow, way in zip(_arrows(boxes[selected]), (-1, 1), strict=True):
        if clicked and arrow.holds(*tick.input.pointer):
            step = way
    if row.turn and step:
        row.turn(step)
        tick.send(MenuAct.TURN)
    elif chosen:
        row.press()


def draw_listing(tick: Tick, pen: Pen, listing: Listing) -> None:
    palette, page = tick.world.resource(Palette), tick.world.resource(Menu).top
    panel, boxes = lay_out(tick, listing)
    draw_frame(pen, palette, panel)
    pen.write(listing.title.upper(), panel.center[0], panel.y + 44, palette.text, size=32)
    draw_rows(pen, palette, page, listing.rows, boxes)
    draw_note(pen, palette, page, listing.rows, panel.strip(panel.h - FOOT + 4, FOOT - 18, SIDE))


def draw_frame(pen: Pen, palette: Palette, box: Box, opacity: float = 1) -> None:
    pen.fill(box, palette.panel, opacity=opacity, corner=16)
    pen.fill(box, palette.edge, width=2, corner=16)


def draw_rows(
    pen: Pen, palette: Palette, page: OpenPage, rows: Sequence[Row], boxes: Sequence[Box]
) -> None:
    for place, (row, box) in enumerate(zip(rows, boxes, strict=True)):
        lit, size = place == page.selected, min(20, int(box.h * 0.58))
        ink = palette.panel if lit else palette.text
        pen.fill(box, palette.accent if lit else palette.panel, corner=8)
        if not lit:
            pen.fill(box, palette.edge, width=1, corner=8)
        taken = DIAL_WIDTH if row.turn else len(row.cells) * CELL_WIDTH
        label = box._replace(x=box.x + PADDING, w=box.w - PADDING - taken)
        pen.paragraph(label, row.label, ink, size=size, anchor="midleft")
        for column, cell in enumerate(row.cells):
            pen.paragraph(cell_box(box, column, len(row.cells)), cell, ink, size=size - 1)
        if row.turn:
            _draw_dial(pen, box, row.value, size, palette.panel if lit else palette.accent)


def draw_note(pen: Pen, palette: Palette, page: OpenPage, rows: Sequence[Row], box: Box) -> None:
    note = page.remark or rows[page.selected % len(rows)].note
    pen.paragraph(box, note, palette.streak if page.remark else palette.faint, size=15)


def cell_box(row: Box, column: int, columns: int) -> Box:
    return row._replace(x=row.x + row.w - (columns - column) * CELL_WIDTH, w=CELL_WIDTH)


def _draw_dial(pen: Pen, box: Box, value: str, size: int, color: int) -> None:
    less, more = _arrows(box)
    pen.paragraph(
        less._replace(x=less.x + less.w, w=more.x - less.x - less.w), value, color, size=size
    )
    for arrow, way in ((less, -1), (more, 1)):
        x, y = arrow.center
        points = [(x + 5 * way, y), (x - 4 * way, y - 7), (x - 4 * way, y + 7)]
        pen.canvas.polygon(points, color=color, opacity=pen.opacity, layer=pen.layer, screen=True)


def _arrows(row: Box) -> tuple[Box, Box]:
    right = row.x + row.w
    less = row._replace(x=right - DIAL_WIDTH, w=ARROW_WIDTH)
    return less, less._replace(x=right - ARROW_WIDTH)
