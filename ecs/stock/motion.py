"""`Velocity`, and the system that moves entities by it."""

import sys
from importlib import import_module
from typing import Any

import numpy as np

from ecs._util.arrays import Array
from ecs._util.stored_names import stored_as
from ecs.app import Tick, system
from ecs.kernels.switch import use_kernels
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


@system(clock=Clock.SIM)
def move(tick: Tick) -> None:
    """Add velocity to position."""
    for batch in tick.batches(Position, Velocity):
        advance(batch[Position], batch[Velocity], batch.dt)


def advance(point: Columns[Any], rate: Columns[Any], dt: Array | float) -> None:
    """`point.x += rate.x * dt`, and the same for `y`: with numba, in a fraction of the time."""
    x, y, rate_x, rate_y = point.x, point.y, rate.x, rate.y
    if type(dt) is not float:
        dt = _plain(dt, x)
    if len(x) <= _KERNEL_THRESHOLD:
        kernels = sys.modules.get(_KERNELS)
    else:
        kernels = import_module(_KERNELS) if use_kernels() else None
    if kernels and hasattr(kernels, "advance_each"):  # another thread may still be compiling it
        kernel = kernels.advance_uniform if type(dt) is float else kernels.advance_each
        try:
            if kernel(x, y, rate_x, rate_y, dt):
                if is_limited(point):
                    point.x, point.y = x, y  # which checks their range, as `+=` does
                return
        except TypeError:
            pass  # fall back to numpy, which handles mixed precisions and has clearer errors
    point.x += rate_x * dt
    point.y += rate_y * dt


def _plain(dt: Array | float, x: Array) -> Array | float:
    """A float, if every row has the same. Most batches' dt is one number with a stride of 0."""
    if not isinstance(dt, np.ndarray):
        return float(dt)
    # A float takes the precision of the columns, so a finer dt has to stay an array.
    alike = dt.strides == (0,) and len(dt) == len(x) > 0 and dt.itemsize <= x.itemsize
    return float(dt.item(0)) if alike else dt
