from components import Damage, Ship
from ecs import Clock, Component, NonNegative, Position, Tick, math, system
from ecs.mods import Mod


class Leech(Component):
    rate: NonNegative  # shield drained each second
    reach: NonNegative


@system(clock=Clock.SIM)
def drain_shields(leech: Leech, at: Position, tick: Tick, dt: float) -> None:
    for ship, (_, target) in tick.world.each(Ship, Position):
        if math.hypot(target.x - at.x, target.y - at.y) <= leech.reach:
            tick.send(Damage(ship, leech.rate * dt, drain=True))


def setup(mod: Mod) -> None:
    mod.component(Leech)
    mod.system(drain_shields, stage="behaviour")
