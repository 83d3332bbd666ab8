"""Where enemies are drawn in this frame, and which are near enough for extra drawing."""

import math

import numpy as np

from components.enemy_look import TelegraphLook
from ecs import Array, Batch, Indices, Mask, Position, Sprite, Tick


def drawn_positions(tick: Tick, batch: Batch) -> tuple[Array, Array]:
    at = batch[Position]
    if not batch.has(Sprite):
        return at.x, at.y
    sprite, behind = batch[Sprite], 1 - tick.time.alpha
    lag_x, lag_y = sprite.last_x - at.x, sprite.last_y - at.y
    settled = ~np.isnan(lag_x)
    return at.x + np.where(settled, lag_x, 0) * behind, at.y + np.where(settled, lag_y, 0) * behind


def visible_rows(
    tick: Tick, x: Array, y: Array, reach: Array | float, wanted: Mask | bool = True
) -> Indices:
    """The nearest `wanted` rows that could `reach` the screen."""
    camera = tick.camera
    distance = np.hypot(x - camera.x, y - camera.y)
    corner = math.hypot(*tick.canvas.size) / camera.zoom / 2
    rows = (wanted & (distance - reach < corner)).nonzero()[0]
    return rows[np.argsort(distance[rows])][: tick.world.resource(TelegraphLook).most]
