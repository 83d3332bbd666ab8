"""What one step works on. The kernel gets numpy records, and Python objects with those fields."""

from dataclasses import dataclass, fields
from typing import Any, NamedTuple

import numpy as np

NONE = -1
"""In place of the index of a row. An obstacle with no row is a cell of the grid."""


@dataclass(slots=True)
class BodyRow:
    """A `Body` with its position, its velocity and its delta time."""

    entity: int
    x: float
    y: float
    vx: float
    vy: float
    dt: float
    w: float
    h: float
    gravity: float
    max_fall: float
    floor: int
    wall: int
    ceiling: int
    on_wall: int
    slope: float
    air_time: float
    moved_x: float
    moved_y: float
    start_x: float
    start_y: float
    carried_x: float  # how much of its floor's motion it has made
    solid: int  # its own row among the solids
    pusher: int  # the solid that is pushing it just now
    on_floor: bool
    on_ceiling: bool
    drop_through: bool
    crushed: bool
    is_queued: bool


@dataclass(slots=True)
class SolidRow:
    """A `Solid`, which this step takes from its last position to `x` and `y`."""

    entity: int
    x: float
    y: float
    w: float
    h: float
    last_x: float
    last_y: float
    body: int  # its own row among the bodies
    one_way: bool


class Level(NamedTuple):
    """The cells of the grid, the solids with their tree, and the bodies."""

    cells: Any
    left: float
    top: float
    cell_w: float
    cell_h: float
    solids: Any
    tree: Any
    bodies: Any


def _record(row: type) -> np.dtype[Any]:
    types: dict[Any, Any] = {int: np.int64, float: np.float64, bool: np.bool_}
    return np.dtype([(field.name, types[field.type]) for field in fields(row)], align=True)


BODY, SOLID = _record(BodyRow), _record(SolidRow)
