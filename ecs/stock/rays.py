"""Ray casts against the `SolidGrid`, solids, bodies and colliders."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ecs import math
from ecs._util.arrays import Floats, Ids, Indices, Mask
from ecs._util.checks import whole
from ecs._util.stored_names import stored_as
from ecs.spatial import SolidGrid
from ecs.spatial.circles import DX, DY, RADIUS, X, Y
from ecs.spatial.grid_rays import NO_CELL, cast_at_grid, cast_many_at_grid
from ecs.spatial.points import Point, Points, point, points
from ecs.spatial.shapes import (
    HALF_HEIGHT,
    HALF_WIDTH,
    ROWS,
    enter_shape,
    first_hits,
    near_pairs,
    relative_to,
)
from ecs.stock.bodies.components import Body, Solid
from ecs.stock.collision import Collider
from ecs.stock.shapes import check_shapes, selected, shapes_of
from ecs.world import NO_ENTITY, Entity, World
from ecs.world.id_arrays import as_ids
from ecs.world.position import Position

_FEW = 64  # up to this many shapes, a loop in Python takes less time than copying them into arrays


@stored_as("ecs.stock.rays.RayHit")
@dataclass(frozen=True, slots=True)
class RayHit:
    """Where a ray stopped, and how far it had come. It hit either an `entity` or a `cell`.

    The normal is a unit vector out of the surface, or 0 if the ray began inside a wall.
    """

    x: float
    y: float
    normal_x: float
    normal_y: float
    distance: float
    entity: Entity | None
    cell: tuple[int, int] | None


@stored_as("ecs.stock.rays.RayHits")
@dataclass(frozen=True, slots=True)
class RayHits:
    """A `RayHit` for each ray, as arrays. A ray that did not `hit` stopped at its end.

    `entity` is `NO_ENTITY` where it hit none, and `column` and `row` are -1 where it hit no cell.
    """

    hit: Mask
    x: Floats
    y: Floats
    normal_x: Floats
    normal_y: Floats
    distance: Floats
    entity: Ids
    column: Indices
    row: Indices


def raycast(
    world: World, start: Point, end: Point, *, hits: int = 0, ignore: int = NO_ENTITY
) -> RayHit | None:
    """The first thing on the line from `start` to `end`, or None if the way is clear.

    The `SolidGrid` and each `Solid` stop it. So do the bodies and colliders whose `layer` shares a
    bit with `hits`, unless it starts inside them. It passes through the entity `ignore`.

    Example:
        ```python
        from ecs import SolidGrid, World, raycast

        world = World()
        world.add_resource(SolidGrid.from_text(["..", "#."], cell_size=16))
        ground = raycast(world, (8, 10), (8, 30))
        assert (ground.y, ground.normal_y, ground.cell) == (16, -1, (0, 1))
        assert raycast(world, (24, 10), (24, 30)) is None  # a ledge
        ```
    """
    (x, y), (end_x, end_y) = point("start", start), point("end", end)
    dx, dy, grid = end_x - x, end_y - y, world.try_resource(SolidGrid)
    share, normal_x, normal_y, column, row = cast_at_grid(grid, x, y, dx, dy) if grid else NO_CELL
    hits, struck = whole("hits", hits), NO_ENTITY
    bounds = min(x, end_x), min(y, end_y), max(x, end_x), max(y, end_y)
    for kind in _targets(hits):
        for entity, label, at_x, at_y, *size in _near(world, kind, bounds):
            when, out_x, out_y = enter_shape(x - at_x, y - at_y, dx, dy, *size)
            is_first = (when, entity) < (share, struck)
            if is_first and entity != ignore and _stops(kind, label, hits, out_x, out_y):
                share, normal_x, normal_y, struck = when, out_x, out_y, entity
    if share == math.inf:
        return None
    distance, cell = math.sqrt(dx * dx + dy * dy) * share, None if struck else (column, row)
    return RayHit(
        x + dx * share, y + dy * share, normal_x, normal_y, distance, struck or None, cell
    )


def raycast_batch(
    world: World, start: Points, end: Points, *, hits: int = 0, ignore: ArrayLike = NO_ENTITY
) -> RayHits:
    """`raycast` for arrays of points. One `start`, `end` or `ignore` can stand for all.

    Example:
        ```python
        from ecs import Position, Solid, World, raycast_batch

        world = World()
        world.spawn(Position(50, 0), Solid(10, 10))
        sight = raycast_batch(world, ([0, 80], [0, 0]), Position(100, 0))
        assert sight.hit.tolist() == [True, False]
        ```
    """
    rays = _rays(start, end)
    count, hits = rays.shape[1], whole("hits", hits)
    if len(ignored := as_ids(np.atleast_1d(ignore))) not in (1, count):
        raise ValueError(f"ignore has {len(ignored)} entities for {count} rays")
    if grid := world.try_resource(SolidGrid):
        found = cast_many_at_grid(grid, rays[[X, Y, DX, DY]])
    else:
        found = np.array(NO_CELL)[:, None].repeat(count, axis=1)
    struck = np.full(count, NO_ENTITY, np.int64)
    for kind in _targets(hits):
        ray, entity, hit = _first_hits(world, kind, rays, hits, np.broadcast_to(ignored, count))
        best = found[0, ray]
        wins = (hit[0] < best) | ((hit[0] == best) & (entity < struck[ray]))
        ray = ray[wins]
        found[:3, ray], found[3:, ray], struck[ray] = hit[:, wins], -1, entity[wins]
    share, dx, dy = np.minimum(found[0], 1), rays[DX], rays[DY]
    return RayHits(
        hit=found[0] < math.inf,
        x=rays[X] + dx * share,
        y=rays[Y] + dy * share,
        normal_x=found[1],
        normal_y=found[2],
        distance=np.sqrt(dx * dx + dy * dy) * share,
        entity=struck,
        column=found[3].astype(np.int64),
        row=found[4].astype(np.int64),
    )


def _targets(hits: int) -> tuple[type, ...]:
    return (Solid, Body, Collider) if hits else (Solid,)


def _label(kind: type) -> str:
    return "one_way" if kind is Solid else "layer"


def _stops(kind: type, label: Any, hits: int, normal_x: Any, normal_y: Any) -> Any:
    """Whether a shape that a ray has reached stops it. It takes numbers or arrays."""
    if kind is Solid:
        return (label == 0) | (normal_y < 0)
    return (label & hits != 0) & ((normal_x != 0) | (normal_y != 0))


def _near(world: World, kind: type, bounds: tuple[float, ...]) -> Iterator[tuple[Any, ...]]:
    """The id, label, centre and sizes of each shape that may reach into these bounds."""
    left, top, right, bottom = bounds
    if (count := world.count(kind)) > _FEW:
        table, ids, labels = shapes_of(world, _label(kind), kind)
        across, down = table[HALF_WIDTH] + table[RADIUS], table[HALF_HEIGHT] + table[RADIUS]
        near = (left - table[X] <= across) & (table[X] - right <= across)
        near &= (top - table[Y] <= down) & (table[Y] - bottom <= down)
        rows = table[:, near][[X, Y, HALF_WIDTH, HALF_HEIGHT, RADIUS]].tolist()
        yield from zip(ids[near].tolist(), labels[near].tolist(), *rows, strict=True)
    elif count:
        shape: Any
        for entity, (shape, at) in world.each(kind, Position):
            size = (0.0, 0.0, shape.radius) if kind is Collider else (shape.w / 2, shape.h / 2, 0.0)
            x, across = at.x, size[0] + size[2]
            if left - x <= across and x - right <= across:
                yield entity, getattr(shape, _label(kind)), x, at.y, *size


def _rays(start: Points, end: Points) -> Floats:
    """As a table of shapes with no size."""
    (x, y), (end_x, end_y) = points("start", start), points("end", end)
    if len(x) != len(end_x) and 1 not in (len(x), len(end_x)):
        raise ValueError(f"start has {len(x)} points, and end has {len(end_x)}")
    rays = np.zeros((ROWS, len(dx := end_x - x)))
    rays[X], rays[Y], rays[DX], rays[DY] = x, y, dx, end_y - y
    return rays


def _first_hits(
    world: World, kind: type, rays: Floats, hits: int, ignored: Ids
) -> tuple[Indices, Ids, Floats]:
    """Each ray that one of this kind stops, the entity that does so first, and their `Hit`."""
    shapes = shapes_of(world, _label(kind), kind)
    if kind is not Solid:
        shapes = selected(shapes, np.flatnonzero(shapes.labels & hits))
    check_shapes(shapes)
    ray, shape = near_pairs(shapes.table, rays)
    table, ids, labels = selected(shapes, shape)
    hit = first_hits(relative_to(table, rays.take(ray, axis=1)))
    stopped = (hit[0] < math.inf) & (ids != ignored[ray]) & _stops(kind, labels, hits, *hit[1:])
    ray, ids, hit = ray[stopped], ids[stopped], hit[:, stopped]
    order = np.lexsort((ids, hit[0], ray))
    first = order[np.diff(ray[order], prepend=-1) > 0]
    return ray[first], ids[first], hit[:, first]
