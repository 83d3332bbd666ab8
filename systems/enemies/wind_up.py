"""The cycle of an attack: a rest, a wait for the ship, and a wind-up."""

from typing import Any

import numpy as np

from ecs import Array, Columns, Indices, Mask
from systems.timing import ROUNDING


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
