"""Turns collisions into damage."""

import numpy as np

from components.combat import Bullet, Contact, Damage, Rammed
from components.shots import Keen, KeenTouches
from ecs import Array, Clock, Collisions, Ids, Indices, Tick, countdown, system


@system(clock=Clock.SIM)
def land_bullets(tick: Tick) -> None:
    """A bullet harms the first things in its path, and is spent when it can pierce no more."""
    world = tick.world
    if last := world.try_resource(KeenTouches):
        world.remove_resource(KeenTouches)
    for touches in tick.read(Collisions):
        rows = world.has_batch(touches.a, Bullet).nonzero()[0]
        if not len(rows):
            continue
        bullet = world.read(touches.a[rows], Bullet)
        # A bullet on its way through a target overlaps it for several steps, and hits it once.
        fresh = (touches.t[rows] > 0) | ~bullet.has_pierced
        if len(keen := world.has_batch(touches.a[rows], Keen).nonzero()[0]):
            now = world.add_resource(KeenTouches(touches.a[rows[keen]], touches.b[rows[keen]]))
            fresh[keen] = ~np.isin(_pairs(now), _pairs(last)) if last else True
        rows, damage, pierce = rows[fresh], bullet.damage[fresh], bullet.pierce[fresh]
        bullets = touches.a[rows]
        pierce_left = pierce - _earlier_touches(bullets)
        lands = pierce_left >= 0
        tick.send(Damage(touches.b[rows[lands]], damage[lands]))
        if len(through := bullets[pierce_left > 0]):
            world.accumulate(through, Bullet, pierce=-1)
            world.write(through, Bullet, has_pierced=True)
        world.despawn_batch(bullets[pierce_left == 0])


@system(clock=Clock.SIM)
def ram(tick: Tick) -> None:
    """Whatever has `Contact` harms the first thing it touches, then waits out its period."""
    world = tick.world
    for batch in tick.batches(Contact):
        countdown(batch[Contact].cooldown, batch.dt)
    for touches in tick.read(Collisions):
        rows = world.has_batch(touches.a, Contact).nonzero()[0]
        if not len(rows):
            continue
        attackers = touches.a[rows]
        contact = world.read(attackers, Contact)
        ready = (contact.cooldown <= 0) & (tick.dt_for(attackers) > 0)
        ready &= _earlier_touches(attackers) == 0
        if ready.any():
            attackers, targets = attackers[ready], touches.b[rows[ready]]
            world.write(attackers, Contact, cooldown=contact.period[ready])
            tick.send(Damage(targets, contact.damage[ready]))
            tick.send(Rammed(attackers, targets))


def _pairs(touches: KeenTouches) -> Array:
    """Pack pairs of ids into complex numbers, which hold them exactly and can be sorted."""
    return touches.bullet + 1j * touches.target


def _earlier_touches(ids: Ids) -> Indices:
    """For each row, how many rows just before it hold the same id."""
    rows = np.arange(len(ids))
    starts = np.ones(len(ids), np.bool_)
    starts[1:] = ids[1:] != ids[:-1]
    return rows - np.maximum.accumulate(rows * starts)
