"""Entities that despawn by themselves."""

from ecs._util.stored_names import stored_as
from ecs.app import Tick, system
from ecs.time import Clock, countdown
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
        countdown(left, batch.dt)
        if len(over := (left <= 0).nonzero()[0]):
            tick.world.despawn_batch(batch.entities[over])
