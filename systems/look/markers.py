"""Badges at the edge of the screen that point the way to what is beyond it."""

import math

from components.look import Palette
from ecs import Image, Tick
from ecs.ui import Box
from systems.hud.theme import pen_of
from systems.look import layers

# A marker keeps this far from the screen's sides, and from its top and bottom, clear of the HUD.
INSET, RADIUS = (44, 140), 19
# Each corner is an angle and a distance from the marker's middle.
ARROW = (0, 32), (0.42, 22), (-0.42, 22)


def draw_marker(tick: Tick, image: Image | None, x: float, y: float, color: int) -> None:
    """Point to this place in the world, unless it is in view."""
    canvas, camera = tick.canvas, tick.camera
    middle_x, middle_y = canvas.size[0] / 2, canvas.size[1] / 2
    dx, dy = (x - camera.x) * camera.zoom, (y - camera.y) * camera.zoom
    if abs(dx) <= middle_x and abs(dy) <= middle_y:
        return
    beyond = max(abs(dx) / (middle_x - INSET[0]), abs(dy) / (middle_y - INSET[1]))
    x, y, aim = middle_x + dx / beyond, middle_y + dy / beyond, math.atan2(dy, dx)
    arrow = [
        (x + math.cos(aim + turn) * far, y + math.sin(aim + turn) * far) for turn, far in ARROW
    ]
    canvas.polygon(arrow, color=color, layer=layers.HUD, screen=True)
    pen, badge = pen_of(tick, layers.HUD), Box(x, y, 0, 0).grown(RADIUS)
    pen.fill(badge, tick.world.resource(Palette).panel, opacity=0.8, corner=RADIUS)
    pen.fill(badge, color, width=1.5, corner=RADIUS)
    pen.image(badge.grown(-1), image)
