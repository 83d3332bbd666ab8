"""Turns collisions into damage."""

import numpy as np

from components.combat import Bullet, Contact, Damage, Rammed
from components.shots import Keen, KeenTouches
from ecs import Array, Clock, Collisions, Floats, Ids, Indices, Tick, World, countdown, system
from systems.combat.causes import causes_of


@system(clock=Clock.SIM)
def land_bullets(tick: Tick) -> None:
    """A bullet harms the first things in its path, and is spent when it can pierce no more."""
    world = tick.world
    if last := world.try_resource(KeenTouches):
        world.remove_resource(KeenTouches)
    for touches in tick.read(Collisions):
        bullets, targets, t = _touches_by(world, touches, Bullet)
        if not len(bullets):
            continue
        bullet = world.read(bullets, Bullet)
        damage, pierce = bullet.damage, bullet.pierce
        keen = world.has_batch(bullets, Keen).nonzero()[0]
        if len(keen) or np.count_nonzero(bullet.has_pierced):
            # A bullet on its way through a target overlaps it for several steps, and hits it once.
            fresh = (t > 0) | ~bullet.has_pierced
            if len(keen):
                now = world.add_resource(KeenTouches(bullets[keen], targets[keen]))
                fresh[keen] = ~np.isin(_pairs(now), _pairs(last)) if last else True
            bullets, targets = bullets[fresh], targets[fresh]
            damage, pierce = damage[fresh], pierce[fresh]
        pierce_left, causes = pierce - _earlier_touches(bullets), causes_of(world, bullets)
        if np.count_nonzero(pierce_left):
            if len(through := bullets[pierce_left > 0]):
                world.accumulate(through, Bullet, pierce=-1)
                world.write(through, Bullet, has_pierced=True)
            lands = pierce_left >= 0
            bullets = bullets[pierce_left == 0]
            targets, damage, causes = targets[lands], damage[lands], causes[lands]
        tick.send(Damage(targets, damage, cause=causes))
        world.despawn_batch(bullets)


@system(clock=Clock.SIM)
def ram(tick: Tick) -> None:
    """Whatever has `Contact` harms the first thing it touches, then waits out its period."""
    world, batches = tick.world, list(tick.batches(Contact))
    for batch in batches:
        cooldown = batch[Contact].cooldown
        if cooldown[cooldown.argmax()] > 0:
            countdown(cooldown, batch.dt)
    for touches in tick.read(Collisions):
        attackers, targets, _ = _touches_by(world, touches, Contact)
        if not (len(attackers) and batches):
            continue
        contact = world.read(attackers, Contact)
        if not np.count_nonzero(ready := contact.cooldown <= 0):
            continue
        # Only those that have this turn attack, and not all that something ran into.
        ready &= np.isin(attackers, np.concatenate([batch.entities for batch in batches]))
        ready &= _earlier_touches(attackers) == 0
        if np.count_nonzero(ready):
            attackers, targets = attackers[ready], targets[ready]
            world.write(attackers, Contact, cooldown=contact.period[ready])
            tick.send(Damage(targets, contact.damage[ready], cause=causes_of(world, attackers)))
            tick.send(Rammed(attackers, targets))


def _touches_by(world: World, touches: Collisions, kind: type) -> tuple[Ids, Ids, Floats]:
    """The `a`, `b` and `t` of those whose `a` has this component."""
    rows = world.has_batch(touches.a, kind).nonzero()[0]
    if len(rows) == len(touches.a):
        return touches.a, touches.b, touches.t
    return touches.a[rows], touches.b[rows], touches.t[rows]


def _pairs(touches: KeenTouches) -> Array:
    """Pack pairs of ids into complex numbers, which hold them exactly and can be sorted."""
    return touches.bullet + 1j * touches.target


def _earlier_touches(ids: Ids) -> Indices | int:
    """For each row, how many rows just before it hold the same id. Just 0, if none repeats."""
    if not np.count_nonzero(repeats := ids[1:] == ids[:-1]):
        return 0
    rows = np.arange(len(ids))
    firsts = rows.copy()
    firsts[1:][repeats] = 0
    return rows - np.maximum.accumulate(firsts)
