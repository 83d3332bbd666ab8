"""The cycle of an attack: a rest, a wait for the ship, and a wind-up."""

from typing import Protocol

from systems.timing import ROUNDING


class Cycle(Protocol):
    reach: float
    wind_up: float
    rest: float
    clock: float


def wind_up(attack: Cycle, dt: float, haste: float, distance: float) -> bool:
    """Run the `clock` through the `rest` and the `wind_up`, and say whether to attack now.

    Haste shortens only the rest, so a warning is as long in the last sector as in the first.
    """
    clock = attack.clock
    if clock < 0:
        clock += dt * haste
        attack.clock = 0.0 if clock > -ROUNDING else clock
        return False
    if clock == 0 and (distance > attack.reach or haste == 0):
        return False
    is_due = clock + dt >= attack.wind_up - ROUNDING
    attack.clock = -attack.rest if is_due else clock + dt
    return is_due
