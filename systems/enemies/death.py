"""Despawning dead enemies."""

import numpy as np

from components.combat import Health
from components.enemies import Enemy, Killed
from components.run import Run
from ecs import Clock, Collider, Position, Tick, system


@system(clock=Clock.SIM)
def destroy_enemies(tick: Tick) -> None:
    """Despawn every enemy with no hull left, and say so in one event."""
    world, dead = tick.world, []
    for batch in world.batches(Enemy, Health, Position, Collider):
        if len(rows := (batch[Health].hull <= 0).nonzero()[0]):
            at, enemy = batch[Position], batch[Enemy]
            columns = batch.entities, at.x, at.y, batch[Collider].radius, enemy.xp, enemy.color
            dead.append([column[rows] for column in columns])
    if dead:
        joined = dead[0] if len(dead) == 1 else map(np.concatenate, zip(*dead, strict=True))
        killed = Killed(*joined)
        tick.send(killed)
        world.resource(Run).kills += len(killed.enemies)
        world.despawn_batch(killed.enemies)
