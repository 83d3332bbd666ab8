"""Swept collisions between circles."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import NamedTuple

import numpy as np

from ecs._util.arrays import Array, Floats, Ids, Indices, Mask
from ecs._util.stored_names import stored_as
from ecs.app import Tick, system
from ecs.kernels.switch import use_kernels
from ecs.spatial.circles import DX, LARGEST, RADIUS, ROW_NAMES, checked
from ecs.spatial.grid import sweep_tables
from ecs.stock.motion import Velocity
from ecs.stock.tables import TimedTable, timed_tables
from ecs.time import Clock
from ecs.world import Component, NonNegative
from ecs.world.position import Position

# Keeps a crowd that flies through a crowd from costing the product of their sizes. Each
# collider has this many touches, and those that have more share the rest.
_TOUCHES_EACH, _SHARED_TOUCHES = 64, 2**20
_SPARE_ROOM = 1024  # touches, beyond one for each collider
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


class _Bodies(NamedTuple):
    """Every collider, a column each."""

    circles: Floats
    labels: Indices  # rows of ids, layers and hits
    stopped: Mask


@system(clock=Clock.SIM)
def detect_collisions(tick: Tick) -> None:
    """Sweep each collider along its velocity. Add it just before `move`, so nothing tunnels."""
    tables = timed_tables(tick, (Position, Collider))  # a stopped entity can be hit
    if not tables:
        return
    bodies = _bodies(tables)
    found = (_in_one_kernel(bodies) if use_kernels() else None) or _by_pairing(bodies)
    if len(found.t):
        tick.send(found)


def _in_one_kernel(bodies: _Bodies) -> Collisions | None:
    """None if the touches are so many that they have to be rationed, or need more room."""
    room = len(bodies.stopped) + _SPARE_ROOM
    a, b, t = np.empty(room, np.int64), np.empty(room, np.int64), np.empty(room)
    count = _kernels().collide(*bodies, _TOUCHES_EACH, a, b, t)
    return None if count < 0 else Collisions(a[:count].copy(), b[:count].copy(), t[:count].copy())


@cache
def _kernels() -> ModuleType:
    return import_module("ecs.stock.collision_kernels")


def _by_pairing(bodies: _Bodies) -> Collisions:
    circles, (ids, layer, hits), stopped = bodies
    found = []
    for seekers, targets in _pairings(layer, hits, stopped):
        seeker, target, t = _touches(circles.take(targets, axis=1), circles.take(seekers, axis=1))
        if len(t):
            a, b = ids[seekers[seeker]], ids[targets[target]]
            distinct = a != b
            found.append((a[distinct], b[distinct], t[distinct]))
    if not found:
        return Collisions(ids[:0], ids[:0], np.empty(0))
    return Collisions(*map(np.concatenate, zip(*found, strict=True)))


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


def _bodies(tables: list[TimedTable]) -> _Bodies:
    parts = []
    for table, _ in tables:
        radii, *bits = table.arrays(Collider)
        moves = Velocity in table.signature
        velocity = table.arrays(Velocity) if moves else [np.zeros(table.count)] * 2
        parts.append((*table.arrays(Position), radii, *velocity, table.entities(), *bits))
    # Each copy is one call, which is most of its cost in a small world.
    x, y, radius, dx, dy, ids, layer, hits = zip(*parts, strict=True)
    circles = np.concatenate(x + y + radius + dx + dy).reshape(len(ROW_NAMES), -1)
    labels = np.concatenate(ids + layer + hits).reshape(3, -1)
    dt = _joined_dt(tables)
    circles[DX:] *= dt
    stopped = dt == 0 if isinstance(dt, np.ndarray) else np.zeros(labels.shape[1], np.bool_)
    try:
        return _Bodies(checked(circles), labels, stopped)
    except ValueError:
        raise ValueError(_describe_bad_value(labels[0], circles)) from None


def _joined_dt(tables: list[TimedTable]) -> Floats | float:
    """Each row's dt, or one number if they all run at one pace."""
    paces = {dt if isinstance(dt, float) else 0.0 for _, dt in tables}
    if len(paces) == 1 and (dt := paces.pop()):
        return dt
    return np.concatenate([np.full(table.count, dt) for table, dt in tables])


def _describe_bad_value(ids: Ids, circles: Floats) -> str:
    bad = ~(np.abs(circles) <= LARGEST)
    bad[RADIUS] |= circles[RADIUS] < 0
    row, column = np.argwhere(bad)[0]
    return f"entity {ids[column]} cannot collide: its {_SOURCES[row]} is {circles[row, column]}"


def _pairings(layer: Array, hits: Array, stopped: Mask) -> Iterator[tuple[Indices, Indices]]:
    """For each `hits` mask in use, the rows that have it and the rows on its layers."""
    changes = (hits[1:] != hits[:-1]).nonzero()[0]
    any_stopped = np.count_nonzero(stopped)
    for mask in sorted({hits.item(-1), *hits[changes].tolist()} - {0}):
        seekers, targets = (hits == mask).nonzero()[0], (layer & mask != 0).nonzero()[0]
        pairings = [(seekers, targets)]
        if any_stopped:
            # Two stopped entities would collide on every step, and use up their touches as well.
            still, running = stopped[seekers], targets[~stopped[targets]]
            pairings = [(seekers[~still], targets), (seekers[still], running)]
        yield from (pair for pair in pairings if len(pair[0]) and len(pair[1]))
