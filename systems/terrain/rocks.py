"""Rocks stop bullets, and all else is kept out of them."""

from functools import partial

import numpy as np

from components.combat import Bullet
from components.experience import XpOrb
from components.pickups import Pickup
from components.rocks import HullShape, Rock, RockIndex, RockRules
from components.shots import Fuse
from components.terrain import IgnoresRocks, Prop, RockHit
from ecs import Clock, Collider, Ids, Lifetime, Position, Scene, Tick, Velocity, World, system
from systems.terrain.backend import backend
from systems.terrain.rock_index import build_rock_index, rocks_in

# These lie still, so they are looked at only when they or the rocks are new.
_LYING = Prop, Pickup, XpOrb
_UNPUSHED = Bullet, HullShape, IgnoresRocks


def watch_rocks(scene: Scene) -> None:
    world = scene.world
    world.add_resource(RockIndex())
    world.on_add(Rock, partial(_mark_dirty, world))
    world.on_remove(Rock, partial(_mark_dirty, world))
    for kind in _LYING:
        world.on_add(kind, partial(_push_clear, world))


def _mark_dirty(world: World, _: Ids) -> None:
    world.resource(RockIndex).outdated = True


def _push_clear(world: World, ids: Ids) -> None:
    if world.resource(RockIndex).outdated or (rocks := rocks_in(world)) is None:
        return
    ids = ids[world.has_batch(ids, Position)]
    at, at_rest = world.read(ids, Position), np.zeros(len(ids))
    x, y, clearance = at.x.copy(), at.y.copy(), at_rest + world.resource(RockRules).clearance
    if backend().push_out(rocks, x, y, clearance, at_rest, at_rest, 0.0):
        heeds = ~world.has_batch(ids, IgnoresRocks)
        world.write(ids[heeds], Position, x=x[heeds], y=y[heeds])


@system(clock=Clock.SIM)
def chart_rocks(tick: Tick) -> None:
    world = tick.world
    if world.resource(RockIndex).outdated:
        world.add_resource(build_rock_index(world))
        for kind in _LYING:
            _push_clear(world, world.gather(kind).entities)


@system(clock=Clock.SIM)
def stop_bullets(tick: Tick) -> None:
    """Runs before the motion, and cuts a bullet's last step short, so it hits nothing beyond."""
    world = tick.world
    if (rocks := rocks_in(world)) is None:
        return
    impacts, stopped, places = backend().impacts, [], []
    for batch in tick.batches(Bullet, Collider, Position, Velocity, without=[IgnoresRocks]):
        at, velocity, dt = batch[Position], batch[Velocity], batch.dt
        x, y, vx, vy = at.x, at.y, velocity.x, velocity.y
        for row, share in impacts(rocks, x, y, vx, vy, dt):
            vx[row] *= share
            vy[row] *= share
            if batch.has(Fuse):
                batch[Fuse].left[row] = min(batch[Fuse].left[row], dt[row])
            stopped.append(batch.entities.item(row))
            places.append((x[row] + vx[row] * dt[row], y[row] + vy[row] * dt[row]))
    if stopped:
        world.add_batch(stopped, Lifetime(0.0))
        tick.send(RockHit(*map(np.array, zip(*places, strict=True))))


@system(clock=Clock.SIM)
def keep_out_of_rocks(tick: Tick) -> None:
    """Runs after all that spawns or moves bodies, and moves stopped ones too."""
    if (rocks := rocks_in(tick.world)) is None:
        return
    push_out = backend().push_out
    for bodies in tick.world.batches(Collider, Position, Velocity, without=_UNPUSHED):
        at, velocity = bodies[Position], bodies[Velocity]
        push_out(rocks, at.x, at.y, bodies[Collider].radius, velocity.x, velocity.y, tick.dt)
