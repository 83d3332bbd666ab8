"""The sniper: take aim, hold it, fire one fast shot."""

from components.enemies import Enemy, Sighting, Sniper
from ecs import Clock, Ids, Position, Res, Sprite, Tick, Velocity, math, system
from systems.combat.causes import causes_of
from systems.enemies.shots import fire_bullets
from systems.enemies.wind_up import wind_up
from systems.timing import ROUNDING


def _fire(tick: Tick, snipers: Ids) -> None:
    world = tick.world
    sniper, at = world.read(snipers, Sniper), world.read(snipers, Position)
    might, causes = world.read(snipers, Enemy).might, causes_of(world, snipers)
    fire_bullets(world, sniper.bullet, at.x, at.y, sniper.aim, sniper.bullet_speed, might, causes)


@system(clock=Clock.SIM, compiled=True, then=_fire)
def snipe(
    sniper: Sniper,
    enemy: Enemy,
    at: Position,
    velocity: Velocity,
    sprite: Sprite | None,
    ship: Res[Sighting] | None,
    dt: float,
) -> bool:
    if ship is None:
        return False
    dx, dy = ship.x - at.x, ship.y - at.y
    is_aiming = sniper.clock > 0
    is_locked = is_aiming and sniper.clock >= sniper.wind_up - sniper.lock - ROUNDING
    if is_aiming:
        velocity.x = velocity.y = 0.0
    if not is_locked:
        sniper.aim = math.atan2(dy, dx)
    if sprite:
        sprite.angle = sniper.aim
    return wind_up(sniper, dt, enemy.haste, math.hypot(dx, dy))
