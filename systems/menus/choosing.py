"""Choosing among boxes by keys, pad or mouse, and the buttons that menus share."""

from collections.abc import Sequence

from components.look import Palette
from ecs import Tick
from systems.hud.pen import Box, Pen

BUTTON_WIDTH, BUTTON_HEIGHT, BUTTON_GAP = 280, 48, 12


def take(tick: Tick, action: str) -> bool:
    """Whether an action was pressed. Nothing else gets that press."""
    pressed = tick.input.pressed(action)
    tick.input.consume(action)
    return pressed


def choose(
    tick: Tick, boxes: Sequence[Box], selected: int, back: str, forward: str
) -> tuple[int, bool]:
    """Which box is selected after this frame's input, and whether it was chosen."""
    selected = (selected + take(tick, forward) - take(tick, back)) % len(boxes)
    clicked, confirmed = take(tick, "click"), take(tick, "confirm")
    # A mouse that lies still over a box must not fight the keys.
    if clicked or tick.input.pointer_moved:
        for place, box in enumerate(boxes):
            if box.holds(*tick.input.pointer):
                return place, clicked or confirmed
    return selected, confirmed


def centred(tick: Tick, width: float, height: float) -> Box:
    across, down = tick.canvas.size
    return Box((across - width) / 2, (down - height) / 2, width, height)


def button_boxes(panel: Box, count: int) -> list[Box]:
    """A column of buttons at the foot of a panel."""
    pitch, margin = BUTTON_HEIGHT + BUTTON_GAP, (panel.w - BUTTON_WIDTH) / 2
    top = panel.h - 2 * BUTTON_GAP - count * pitch
    return [panel.strip(top + row * pitch, BUTTON_HEIGHT, margin) for row in range(count)]


def draw_panel(pen: Pen, palette: Palette, panel: Box, labels: Sequence[str], chosen: int) -> None:
    pen.box(panel, palette.panel, corner=16)
    pen.box(panel, palette.edge, width=2, corner=16)
    for place, box in enumerate(button_boxes(panel, len(labels))):
        lit = place == chosen
        pen.box(box, palette.accent if lit else palette.edge, width=0 if lit else 2, corner=10)
        pen.text(labels[place], *box.center, 21, palette.panel if lit else palette.text)
