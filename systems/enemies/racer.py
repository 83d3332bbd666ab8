"""The racer: mark a lane through the ship, run it, turn round."""

from components.enemies import Enemy, Racer, Sighting
from ecs import Clock, Position, Res, Sprite, Velocity, math, system
from systems.enemies.wind_up import wind_up


@system(clock=Clock.SIM, compiled=True)
def race(
    racer: Racer,
    enemy: Enemy,
    at: Position,
    velocity: Velocity,
    sprite: Sprite | None,
    ship: Res[Sighting] | None,
    dt: float,
) -> None:
    if ship is None:
        return
    is_closing = False
    if racer.left == 0:
        dx, dy = ship.x - at.x, ship.y - at.y
        distance = math.hypot(dx, dy)
        if racer.clock <= 0:  # the lane is fixed once the wind-up starts
            racer.aim, racer.lane = math.atan2(dy, dx), distance + racer.overshoot
            is_closing = distance > racer.reach
        if wind_up(racer, dt, enemy.haste, distance):
            racer.left = racer.lane

    speed = racer.speed * enemy.pace if racer.left > 0 or is_closing else 0.0
    racer.left = max(racer.left - speed * dt, 0.0)
    sin, cos = math.sincos(racer.aim)
    velocity.x, velocity.y = cos * speed, sin * speed
    if sprite:
        sprite.angle = racer.aim
