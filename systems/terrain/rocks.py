"""Rocks stop bullets, and all else is kept out of them. Places are x + iy."""

from functools import partial

import numpy as np

from components.combat import Bullet
from components.experience import XpOrb
from components.pickups import Pickup
from components.rocks import HullShape, Rock, RockIndex, RockRules
from components.shots import Fuse
from components.terrain import IgnoresRocks, Prop, RockHit
from ecs import Clock, Collider, Ids, Lifetime, Position, Scene, Tick, Velocity, World, math, system
from systems.terrain.convex import separation, tangent_around, time_of_impact
from systems.terrain.rock_index import build_rock_index, rocks_near
from systems.vectors import dot, length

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
    index = world.resource(RockIndex)
    if index.outdated or not len(index.centre):
        return
    ids, clearance = ids[world.has_batch(ids, Position)], world.resource(RockRules).clearance
    at = world.read(ids, Position)
    row, rock, offset = rocks_near(index, at.x, at.y, np.full(len(ids), clearance))
    if len(row):
        normal, gap = separation(index, rock, offset)
        push = normal * np.maximum(clearance - gap, 0) * ~world.has_batch(ids[row], IgnoresRocks)
        world.accumulate(ids[row], Position, x=push.real, y=push.imag)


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
    world, index = tick.world, tick.world.resource(RockIndex)
    if not len(index.centre):
        return
    tables = []
    for batch in tick.batches(Bullet, Collider, Position, Velocity, without=[IgnoresRocks]):
        at, flight = batch[Position], batch[Velocity]
        tables.append((batch.entities, batch.dt, at.x, at.y, flight.x, flight.y))
    if not tables:
        return
    ids, dt, x, y, vx, vy = map(np.concatenate, zip(*tables, strict=True))
    row, rock, offset = rocks_near(index, x, y, math.hypot(vx, vy) * dt)
    if not len(row):
        return
    velocity, normal = vx[row] + 1j * vy[row], index.normal[rock]
    gap = dot(offset[:, None], normal) - index.depth[rock]
    share = time_of_impact(gap, dot((velocity * dt[row])[:, None], normal))[0]
    hits = ((share <= 1) & (dt[row] > 0)).nonzero()[0]
    if not len(hits):
        return
    hits = hits[share[hits].argsort(kind="stable")]
    row, first = np.unique(row[hits], return_index=True)
    ids, dt, velocity = ids[row], dt[row], (velocity * share.clip(max=1))[hits[first]]
    world.write(ids, Velocity, x=velocity.real, y=velocity.imag)
    world.add_batch(ids, Lifetime(0.0))
    if (fused := world.has_batch(ids, Fuse)).any():
        world.write(ids[fused], Fuse, left=np.minimum(world.read(ids[fused], Fuse).left, dt[fused]))
    tick.send(RockHit(x[row] + velocity.real * dt, y[row] + velocity.imag * dt))


@system(clock=Clock.SIM)
def keep_out_of_rocks(tick: Tick) -> None:
    """Runs after all that spawns or moves bodies. One that is blocked takes its step sideways."""
    index = tick.world.resource(RockIndex)
    if not len(index.centre):
        return
    for bodies in tick.world.edit(Collider, Position, Velocity, without=_UNPUSHED):
        at, radius = bodies[Position], bodies[Collider].radius
        row, rock, offset = rocks_near(index, at.x, at.y, radius)
        if not len(row):
            continue
        normal, gap = separation(index, rock, offset)
        sunk = radius[row] - gap
        if not len(inside := (sunk > 0).nonzero()[0]):
            continue
        row, normal, sunk = row[inside], normal[inside], sunk[inside]
        velocity = bodies[Velocity].x[row] + 1j * bodies[Velocity].y[row]
        tangent, inward = tangent_around(normal, offset[inside], velocity), -dot(velocity, normal)
        # The penetration depth gives its time of flight, whatever its time scale.
        blocked = np.divide(sunk, inward, out=np.zeros(len(row)), where=inward > 0)
        detour = (length(velocity) - dot(velocity, tangent)) * np.minimum(blocked, tick.dt)
        push = normal * sunk + tangent * detour
        at.x[row] += push.real
        at.y[row] += push.imag
