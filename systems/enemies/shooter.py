"""Enemies that fire at the ship."""

from components.enemies import Enemy, Shooter, Sighting
from ecs import Clock, Ids, Position, Res, Sprite, Tick, math, system
from systems.combat.causes import causes_of
from systems.enemies.shots import fire_bullets
from systems.timing import ROUNDING


def _fire(tick: Tick, shooters: Ids) -> None:
    world, ship = tick.world, tick.world.resource(Sighting)
    shooter, at = world.read(shooters, Shooter), world.read(shooters, Position)
    aim, might = math.atan2(ship.y - at.y, ship.x - at.x), world.read(shooters, Enemy).might
    causes = causes_of(world, shooters)
    fire_bullets(world, shooter.bullet, at.x, at.y, aim, shooter.bullet_speed, might, causes)


@system(clock=Clock.SIM, compiled=True, then=_fire)
def shoot(
    shooter: Shooter,
    enemy: Enemy,
    at: Position,
    sprite: Sprite | None,
    ship: Res[Sighting] | None,
    dt: float,
) -> bool:
    """A shooter faces the ship. Its cooldown runs only in reach, so its first shot is no ambush."""
    if ship is None:
        return False
    dx, dy = ship.x - at.x, ship.y - at.y
    if sprite:
        sprite.angle = math.atan2(dy, dx)
    if math.hypot(dx, dy) > shooter.reach or enemy.haste == 0:
        return False
    shooter.cooldown -= dt * enemy.haste
    if shooter.cooldown > ROUNDING:
        return False
    shooter.cooldown = max(shooter.cooldown + shooter.period, 0.0)
    return True
