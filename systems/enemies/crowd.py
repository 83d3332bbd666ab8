"""Separation: keeping enemies from overlapping."""

import numpy as np

from components.enemies import Anchored, Crowding, Enemy, Thinking
from ecs import Array, Clock, Collider, Floats, Grid, Indices, Position, Tick, World, system
from ecs.kernels import KERNEL_MODULES, fast_kernels
from systems.geometry import direction
from systems.limits import FEATHER
from systems.timing import every_nth_step

KERNEL_MODULES.append("systems.enemies.crowd_kernels")


@system(clock=Clock.SIM)
def push_apart(tick: Tick) -> None:
    """It uses the scene's dt and not the enemy's, so stunned enemies are pushed too."""
    world, parts = tick.world, []
    # Joined by hand, since `edit` would write every column back.
    for batch in world.batches(Enemy, Position, Collider, without=[Anchored]):
        at, enemy = batch[Position], batch[Enemy]
        parts.append((at.x, at.y, batch[Collider].radius, enemy.room, enemy.far))
    if not parts:
        return
    all_x, all_y, radius, room, far = map(np.concatenate, zip(*parts, strict=True))
    crowding, every = world.resource(Crowding), world.resource(Thinking).every
    share = crowding.stiffness * tick.dt
    rows: Indices | slice
    shares: Array | float
    if every_nth_step(tick, every):
        rows, shares = slice(None), np.where(far, min(share * every, 1.0), min(share, 1.0))
    else:
        rows, shares = (~far).nonzero()[0], min(share, 1.0)

    x, y, radius = all_x[rows], all_y[rows], radius[rows]
    push = _from_neighbours(x, y, radius, room[rows], crowding.neighbours)
    if world.count(Anchored, Enemy):
        push += _from_anchors(world, x, y, radius)
    push *= shares
    all_x[rows], all_y[rows] = x + push[0], y + push[1]
    end = 0
    for own_x, own_y, *_ in parts:
        start, end = end, end + len(own_x)
        own_x[:], own_y[:] = all_x[start:end], all_y[start:end]


def _from_neighbours(x: Floats, y: Floats, radius: Floats, room: Floats, limit: int) -> Array:
    """The x and y that would part each from the rest. The smaller of a pair gives way more."""
    own, other = Grid(x, y, radius + room).neighbours(limit=limit)
    if fast_kernels():
        from systems.enemies.crowd_kernels import add_pushes

        add_pushes(own, other, x, y, radius, room, push := np.zeros((2, len(x))))
        return push
    unit_x, unit_y, distance = direction(x[own] - x[other], y[own] - y[other])
    # Two at the same position have no direction to separate along.
    unit_x += np.sign(own - other) * (distance == 0)
    gap = radius[own] + radius[other] + 2 * np.minimum(room[own], room[other])
    weight = radius * radius + FEATHER
    push = np.maximum(gap - distance, 0) * weight[other] / (weight[own] + weight[other])
    return _totals(own, unit_x * push, unit_y * push, len(x))


def _from_anchors(world: World, x: Floats, y: Floats, radius: Floats) -> Array:
    """Checked separately, since the neighbours are only a sample and could miss a boss."""
    anchors = world.gather(Anchored, Enemy, Position, Collider)
    at, size = anchors[Position], anchors[Collider].radius
    anchor, own = Grid(x, y, radius).overlaps(at.x, at.y, size)
    unit_x, unit_y, distance = direction(x[own] - at.x[anchor], y[own] - at.y[anchor])
    push = radius[own] + size[anchor] - distance
    return _totals(own, (unit_x + (distance == 0)) * push, unit_y * push, len(x))


def _totals(rows: Array, x: Floats, y: Floats, count: int) -> Array:
    return np.array([np.bincount(rows, x, count), np.bincount(rows, y, count)], np.float64)
