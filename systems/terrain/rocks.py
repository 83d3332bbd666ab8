"""Rocks stop bullets, and all else is kept out of them. Places are x + iy."""

from functools import partial

import numpy as np

from components.combat import Bullet
from components.experience import XpOrb
from components.pickups import Pickup
from components.rocks import HullShape, OutlineDef, Rock, RockChart, RockRules
from components.shots import Fuse
from components.terrain import IgnoresRocks, RockHit
from ecs import (
    Array,
    Clock,
    Collider,
    Floats,
    Grid,
    Ids,
    Lifetime,
    Position,
    Scene,
    Tick,
    Velocity,
    World,
    system,
)
from systems.terrain.convex import along, entry, normals_of, way_out, way_round


def watch_rocks(scene: Scene) -> None:
    """Have the chart drawn again whenever a rock comes or goes."""
    world = scene.world
    world.add_resource(RockChart())
    world.on_add(Rock, partial(_outdate, world))
    world.on_remove(Rock, partial(_outdate, world))


def _outdate(world: World, _: Ids) -> None:
    world.resource(RockChart).outdated = True


@system(clock=Clock.SIM)
def chart_rocks(tick: Tick) -> None:
    world = tick.world
    if not world.resource(RockChart).outdated:
        return
    rocks = world.gather(Rock, Position)
    rock, at, rows = rocks[Rock], rocks[Position], rocks[Rock].outline.nonzero()[0]
    if not len(rows):
        world.add_resource(RockChart())
        return
    kinds, kind = np.unique(rock.outline[rows], return_inverse=True)
    outlines = world.catalog(OutlineDef).items
    shapes = [outline.points for index in kinds if (outline := outlines[index])]
    # One with fewer faces than the rest repeats its last.
    faces, turn = np.arange(max(map(len, shapes))), np.exp(1j * rock.angle[rows, None])
    corner = np.array([shape.take(faces, mode="clip") for shape in shapes])[kind] * turn
    normal = np.array([normals_of(shape).take(faces, mode="clip") for shape in shapes])[kind] * turn
    centre, reach = (at.x + 1j * at.y)[rows], np.abs(corner).max(axis=1)
    world.add_resource(RockChart(centre, reach, corner, normal, along(corner, normal)))


@system(clock=Clock.SIM)
def stop_bullets(tick: Tick) -> None:
    """Runs before the motion, and cuts a bullet's last step short, so it hits nothing beyond."""
    world, chart = tick.world, tick.world.resource(RockChart)
    if not len(chart.centre):
        return
    tables = [
        (each.entities, each.dt, at.x, at.y, velocity.x, velocity.y)
        for each in tick.batches(Bullet, Collider, Position, Velocity, without=[IgnoresRocks])
        for at, velocity in [(each[Position], each[Velocity])]
    ]
    if not tables:
        return
    ids, dt, x, y, vx, vy = map(np.concatenate, zip(*tables, strict=True))
    row, rock, _ = _grid(chart).sweep(x, y, vx * dt, vy * dt, 0.0)
    if not len(row):
        return
    start, velocity, normal = (x + 1j * y)[row], (vx + 1j * vy)[row], chart.normal[rock]
    gap = along((start - chart.centre[rock])[:, None], normal) - chart.depth[rock]
    share = entry(gap, along((velocity * dt[row])[:, None], normal))[0]
    hits = ((share <= 1) & (dt[row] > 0)).nonzero()[0]
    if not len(hits):
        return
    hits = hits[share[hits].argsort(kind="stable")]
    hits = hits[np.unique(row[hits], return_index=True)[1]]
    ids, dt, velocity = ids[row[hits]], dt[row[hits]], velocity[hits] * share[hits]
    world.write(ids, Velocity, x=velocity.real, y=velocity.imag)
    world.add_batch(ids, Lifetime(0.0))
    if (fused := world.has_batch(ids, Fuse)).any():
        world.write(ids[fused], Fuse, left=np.minimum(world.read(ids[fused], Fuse).left, dt[fused]))
    end = start[hits] + velocity * dt
    tick.send(RockHit(end.real, end.imag))


@system(clock=Clock.SIM)
def keep_out_of_rocks(tick: Tick) -> None:
    """Runs after all that spawns or moves things. What was flying into a rock slides round it."""
    world, chart = tick.world, tick.world.resource(RockChart)
    if not len(chart.centre) or not (tables := _solids(world)):
        return
    ids, x, y, radius = map(np.concatenate, zip(*tables, strict=True))
    row, rock = _grid(chart).overlaps(x, y, radius)
    if not len(row):
        return
    offset = x[row] + 1j * y[row] - chart.centre[rock]
    normal, gap = way_out(chart, rock, offset)
    sunk = radius[row] - gap
    inside = (sunk > 0).nonzero()[0]
    if not len(inside):
        return
    ids, normal = ids[row[inside]], normal[inside]
    # A hair farther, so that rounding does not leave it to be pushed again.
    push = normal * (sunk[inside] + 1e-9)
    if (moving := world.has_batch(ids, Velocity)).any():
        push[moving] += _detour(tick, ids[moving], normal[moving], offset[inside][moving])
    world.accumulate(ids, Position, x=push.real, y=push.imag)


def _grid(chart: RockChart) -> Grid:
    return Grid(chart.centre.real, chart.centre.imag, chart.reach)


def _solids(world: World) -> list[tuple[Ids, Floats, Floats, Floats]]:
    """The ids, places and radii of bodies, pickups and orbs. An orb that is drawn in flies over."""
    clearance, tables = world.resource(RockRules).clearance, []
    for batch in world.batches(Collider, Position, without=[Bullet, HullShape, Rock, IgnoresRocks]):
        at = batch[Position]
        tables.append((batch.entities, at.x, at.y, batch[Collider].radius))
    for kind in Pickup, XpOrb:
        for batch in world.batches(kind, Position, without=[Collider, IgnoresRocks]):
            at, rows = batch[Position], ~batch[XpOrb].drawn_in if kind is XpOrb else slice(None)
            ids = batch.entities[rows]
            tables.append((ids, at.x[rows], at.y[rows], np.full(len(ids), clearance)))
    return tables


def _detour(tick: Tick, ids: Ids, normal: Array, offset: Array) -> Array:
    """What makes up the step of one that was blocked into a whole step along the face."""
    velocity = tick.world.read(ids, Velocity)
    step = (velocity.x + 1j * velocity.y) * tick.dt_for(ids)
    tangent = way_round(normal, offset, step)
    detour: Array = tangent * (np.abs(step) - along(step, tangent)) * (along(step, normal) < 0)
    return detour
