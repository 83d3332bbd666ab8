"""Finds who is in each trigger, and who passed through it in this step."""

import numpy as np

from ecs._util.arrays import Array, Floats, Ids, Mask, distinct
from ecs.app import Tick
from ecs.spatial.circles import DX, DY, RADIUS, X, Y
from ecs.spatial.shapes import HALF_HEIGHT, HALF_WIDTH, first_hits, near_pairs, relative_to
from ecs.stock.bodies.components import Body
from ecs.stock.collision import Collider
from ecs.stock.motion import Velocity
from ecs.stock.shapes import Shapes, check_shapes, selected, shapes_of
from ecs.stock.transform import LocalTransform
from ecs.stock.triggers.trigger import Trigger
from ecs.world import NO_ENTITY, World
from ecs.world.position import Position

Pairs = Array
"""Sorted, with each pair as `trigger + other * 1j`, which numpy can sort and search."""

NO_PAIRS = np.empty(0, np.complex128)

# Shapes must overlap by this much, so that rounding never decides about two that lie edge to edge.
# A sweep asks for twice as much, so that one who has left is not found there at the next start.
_SKIN = 1e-6


def paired(trigger: Ids, other: Ids) -> Pairs:
    return trigger + other * 1j


def unpaired(pairs: Pairs) -> tuple[Ids, Ids]:
    return pairs.real.astype(np.int64), pairs.imag.astype(np.int64)


def find_overlaps(tick: Tick) -> tuple[Pairs, Pairs]:
    """The pairs that overlap now, and those that did at any moment of this step."""
    world = tick.world
    triggers, others = shapes_of(world, "hits", Trigger), shapes_of(world, "layer", Body, Collider)
    if not (len(triggers.ids) and len(others.ids)):
        return NO_PAIRS, NO_PAIRS
    for shapes in (triggers, others):
        # Each is swept backwards, from where it is now.
        shapes.table[DX : DY + 1] -= _motion(tick, shapes.ids)
        check_shapes(shapes)
    inside, touched = [NO_PAIRS], [NO_PAIRS]
    for mask in distinct(triggers.labels).tolist():
        own = selected(triggers, (triggers.labels == mask).nonzero()[0])
        seen = selected(others, (others.labels & mask).nonzero()[0])
        trigger, other = near_pairs(seen.table, own.table)
        if len(trigger):
            now, ever = _narrow(world, selected(own, trigger), selected(seen, other))
            inside.append(now)
            touched.append(ever)
    return distinct(np.concatenate(inside)), distinct(np.concatenate(touched))


def _narrow(world: World, triggers: Shapes, others: Shapes) -> tuple[Pairs, Pairs]:
    relative = relative_to(triggers.table, others.table)
    pairs, counts = paired(triggers.ids, others.ids), ~_is_part_of(world, triggers.ids, others.ids)
    is_inside = counts & (_gap(relative) < -_SKIN)
    radius = relative[RADIUS] - 2 * _SKIN
    relative[RADIUS] = np.maximum(radius, 0)
    relative[HALF_WIDTH:] += np.minimum(radius, 0)
    passed = counts & (first_hits(relative)[0] <= 1)
    return pairs[is_inside], pairs[is_inside | passed]


def _gap(relative: Floats) -> Floats:
    """The signed distance from each point to its shape."""
    x, y = np.abs(relative[X : Y + 1]) - relative[HALF_WIDTH : HALF_HEIGHT + 1]
    out_x, out_y = np.maximum(x, 0), np.maximum(y, 0)
    to_box = np.sqrt(out_x * out_x + out_y * out_y) + np.minimum(np.maximum(x, y), 0)
    gap: Floats = to_box - relative[RADIUS]
    return gap


def _motion(tick: Tick, ids: Ids) -> Floats:
    """How far each has travelled in this step. Setting a `Position` is a jump, and not travel."""
    world, motion = tick.world, np.zeros((2, len(ids)))
    ids = _carriers(world, ids)
    is_body = world.has_batch(ids, Body)
    if len(rows := is_body.nonzero()[0]):
        body = world.read(ids[rows], Body)
        motion[:, rows] = body.moved_x, body.moved_y
    if len(rows := (world.has_batch(ids, Velocity) & ~is_body).nonzero()[0]):
        velocity, dt = world.read(ids[rows], Velocity), tick.dt_for(ids[rows])
        motion[:, rows] = velocity.x * dt, velocity.y * dt
    return motion


def _carriers(world: World, ids: Ids) -> Ids:
    """Each entity, or the ancestor that its `LocalTransform` makes it follow."""
    if not world.count(LocalTransform):
        return ids
    ids, rows = ids.copy(), world.has_batch(ids, LocalTransform).nonzero()[0]
    while len(rows):
        parents = _parents(world, ids[rows])
        rows, parents = rows[parents != NO_ENTITY], parents[parents != NO_ENTITY]
        ids[rows] = parents
        rows = rows[world.has_batch(parents, LocalTransform) | ~world.has_batch(parents, Position)]
    return ids


def _is_part_of(world: World, ids: Ids, wholes: Ids) -> Mask:
    """Whether each of `wholes` is that entity or one of its ancestors."""
    found: Mask = ids == wholes
    while world.core.hierarchy.parents and np.count_nonzero(ids := _parents(world, ids)):
        found |= ids == wholes
    return found


def _parents(world: World, ids: Ids) -> Ids:
    children, parents = world.core.hierarchy.links()
    if not len(children):
        return np.full_like(ids, NO_ENTITY)
    links = children[:-1].searchsorted(ids)
    return np.where(children[links] == ids, parents[links], NO_ENTITY)
