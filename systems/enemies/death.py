"""Despawning dead enemies."""

import numpy as np

from components.combat import Health
from components.enemies import Enemy, Killed
from components.run import Run
from ecs import Clock, Collider, Position, Tick, system


@system(clock=Clock.SIM)
def destroy_enemies(tick: Tick) -> None:
    """Despawn every enemy with no hull left, and say so in one event."""
    world = tick.world
    batches = tick.batches(Enemy, Health, Position, Collider)
    dead = [batch.entities[batch[Health].hull <= 0] for batch in batches]
    if not any(map(len, dead)):
        return
    ids = np.concatenate(dead)
    at, enemy = world.read(ids, Position), world.read(ids, Enemy)
    tick.send(Killed(ids, at.x, at.y, world.read(ids, Collider).radius, enemy.xp, enemy.color))
    world.resource(Run).kills += len(ids)
    world.despawn_batch(ids)
