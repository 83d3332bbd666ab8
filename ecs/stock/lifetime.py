"""Entities that despawn by themselves."""

import numpy as np

from ecs._util.stored_names import stored_as
from ecs.app import Tick, system
from ecs.time import Clock
from ecs.time.totals import EPSILON
from ecs.world import Component


@stored_as("ecs.stock.lifetime.Lifetime")
class Lifetime(Component):
    """Seconds of the entity's own time that are left."""

    left: float = 1.0


@system(clock=Clock.SIM)
def expire(tick: Tick) -> None:
    """Despawn the entities whose lifetime has run out."""
    for batch in tick.batches(Lifetime):
        left = batch[Lifetime].left
        left -= batch.dt
        if len(over := (left <= EPSILON).nonzero()[0]):
            left[over] = np.minimum(left[over], 0.0)  # as `countdown` leaves it, for hooks to read
            tick.world.despawn_batch(batch.entities[over])
