import numpy as np

from components import Damage, Ship
from ecs import Clock, Component, NonNegative, Position, Tick, math, system
from ecs.mods import Mod


class Leech(Component):
    rate: NonNegative  # shield drained each second
    reach: NonNegative


@system(clock=Clock.SIM)
def drain_shields(tick: Tick) -> None:
    for ship, (_, at) in tick.world.each(Ship, Position):
        for batch in tick.batches(Leech, Position):
            leech, position = batch[Leech], batch[Position]
            near = math.hypot(position.x - at.x, position.y - at.y) <= leech.reach
            drained = leech.rate * batch.dt * near
            tick.send(Damage(np.full(len(batch), ship), drained, drain=True))


def setup(mod: Mod) -> None:
    mod.component(Leech)
    mod.system(drain_shields, stage="behaviour")
