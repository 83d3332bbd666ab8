"""The sniper: take aim, hold it, fire one fast shot."""

from components.enemies import Enemy, Sighting, Sniper
from ecs import Clock, Position, Res, Sprite, Tick, Velocity, math, system
from systems.enemies.shots import fire_bullets
from systems.enemies.wind_up import wind_up
from systems.timing import ROUNDING


@system(clock=Clock.SIM)
def snipe(
    sniper: Sniper,
    enemy: Enemy,
    at: Position,
    velocity: Velocity,
    sprite: Sprite | None,
    ship: Res[Sighting] | None,
    dt: float,
    tick: Tick,
) -> None:
    if ship is None:
        return
    dx, dy = ship.x - at.x, ship.y - at.y
    is_aiming = sniper.clock > 0
    is_locked = is_aiming and sniper.clock >= sniper.wind_up - sniper.lock - ROUNDING
    if is_aiming:
        velocity.x = velocity.y = 0.0
    if not is_locked:
        sniper.aim = math.atan2(dy, dx)
    if sprite:
        sprite.angle = sniper.aim
    if wind_up(sniper, dt, enemy.haste, math.hypot(dx, dy)):
        speed = sniper.bullet_speed
        fire_bullets(tick.world, sniper.bullet, at.x, at.y, sniper.aim, speed, enemy.might)
