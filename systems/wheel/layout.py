"""Where the parts of the wheel's screen are."""

from ecs import Tick
from ecs.ui import Box

WIDTH, HEIGHT = 1080, 640
RADIUS, PANEL_WIDTH, PADDING = 240, 470, 22
BUTTON_HEIGHT, BUTTON_GAP = 50, 14


def wheel_box(tick: Tick) -> Box:
    whole = Box(0, 0, *tick.canvas.size).place(WIDTH, HEIGHT)
    return Box(whole.x + 30, whole.y + 66, 2 * RADIUS, 2 * RADIUS)


def panel_box(tick: Tick) -> Box:
    whole = Box(0, 0, *tick.canvas.size).place(WIDTH, HEIGHT)
    return Box(whole.x + whole.w - PANEL_WIDTH, whole.y, PANEL_WIDTH, whole.h)


def buttons_box(tick: Tick) -> Box:
    return panel_box(tick).strip(HEIGHT - BUTTON_HEIGHT - 44, BUTTON_HEIGHT, PADDING)
