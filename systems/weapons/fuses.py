"""Shots that go off: their fuses, and the blasts and shards that follow."""

import numpy as np

from components.areas import Strike
from components.combat import Bullet, Side
from components.shots import Detonated, Explodes, Fuse, Lobbed, ShipShot, Splits
from ecs import NO_ENTITY, Clock, Collisions, Ids, Position, Sprite, Tick, Velocity, math, system
from systems.combat.causes import caused_by, causes_of
from systems.timing import ROUNDING
from systems.weapons.shots import launch_shots, launched_with


@system(clock=Clock.SIM)
def cut_fuses(tick: Tick) -> None:
    """Set a lobbed shot's fuse so that it explodes where it was aimed."""
    world = tick.world
    for volley, shots in launched_with(tick, Lobbed, Fuse):
        velocity, flight = world.read(shots, Velocity), world.read(shots, Fuse).left.copy()
        speed = math.hypot(velocity.x, velocity.y)
        np.divide(volley.distance, speed, out=flight, where=volley.distance < speed * flight)
        world.write(shots, Fuse, left=flight)
        sprite = volley.bullet.try_get(Sprite) or Sprite()
        world.write(shots, Lobbed, flight=flight, size=volley.size * sprite.scale)


@system(clock=Clock.SIM)
def size_payloads(tick: Tick) -> None:
    world = tick.world
    for volley, shots in launched_with(tick, Fuse):
        if explodes := volley.bullet.try_get(Explodes):
            world.write(shots, Explodes, radius=explodes.radius * volley.size)
        if splits := volley.bullet.try_get(Splits):
            world.write(shots, Splits, size=splits.size * volley.size)


@system(clock=Clock.SIM)
def trip_fuses(tick: Tick) -> None:
    """A touch shortens a fuse, so that the shot goes off at that moment of its step."""
    world, collisions = tick.world, tick.read(Collisions)
    for touches in collisions if world.count(Fuse) else ():
        rows = world.has_batch(touches.a, Fuse).nonzero()[0]
        for shot, share in zip(touches.a[rows].tolist(), touches.t[rows].tolist(), strict=True):
            fuse = world.get(shot, Fuse)
            fuse.left = min(fuse.left, share * tick.dt_for(shot))


def _detonate(tick: Tick, shots: Ids) -> None:
    tick.send(Detonated(shots))


@system(clock=Clock.SIM, compiled=True, then=_detonate)
def burn_fuses(fuse: Fuse, at: Position, velocity: Velocity, dt: float) -> bool:
    """Runs after `move`, and takes a shot back to where in the step it went off."""
    overshoot = dt - fuse.left
    fuse.left = max(fuse.left - dt, 0.0)
    if overshoot < -ROUNDING:
        return False
    at.x -= velocity.x * overshoot
    at.y -= velocity.y * overshoot
    return True


@system(clock=Clock.SIM)
def explode_shots(tick: Tick) -> None:
    world = tick.world
    for detonated in tick.read(Detonated):
        shots = detonated.shots
        shots = shots[world.has_batch(shots, Explodes) & world.has_batch(shots, Bullet)]
        if not len(shots):
            continue
        at, blast = world.read(shots, Position), world.read(shots, Explodes)
        strike = Strike.columns(
            radius=blast.radius,
            damage=world.read(shots, Bullet).damage,
            harms=Side.ENEMY,
            shove=blast.shove,
            color=blast.color,
        )
        blame = caused_by(world, causes_of(world, shots))
        world.spawn_batch(len(shots), Position.columns(x=at.x, y=at.y), strike, ShipShot(), blame)


@system(clock=Clock.SIM)
def split_shots(tick: Tick) -> None:
    world = tick.world
    for detonated in tick.read(Detonated):
        shots = detonated.shots
        shots = shots[world.has_batch(shots, Splits) & world.has_batch(shots, Bullet)]
        for shot, cause in zip(shots.tolist(), causes_of(world, shots).tolist(), strict=True):
            splits, velocity = world.get(shot, Splits), world.get(shot, Velocity)
            if splits.into is None or splits.count <= 0:
                continue
            ring = np.linspace(0, math.tau, splits.count, endpoint=False)
            ring += math.atan2(velocity.y, velocity.x)
            shards = launch_shots(
                tick, splits.into, NO_ENTITY, world.get(shot, Position), ring,
                Bullet(world.get(shot, Bullet).damage, splits.pierce),
                speed=splits.speed, size=splits.size, distance=math.inf, cause=cause,
            )  # fmt: skip
            out = splits.radius * splits.size
            sin, cos = math.sincos(ring)
            world.accumulate(shards, Position, x=out * cos, y=out * sin)
            if splits.into.try_get(Splits):
                world.write(shards, Splits, count=0)


@system(clock=Clock.SIM)
def discard_detonated(tick: Tick) -> None:
    for detonated in tick.read(Detonated):
        tick.world.despawn_batch(detonated.shots)
