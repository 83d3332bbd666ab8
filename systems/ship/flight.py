"""Thrust, turning and drag."""

from components.heat import Heat, Stall
from components.ship import Controls, Engine, Ship
from components.stats import Stats
from components.terrain import Tailwind
from ecs import Clock, Sprite, Velocity, math, system
from systems.geometry import turn_between


@system(clock=Clock.SIM, compiled=True)
def fly_ship(
    ship: Ship,
    controls: Controls,
    engine: Engine,
    velocity: Velocity,
    stall: Stall | None,
    stats: Stats | None,
    heat: Heat | None,
    tailwind: Tailwind | None,
    sprite: Sprite | None,
    dt: float,
) -> None:
    """Turn toward the input direction, and thrust by how closely the nose points that way."""
    ship.throttle = min(math.hypot(controls.x, controls.y), 1.0)
    if ship.throttle:
        turn = turn_between(ship.heading, math.atan2(controls.y, controls.x))
        ship.heading += math.copysign(min(abs(turn), engine.turn_rate * dt), turn)
        ship.throttle *= 0.0 if stall else max(math.cos(turn), 0.0)

    boost = (stats.speed if stats else 1.0) * (heat.boost if heat else 1.0)
    thrust = engine.thrust
    if tailwind:
        boost, thrust = boost * tailwind.speed, thrust * tailwind.thrust
    burn = thrust * boost * ship.throttle * dt
    kept = math.exp(-engine.drag * (1 - ship.throttle) * dt)
    sin, cos = math.sincos(ship.heading)
    x = velocity.x * kept + cos * burn
    y = velocity.y * kept + sin * burn
    speed, top_speed = math.hypot(x, y), engine.top_speed * boost
    limit = top_speed / speed if speed > top_speed else 1.0
    velocity.x, velocity.y = x * limit, y * limit
    if sprite:
        sprite.angle = ship.heading
