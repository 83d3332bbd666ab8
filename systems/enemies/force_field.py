"""The field, whose aura comes on when the ship stays near."""

import numpy as np

from components.areas import Aura
from components.enemies import Enemy, ForceField
from ecs import Clock, Position, Tick, system
from systems.geometry import ship_position, toward
from systems.timing import ROUNDING


@system(clock=Clock.SIM)
def raise_fields(tick: Tick) -> None:
    for batch in tick.batches(ForceField, Aura, Enemy, Position):
        if (ship := ship_position(tick.world)) is None:
            return
        field, aura = batch[ForceField], batch[Aura]
        near = toward(ship, batch[Position])[2] <= field.reach
        warmth = field.warmth + np.where(near, batch.dt, -batch.dt)
        field.warmth[:] = np.clip(warmth, 0, field.warm_up)
        on = near & (field.warmth >= field.warm_up - ROUNDING) & (batch[Enemy].haste > 0)
        aura.radius[:] = field.radius * on
        # An aura that is off never comes due, and so costs no search.
        np.copyto(aura.cooldown, aura.period + batch.dt, where=~on)
