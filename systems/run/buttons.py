"""The row of buttons at the foot of the revive offer and of the results."""

from collections.abc import Sequence

from components.look import Palette
from components.run_look import RunLook, Showing
from ecs import Tick
from ecs.math import saturate
from ecs.ui import Box, Pen
from systems.menus.selection import choose

WIDTH, HEIGHT, GAP, FOOT = 210, 48, 16, 28


def opacity_of(tick: Tick, showing: Showing) -> float:
    return saturate(showing.age / tick.world.resource(RunLook).fade_time)


def press_button(tick: Tick, showing: Showing, panel: Box, count: int) -> int | None:
    """The button chosen in this frame. None is until the screen has faded in."""
    if opacity_of(tick, showing) < 1:
        return None
    showing.selected, chosen = choose(tick, _row(panel, count), showing.selected, "left", "right")
    return showing.selected if chosen else None


def draw_dialog(pen: Pen, palette: Palette, panel: Box, labels: Sequence[str], lit: int) -> None:
    pen.fill(panel, palette.panel, corner=16)
    pen.fill(panel, palette.edge, width=2, corner=16)
    for place, box in enumerate(_row(panel, len(labels))):
        is_lit = place == lit
        pen.fill(
            box, palette.accent if is_lit else palette.edge, width=0 if is_lit else 2, corner=10
        )
        pen.write(labels[place], *box.center, palette.panel if is_lit else palette.text, size=21)


def _row(panel: Box, count: int) -> list[Box]:
    left = panel.center[0] - (count * (WIDTH + GAP) - GAP) / 2
    top = panel.y + panel.h - FOOT - HEIGHT
    return [Box(left + place * (WIDTH + GAP), top, WIDTH, HEIGHT) for place in range(count)]
