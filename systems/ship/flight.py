"""Thrust, turning and drag."""

from components.heat import Heat, Stall
from components.ship import Controls, Engine, Ship
from components.stats import Stats
from components.terrain import Tailwind
from ecs import Clock, Sprite, Tick, Velocity, math, system
from systems.geometry import turn_between


@system(clock=Clock.SIM)
def fly_ship(tick: Tick) -> None:
    """Turn toward the input direction, and thrust by how closely the nose points that way."""
    world = tick.world
    for entity, (ship, controls, engine, velocity) in world.each(Ship, Controls, Engine, Velocity):
        dt = tick.dt_for(entity)
        ship.throttle = min(math.hypot(controls.x, controls.y), 1.0)
        if ship.throttle:
            turn = turn_between(ship.heading, math.atan2(controls.y, controls.x))
            ship.heading += math.copysign(min(abs(turn), engine.turn_rate * dt), turn)
            ship.throttle *= 0.0 if world.has(entity, Stall) else max(math.cos(turn), 0.0)

        boost = stats.speed if (stats := world.try_get(entity, Stats)) else 1.0
        boost *= heat.boost if (heat := world.try_get(entity, Heat)) else 1.0
        thrust = engine.thrust
        if tailwind := world.try_get(entity, Tailwind):
            boost, thrust = boost * tailwind.speed, thrust * tailwind.thrust
        burn = thrust * boost * ship.throttle * dt
        kept = math.exp(-engine.drag * (1 - ship.throttle) * dt)
        sin, cos = math.sincos(ship.heading)
        x = velocity.x * kept + cos * burn
        y = velocity.y * kept + sin * burn
        speed, top_speed = math.hypot(x, y), engine.top_speed * boost
        limit = top_speed / speed if speed > top_speed else 1.0
        velocity.x, velocity.y = x * limit, y * limit
        if sprite := world.try_get(entity, Sprite):
            sprite.angle = ship.heading
