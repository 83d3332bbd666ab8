"""When enemies act: the cycle of an attack, and the steps on which rare work is done."""

from typing import Any

import numpy as np

from ecs import Array, Columns, Mask, Tick
from ecs.arrays import Indices
from systems.rounding import ROUNDING


def on_beat(tick: Tick, every: int) -> bool:
    """True on the first step, and on one in `every` after it."""
    return (tick.time.steps - 1) % every == 0


def wind_up(attack: Columns[Any], dt: Array, haste: Array, distance: Array) -> Indices:
    """Run each `clock` through its `rest` and `wind_up`, and return the rows that attack now.

    Haste shortens only the rest, so a warning is as long in the last sector as in the first.
    """
    clock = attack.clock
    starting = (clock == 0) & (distance <= attack.reach) & (haste > 0)
    winding: Mask = (starting | (clock > 0)) & (dt > 0)
    rested = clock + dt * haste
    rested[rested > -ROUNDING] = 0
    clock[:] = np.where(clock < 0, rested, clock + dt * winding)
    rows = (winding & (clock >= attack.wind_up - ROUNDING)).nonzero()[0]
    clock[rows] = -attack.rest[rows]
    return rows
