"""Separation: keeping enemies from overlapping."""

import numpy as np

from components.enemies import Anchored, Crowding, Enemy, Thinking
from ecs import Array, Clock, Collider, Floats, Grid, Position, Tick, World, system
from systems.geometry import direction
from systems.timing import every_nth_step

# Gives two bodies of no size a weight each, so that they share a push evenly.
_FEATHER = 1e-9


@system(clock=Clock.SIM)
def push_apart(tick: Tick) -> None:
    """It uses the scene's dt and not the enemy's, so stunned enemies are pushed too."""
    world = tick.world
    places, parts = [], []
    for batch in world.batches(Enemy, Position, Collider, without=[Anchored]):
        at, enemy = batch[Position], batch[Enemy]
        places.append((at.x, at.y))
        parts.append((at.x, at.y, batch[Collider].radius, enemy.room, enemy.far))
    if not parts:
        return
    crowding, every = world.resource(Crowding), world.resource(Thinking).every
    all_x, all_y, radius, room, far = map(np.concatenate, zip(*parts, strict=True))
    rows = slice(None) if every_nth_step(tick, every) else (~far).nonzero()[0]
    x, y, radius = all_x[rows], all_y[rows], radius[rows]
    push = _from_neighbours(x, y, radius, room[rows], crowding.neighbours)
    push += _from_anchors(world, x, y, radius)
    if not np.count_nonzero(push):
        return
    push *= np.minimum(crowding.stiffness * tick.dt * np.where(far[rows], every, 1), 1.0)
    all_x[rows] += push[0]
    all_y[rows] += push[1]
    start = 0
    for own_x, own_y in places:
        end = start + len(own_x)
        own_x[:], own_y[:] = all_x[start:end], all_y[start:end]
        start = end


def _from_neighbours(x: Floats, y: Floats, radius: Floats, room: Floats, limit: int) -> Array:
    """The x and y that would part each from the rest. The smaller of a pair gives way more."""
    own, other = Grid(x, y, radius + room).neighbours(limit=limit)
    unit_x, unit_y, distance = direction(x[own] - x[other], y[own] - y[other])
    # Two at the same position have no direction to separate along.
    unit_x += np.sign(own - other) * (distance == 0)
    gap = radius[own] + radius[other] + 2 * np.minimum(room[own], room[other])
    weight = radius * radius + _FEATHER
    push = np.maximum(gap - distance, 0) * weight[other] / (weight[own] + weight[other])
    return _totals(own, unit_x * push, unit_y * push, len(x))


def _from_anchors(world: World, x: Floats, y: Floats, radius: Floats) -> Array | float:
    """Checked separately, since the neighbours are only a sample and could miss a boss."""
    if not world.count(Anchored, Enemy):
        return 0.0
    anchors = world.gather(Anchored, Enemy, Position, Collider)
    at, size = anchors[Position], anchors[Collider].radius
    anchor, own = Grid(x, y, radius).overlaps(at.x, at.y, size)
    unit_x, unit_y, distance = direction(x[own] - at.x[anchor], y[own] - at.y[anchor])
    push = radius[own] + size[anchor] - distance
    return _totals(own, (unit_x + (distance == 0)) * push, unit_y * push, len(x))


def _totals(rows: Array, x: Floats, y: Floats, count: int) -> Array:
    return np.array([np.bincount(rows, x, count), np.bincount(rows, y, count)], np.float64)
