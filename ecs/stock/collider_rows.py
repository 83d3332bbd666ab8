"""Copies every collider into one set of arrays, in the form that the searches take."""

from types import ModuleType
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from ecs._util.arrays import Floats, Indices, Mask
from ecs.spatial.circles import DX, LARGEST, RADIUS, checked
from ecs.stock.motion import Velocity
from ecs.stock.tables import TimedTable
from ecs.world import World
from ecs.world.position import Position

_SOURCES = ("Position.x", "Position.y", "Collider.radius", "Velocity.x * dt", "Velocity.y * dt")
_SPARE_ROOM = 1024
_ALIKE = np.zeros(0)
_ALIKE.setflags(write=False)


class ColliderRows(NamedTuple):
    """Each collider has one place along the last axis of the first three."""

    circles: Floats
    labels: Indices  # ids, layers and hits
    stopped: Mask
    spare: Indices  # six longer rows, for a kernel to work in


_memory: WeakKeyDictionary[World, ColliderRows] = WeakKeyDictionary()


def empty_rows(world: World, count: int) -> ColliderRows:
    """In memory that the world keeps, since mapping megabytes takes longer than filling them."""
    memory = _memory.get(world)
    if memory is None or not count < len(memory.stopped) <= 4 * (count + _SPARE_ROOM):
        room = count + count // 4 + _SPARE_ROOM
        ints, spare = np.empty(3 * room, np.int64), np.empty((6, room), np.int64)
        memory = ColliderRows(np.empty(5 * room), ints, np.empty(room, np.bool_), spare)
        _memory[world] = memory
    floats, ints, flags, spare = memory
    circles, labels = floats[: 5 * count].reshape(5, count), ints[: 3 * count].reshape(3, count)
    return ColliderRows(circles, labels, flags[:count], spare)


def fill_in_kernel(
    kernels: ModuleType, rows: ColliderRows, tables: list[TimedTable], collider: type
) -> None:
    (circles, labels, stopped, _), start = rows, 0
    for table, dt in tables:
        columns, end = table.columns, start + table.count
        velocity = columns.get(Velocity) or [np.zeros(table.count)] * 2
        pace = (dt, _ALIKE) if isinstance(dt, float) else (0.0, dt)
        parts = *columns[Position], *velocity, *columns[collider], table.ids, *pace
        if not kernels.copy_rows(*parts, start, end, circles, labels, stopped):
            raise ValueError(_describe_bad_value(labels[0, :end], circles[:, :end]))
        start = end


def fill_in_numpy(rows: ColliderRows, tables: list[TimedTable], collider: type) -> None:
    (circles, labels, stopped, _), parts = rows, []
    for table, _ in tables:
        radii, *bits = table.arrays(collider)
        moves = Velocity in table.signature
        velocity = table.arrays(Velocity) if moves else [np.zeros(table.count)] * 2
        parts.append((*table.arrays(Position), radii, *velocity, table.entities(), *bits))
    # Each copy is one call, which is most of its cost in a small world.
    x, y, radius, dx, dy, ids, layer, hits = zip(*parts, strict=True)
    np.concatenate(x + y + radius + dx + dy, out=circles.reshape(-1))
    np.concatenate(ids + layer + hits, out=labels.reshape(-1))
    dt = _joined_dt(tables)
    circles[DX:] *= dt
    stopped[:] = dt == 0
    try:
        checked(circles)
    except ValueError:
        raise ValueError(_describe_bad_value(labels[0], circles)) from None


def _joined_dt(tables: list[TimedTable]) -> Floats | float:
    """Each row's dt, or one number if they all run at one pace."""
    paces = {dt if isinstance(dt, float) else None for _, dt in tables}
    if len(paces) == 1 and (pace := paces.pop()) is not None:
        return pace
    return np.concatenate([np.full(table.count, dt) for table, dt in tables])


def _describe_bad_value(ids: Indices, circles: Floats) -> str:
    bad = ~(np.abs(circles) <= LARGEST)
    bad[RADIUS] |= circles[RADIUS] < 0
    column, row = np.argwhere(bad.T)[0]
    return f"entity {ids[column]} cannot collide: its {_SOURCES[row]} is {circles[row, column]}"
