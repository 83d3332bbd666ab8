"""Swept collisions between circles."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from types import ModuleType

import numpy as np

from ecs._util.arrays import Array, Floats, Ids, Indices, Mask
from ecs._util.stored_names import stored_as
from ecs.app import Tick, system
from ecs.kernels.switch import use_kernels
from ecs.spatial.grid import sweep_tables
from ecs.stock.collider_rows import ColliderRows, empty_rows, fill_in_kernel, fill_in_numpy
from ecs.stock.tables import timed_tables
from ecs.time import Clock
from ecs.world import Component, NonNegative
from ecs.world.position import Position

# Keeps a crowd that flies through a crowd from costing the product of their sizes. Each
# collider has this many touches, and those that have more share the rest.
_TOUCHES_EACH, _SHARED_TOUCHES = 64, 2**20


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
    tables = timed_tables(tick, (Position, Collider))  # a stopped entity can be hit
    if not tables:
        return
    rows = empty_rows(tick.world, sum([table.count for table, _ in tables]))  # portable: integers
    if use_kernels():
        fill_in_kernel(kernels := _kernels(), rows, tables, Collider)
        is_whole, a, b, t = kernels.collide(*rows, _TOUCHES_EACH)
    else:
        fill_in_numpy(rows, tables, Collider)
        is_whole = False
    if not is_whole:
        a, b, t = _by_pairing(rows)
    if len(t):
        tick.send(Collisions(a, b, t))


@cache
def _kernels() -> ModuleType:
    return import_module("ecs.stock.collision_kernels")


def _by_pairing(rows: ColliderRows) -> tuple[Ids, Ids, Floats]:
    circles, (ids, layer, hits), stopped, _ = rows
    found = []
    for seekers, targets in _pairings(layer, hits, stopped):
        seeker, target, t = _touches(circles.take(targets, axis=1), circles.take(seekers, axis=1))
        if len(t):
            a, b = ids[seekers[seeker]], ids[targets[target]]
            distinct = a != b
            found.append((a[distinct], b[distinct], t[distinct]))
    if len(found) < 2:
        return found[0] if found else (ids[:0], ids[:0], np.empty(0))
    a, b, t = map(np.concatenate, zip(*found, strict=True))
    return a, b, t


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
