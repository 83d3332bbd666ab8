"""Where the parts of the wheel's screen are."""

from ecs import Tick
from ecs.ui import Box
from systems.menus.selection import centred

WIDTH, HEIGHT = 1080, 640
RADIUS, PANEL_WIDTH, PADDING = 240, 470, 22
BUTTON_HEIGHT, BUTTON_GAP = 50, 14
SPIN, LEAVE = 0, 1


def wheel_box(tick: Tick) -> Box:
    whole = centred(tick, WIDTH, HEIGHT)
    return Box(whole.x + 30, whole.y + 66, 2 * RADIUS, 2 * RADIUS)


def panel_box(tick: Tick) -> Box:
    whole = centred(tick, WIDTH, HEIGHT)
    return Box(whole.x + whole.w - PANEL_WIDTH, whole.y, PANEL_WIDTH, whole.h)


def button_boxes(tick: Tick) -> list[Box]:
    """Spin, then leave."""
    row = panel_box(tick).strip(HEIGHT - BUTTON_HEIGHT - 44, BUTTON_HEIGHT, PADDING)
    width = (row.w - BUTTON_GAP) / 2
    return [
        row._replace(x=row.x + place * (width + BUTTON_GAP), w=width) for place in (SPIN, LEAVE)
    ]
