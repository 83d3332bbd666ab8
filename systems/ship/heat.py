"""Heat, which trades speed against a stall."""

from components.heat import STALL_HEAT, Cooled, Heat, Heating, Overheating, Stall, Stalled
from components.ship import Autopilot, Controls, Ship
from components.terrain import Tailwind
from ecs import Clock, Entity, Res, Tick, math, system


@system(clock=Clock.SIM)
def build_heat(
    heat: Heat,
    ship: Ship,
    stall: Stall | None,
    tailwind: Tailwind | None,
    entity: Entity,
    heating: Res[Heating],
    dt: float,
    tick: Tick,
) -> None:
    was, throttle = heat.level, ship.throttle
    rate = -heating.vent if stall else heating.build * throttle - heating.shed * (1 - throttle)
    if tailwind:
        rate -= tailwind.cooling
    level = min(max(was + rate * dt, 0.0), STALL_HEAT)
    heat.level, heat.boost = level, 1 + heating.speed_bonus * level / STALL_HEAT
    if was < heating.warning <= level:
        tick.send(Overheating())
    if stall and level <= heating.cool:
        tick.world.remove(entity, Stall)
        tick.send(Cooled())
    elif not stall and level == STALL_HEAT:
        tick.world.add(entity, Stall())
        tick.send(Stalled())


@system(clock=Clock.SIM)
def ease_off(_: Autopilot, controls: Controls, heat: Heat, heating: Res[Heating]) -> None:
    """The autopilot's throttle fades out toward a stall, so it never has one."""
    most = (STALL_HEAT - heat.level) / (STALL_HEAT - heating.ease_from)
    if most < 1 and (throttle := math.hypot(controls.x, controls.y)) > most:
        controls.x *= most / throttle
        controls.y *= most / throttle
