"""Sends events for hits on the ship, so that their readers need not filter `Hurt`."""

import numpy as np

from components.combat import HullHit, Hurt, ShieldBroke, ShieldHit
from components.ship import Ship
from ecs import Clock, Tick, math, system


@system(clock=Clock.SIM)
def report_ship_hits(tick: Tick) -> None:
    for hurt in tick.read(Hurt):
        own = tick.world.has_batch(hurt.target, Ship)
        if not np.count_nonzero(own):
            continue
        if hurt.is_hit and (absorbed := math.fsum(hurt.shield[own])):
            tick.send(ShieldHit(float(absorbed)))
        if hurt.broke[own].any():
            tick.send(ShieldBroke())
        if hurt.is_hit and (lost := math.fsum(hurt.hull[own])):
            tick.send(HullHit(float(lost)))
