"""Heat, which trades speed against a stall."""

from components.heat import STALL_HEAT, Cooled, Heat, Heating, Overheating, Stall, Stalled
from components.ship import Autopilot, Controls, Ship
from components.terrain import Tailwind
from ecs import Clock, Tick, math, system


@system(clock=Clock.SIM)
def build_heat(tick: Tick) -> None:
    world, heating = tick.world, tick.world.resource(Heating)
    for entity, (heat, ship) in world.each(Heat, Ship):
        was, stalled, throttle = heat.level, world.has(entity, Stall), ship.throttle
        rate = (
            -heating.vent if stalled else heating.build * throttle - heating.shed * (1 - throttle)
        )
        if tailwind := world.try_get(entity, Tailwind):
            rate -= tailwind.cooling
        level = min(max(was + rate * tick.dt_for(entity), 0.0), STALL_HEAT)
        heat.level, heat.boost = level, 1 + heating.speed_bonus * level / STALL_HEAT
        if was < heating.warning <= level:
            tick.send(Overheating())
        if stalled and level <= heating.cool:
            world.remove(entity, Stall)
            tick.send(Cooled())
        elif not stalled and level == STALL_HEAT:
            world.add(entity, Stall())
            tick.send(Stalled())


@system(clock=Clock.SIM)
def ease_off(tick: Tick) -> None:
    """The autopilot's throttle fades out toward a stall, so it never has one."""
    ease_from = tick.world.resource(Heating).ease_from
    for _, (_, controls, heat) in tick.world.each(Autopilot, Controls, Heat):
        most = (STALL_HEAT - heat.level) / (STALL_HEAT - ease_from)
        if most < 1 and (throttle := math.hypot(controls.x, controls.y)) > most:
            controls.x *= most / throttle
            controls.y *= most / throttle
