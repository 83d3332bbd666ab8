"""Swept collisions between circles."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ecs._util.arrays import Array, Floats, Ids, Indices
from ecs._util.stored_names import stored_as
from ecs.app import Tick, system
from ecs.spatial.circles import LARGEST, RADIUS, ROW_NAMES, checked
from ecs.spatial.grid import sweep_tables
from ecs.stock.motion import Velocity
from ecs.time import Clock
from ecs.world import Batch, Component, NonNegative
from ecs.world.position import Position

# Keeps a crowd that flies through a crowd from costing the product of their sizes. Each
# collider has this many touches, and those that have more share the rest.
_TOUCHES_EACH, _SHARED_TOUCHES = 64, 2**20
_SOURCES = ("Position.x", "Position.y", "Collider.radius", "Velocity.x * dt", "Velocity.y * dt")


@stored_as("ecs.stock.collision.Collider")
class Collider(Component):
    """A circle on the bits of `layer`, that reports touching any on the bits of `hits`.

    Example:
        ```python
        from ecs import Clock, Collider, CollisionPlugin, Collisions, Position, Scene, system
        from ecs.testing import Harness

        BULLETS, ROCKS = 1, 2

        @system(clock=Clock.SIM)
        def break_rocks(tick):
            for hits in tick.read(Collisions):
                tick.world.despawn_batch(hits.b)

        scene = Scene()
        scene.add_plugin(CollisionPlugin())
        scene.add_system(break_rocks)
        scene.world.spawn(Position(0, 0), Collider(2, layer=BULLETS, hits=ROCKS))
        rock = scene.world.spawn(Position(10, 0), Collider(12, layer=ROCKS))
        Harness(scene).frames(2)
        assert not scene.world.exists(rock)
        ```
    """

    radius: NonNegative = 1.0
    layer: int = 1
    hits: int = 0


@stored_as("ecs.stock.collision.Collisions")
@dataclass(frozen=True, slots=True)
class Collisions:
    """One step's touches: `a[i]` hit `b[i]`, a fraction `t[i]` of the way through the step.

    The touches of one `a` are together, earliest first. `t` is 0 for a pair that overlapped
    already.
    """

    a: Ids
    b: Ids
    t: Floats


@system(clock=Clock.SIM)
def detect_collisions(tick: Tick) -> None:
    """Sweep each collider along its velocity. Add it just before `move`, so nothing tunnels."""
    batches = list(tick.world.batches(Position, Collider))  # a stopped entity can be hit
    if not batches:
        return
    ids, layer, hits, dt, circles = _bodies(tick, batches)
    found = []
    for seekers, targets in _pairings(layer, hits, dt):
        tables = circles.take(targets, axis=1), circles.take(seekers, axis=1)
        seeker, target, t = _touches(*tables)
        if len(t):
            a, b = ids[seekers[seeker]], ids[targets[target]]
            distinct = a != b
            found.append((a[distinct], b[distinct], t[distinct]))
    if any(len(a) for a, _, _ in found):
        tick.send(Collisions(*map(np.concatenate, zip(*found, strict=True))))


def _touches(targets: Floats, seekers: Floats) -> tuple[Indices, Indices, Floats]:
    found = sweep_tables(targets, seekers, _TOUCHES_EACH)
    if len(found[0]) < _TOUCHES_EACH:
        return found
    is_crowded = np.bincount(found[0]) == _TOUCHES_EACH
    crowded = is_crowded.nonzero()[0]
    if not len(crowded) or (limit := _SHARED_TOUCHES // len(crowded)) <= _TOUCHES_EACH:
        return found
    row, target, t = sweep_tables(targets, seekers.take(crowded, axis=1), limit)
    kept = ~is_crowded[found[0]]
    more = crowded[row], target, t
    seeker, target, t = (np.append(a[kept], b) for a, b in zip(found, more, strict=True))
    order = seeker.argsort(kind="stable")
    return seeker[order], target[order], t[order]


def _bodies(tick: Tick, batches: list[Batch]) -> tuple[Ids, Array, Array, Floats, Floats]:
    """Every collider's id, layer, hits and dt, and their circles as the searches take them."""
    circles = np.empty((len(ROW_NAMES), sum(map(len, batches))))
    x, y, radius, dx, dy = circles
    labels, start = [], 0
    for batch in batches:
        position, collider, dt = batch[Position], batch[Collider], tick.dt_for(batch.entities)
        rows = slice(start, start := start + len(dt))
        x[rows], y[rows], radius[rows] = position.x, position.y, collider.radius
        if batch.has(Velocity):
            velocity = batch[Velocity]
            np.multiply(velocity.x, dt, dx[rows])
            np.multiply(velocity.y, dt, dy[rows])
        else:
            dx[rows] = dy[rows] = 0.0
        labels.append((batch.entities, collider.layer, collider.hits, dt))
    ids, layer, hits, dt = map(np.concatenate, zip(*labels, strict=True))
    try:
        return ids, layer, hits, dt, checked(circles)
    except ValueError:
        raise ValueError(_describe_bad_value(ids, circles)) from None


def _describe_bad_value(ids: Ids, circles: Floats) -> str:
    bad = ~(np.abs(circles) <= LARGEST)
    bad[RADIUS] |= circles[RADIUS] < 0
    row, column = np.argwhere(bad)[0]
    return f"entity {ids[column]} cannot collide: its {_SOURCES[row]} is {circles[row, column]}"


def _pairings(layer: Array, hits: Array, dt: Floats) -> Iterator[tuple[Indices, Indices]]:
    """For each `hits` mask in use, the rows that have it and the rows on its layers."""
    changes = (hits[1:] != hits[:-1]).nonzero()[0]
    all_running = np.count_nonzero(dt) == len(dt)
    for mask in sorted({hits.item(-1), *hits[changes].tolist()} - {0}):
        seekers, targets = (hits == mask).nonzero()[0], (layer & mask != 0).nonzero()[0]
        pairings = [(seekers, targets)]
        if not all_running:
            # Two stopped entities would collide on every step, and use up their touches as well.
            stopped = dt[seekers] == 0
            pairings = [(seekers[~stopped], targets), (seekers[stopped], targets[dt[targets] > 0])]
        yield from (pair for pair in pairings if len(pair[0]) and len(pair[1]))
