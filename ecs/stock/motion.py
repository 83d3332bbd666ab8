"""`Velocity`, and the system that moves entities by it."""

import sys
from importlib import import_module
from typing import Any

import numpy as np

from ecs import math
from ecs._util.arrays import Array
from ecs._util.stored_names import stored_as
from ecs.app import Tick, system
from ecs.kernels.switch import use_kernels
from ecs.stock.bodies.components import Body
from ecs.stock.tables import timed_tables
from ecs.time import Clock
from ecs.world import Columns, Component
from ecs.world.columns import is_limited
from ecs.world.position import Position

_KERNELS = "ecs.stock.motion_kernels"
# Above this many rows, one pass in place of four is worth loading numba for.
_KERNEL_THRESHOLD = 5000


@stored_as("ecs.stock.motion.Velocity")
class Velocity(Component):
    """In world units for each second of the entity's own time."""

    x: float = 0.0
    y: float = 0.0

    def approach(self, x: float, y: float, by: float) -> None:
        """Change towards the velocity `x, y` by at most `by`, which is an acceleration times dt."""
        gap_x, gap_y = x - self.x, y - self.y
        gap = math.hypot(gap_x, gap_y)
        if not (by >= 0 and gap < math.inf):
            raise ValueError("approach takes finite velocities, and a `by` of at least 0")
        if gap <= by:
            self.x, self.y = x, y
        else:
            self.x += gap_x / gap * by
            self.y += gap_y / gap * by


@system(clock=Clock.SIM)
def move(tick: Tick) -> None:
    """Add velocity to position. It leaves each `Body` to `move_bodies`."""
    for table, dt in timed_tables(tick, (Position, Velocity), (Body,)):
        (x, y), (speed_x, speed_y) = table.arrays(Position), table.arrays(Velocity)
        if not _advance_in_kernel(x, y, speed_x, speed_y, dt):
            x += speed_x * dt
            y += speed_y * dt


def advance(point: Columns[Any], rate: Columns[Any], dt: Array | float) -> None:
    """`point.x += rate.x * dt`, and the same for `y`: with numba, in a fraction of the time."""
    x, y, rate_x, rate_y = point.x, point.y, rate.x, rate.y
    if type(dt) is not float:
        dt = _plain(dt, x)
    if not _advance_in_kernel(x, y, rate_x, rate_y, dt):
        point.x += rate_x * dt
        point.y += rate_y * dt
    elif is_limited(point):
        point.x, point.y = x, y  # which checks their range, as `+=` does


def _advance_in_kernel(x: Array, y: Array, rate_x: Array, rate_y: Array, dt: Array | float) -> bool:
    """False if it is left to numpy, which handles mixed precisions and has clearer errors."""
    if len(x) <= _KERNEL_THRESHOLD:
        kernels = sys.modules.get(_KERNELS)
    else:
        kernels = import_module(_KERNELS) if use_kernels() else None
    if not (kernels and hasattr(kernels, "advance_each")):  # a thread may still be compiling it
        return False
    kernel = kernels.advance_uniform if type(dt) is float else kernels.advance_each
    try:
        return bool(kernel(x, y, rate_x, rate_y, dt))
    except TypeError:
        return False


def _plain(dt: Array | float, x: Array) -> Array | float:
    """A float, if every row has the same. Most batches' dt is one number with a stride of 0."""
    if not isinstance(dt, np.ndarray):
        return float(dt)
    # A float takes the precision of the columns, so a finer dt has to stay an array.
    alike = dt.strides == (0,) and len(dt) == len(x) > 0 and dt.itemsize <= x.itemsize
    return float(dt.item(0)) if alike else dt
