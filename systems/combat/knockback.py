"""Knockback."""

import numpy as np

from components.areas import Knockback, Shove
from ecs import Clock, Position, Tick, math, system

# Slower than this, in units a second, counts as still.
_STILL = 0.5


@system(clock=Clock.SIM)
def knock_back(tick: Tick) -> None:
    """It uses the scene's dt and not the entity's, so stunned entities are pushed too."""
    world = tick.world
    for shove in tick.read(Shove):
        rows = world.has_batch(shove.target, Knockback)
        world.accumulate(shove.target[rows], Knockback, x=shove.x[rows], y=shove.y[rows])
    for batch in world.batches(Knockback, Position):
        thrown = batch[Knockback]
        if np.count_nonzero(thrown.x) or np.count_nonzero(thrown.y):
            batch[Position].x += thrown.x * tick.dt
            batch[Position].y += thrown.y * tick.dt
            kept = math.exp(-thrown.drag * tick.dt) * (math.hypot(thrown.x, thrown.y) > _STILL)
            thrown.x *= kept
            thrown.y *= kept
