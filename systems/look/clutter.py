"""Measuring the crowd on screen, and thinning what would hide it."""

import numpy as np

from components.clutter import Clutter, ClutterLook
from components.enemies import Enemy
from components.shots import ShipShot
from ecs import Array, Clock, Indices, Mask, Position, Sprite, Tick, math, system

# World units beyond the screen's edge from which an effect could still show.
_MARGIN = 30


@system(clock=Clock.RAW)
def measure_clutter(tick: Tick) -> None:
    look, clutter = tick.world.resource(ClutterLook), tick.world.resource(Clutter)
    at = tick.gather(Enemy, Position)[Position]
    count = np.count_nonzero(on_screen(tick, at.x, at.y))
    goal = math.saturate((count - look.few) / (look.many - look.few))
    most = tick.dt / look.response
    clutter.level += min(max(float(goal) - clutter.level, -most), most)


@system(clock=Clock.RAW)
def dim_ship_shots(tick: Tick) -> None:
    opacity = tick.world.resource(Clutter).share(tick.world.resource(ClutterLook).shots)
    for batch in tick.batches(ShipShot, Sprite):
        batch[Sprite].opacity[:] = opacity


def on_screen(tick: Tick, x: Array, y: Array) -> Mask:
    camera = tick.camera
    across, down = (length / 2 / camera.zoom + _MARGIN for length in tick.canvas.size)
    seen: Mask = (abs(x - camera.x) < across) & (abs(y - camera.y) < down)
    return seen


def thinned(tick: Tick, x: Array, y: Array) -> Indices:
    """The rows that are worth a burst: in a crowd, one in each square of the screen."""
    gap = tick.world.resource(ClutterLook).burst_gap * tick.world.resource(Clutter).level
    if gap < 1:
        return np.arange(len(x))
    rows = on_screen(tick, x, y).nonzero()[0]
    _, first = np.unique(x[rows] // gap + 1j * (y[rows] // gap), return_index=True)
    return rows[first]
