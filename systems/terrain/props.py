"""Crates and debris."""

import numpy as np

from components.combat import Damage, Health
from components.sectors import Difficulty
from components.ship import Ship
from components.terrain import Prop, PropsBroken
from ecs import Clock, Collider, Position, Prefab, Tick, system
from systems.experience.orbs import spawn_orbs


@system(clock=Clock.SIM)
def ram_props(tick: Tick) -> None:
    for _, (_, ship, body) in tick.world.each(Ship, Position, Collider):
        for batch in tick.world.batches(Prop, Position, Collider):
            x, y = batch[Position].x - ship.x, batch[Position].y - ship.y
            reach = batch[Collider].radius + body.radius
            if len(rows := (x * x + y * y <= reach * reach).nonzero()[0]):
                tick.send(Damage(batch.entities[rows], batch[Prop].ram[rows]))


@system(clock=Clock.SIM)
def break_props(tick: Tick) -> None:
    """A prop is no kill, so it feeds neither a streak nor the run's progress."""
    world = tick.world
    broken = [
        each.entities[hull <= 0]
        for each in world.batches(Prop, Health, Position)
        if (hull := each[Health].hull)[hull.argmin()] <= 0
    ]
    if not broken:
        return
    ids = np.concatenate(broken)
    prop, at = world.read(ids, Prop), world.read(ids, Position)
    tick.send(PropsBroken(at.x, at.y, prop.color))
    xp = prop.xp * world.resource(Difficulty).xp
    spawn_orbs(world, at.x[xp > 0], at.y[xp > 0], xp[xp > 0])
    for index, x, y in zip(prop.drop.tolist(), at.x.tolist(), at.y.tolist(), strict=True):
        if drop := world.catalog(Prefab).items[index]:
            drop.spawn(world, Position(x, y))
    world.despawn_batch(ids)
