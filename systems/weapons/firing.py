"""The ship's weapons, which aim and fire by themselves."""

import math

import numpy as np

from components.combat import Bullet, Homing
from components.enemies import Enemy
from components.stats import Stats
from components.weapons import Fired, Weapon, WeaponDef, WeaponLevel
from ecs import Clock, Grid, Position, Tick, Velocity, World, countdown, system
from systems.combat.bullets import launch_bullets
from systems.geometry import direction, toward, turn_between


@system(clock=Clock.SIM)
def fire_weapons(tick: Tick) -> None:
    """A weapon that is ready holds its fire until an enemy is within reach."""
    world = tick.world
    for ship, (stats, position) in world.each(Stats, Position):
        mounted = np.array(world.children(ship), np.int64)
        mounted = mounted[world.has_batch(mounted, Weapon)]
        cooldown = world.read(mounted, Weapon).cooldown.copy()
        dt = tick.dt_for(mounted) * stats.fire_rate
        countdown(cooldown, dt)
        world.write(mounted, Weapon, cooldown=cooldown)
        ready = mounted[(cooldown <= 0) & (dt > 0)].tolist()
        distance, angle = _nearest_enemy(world, position) if ready else (math.inf, 0.0)
        for entity in ready:
            weapon = world.get(entity, Weapon)
            if weapon.kind is None or distance > weapon.kind.reach:
                weapon.cooldown = 0.0
                continue
            level = weapon.kind.levels[min(weapon.level, len(weapon.kind.levels)) - 1]
            weapon.cooldown += level.period
            _fire(world, weapon.kind, level, stats, position, angle)
            tick.send(Fired(weapon.kind, position.x, position.y, angle))


@system(clock=Clock.SIM)
def steer_homing(tick: Tick) -> None:
    """Turn homing bullets toward the nearest enemy, at the speed they have."""
    grid = None
    for batch in tick.batches(Homing, Position, Velocity):
        homing, position, velocity = batch[Homing], batch[Position], batch[Velocity]
        countdown(homing.delay, batch.dt)
        if grid is None:
            enemies = tick.world.gather(Enemy, Position)[Position]
            grid = Grid(enemies.x, enemies.y)
        nearest, _ = grid.nearest(position.x, position.y, homing.reach)
        rows = ((nearest >= 0) & (homing.delay <= 0)).nonzero()[0]
        dx = enemies.x[nearest[rows]] - position.x[rows]
        dy = enemies.y[nearest[rows]] - position.y[rows]
        heading = np.arctan2(velocity.y[rows], velocity.x[rows])
        most = homing.turn_rate[rows] * batch.dt[rows]
        heading += np.clip(turn_between(heading, np.arctan2(dy, dx)), -most, most)
        _, _, speed = direction(velocity.x[rows], velocity.y[rows])
        velocity.x[rows], velocity.y[rows] = np.cos(heading) * speed, np.sin(heading) * speed


def _nearest_enemy(world: World, ship: Position) -> tuple[float, float]:
    """Its distance and its bearing."""
    enemies = world.gather(Enemy, Position)
    if not len(enemies):
        return math.inf, 0.0
    unit_x, unit_y, distance = toward(ship, enemies[Position])
    nearest = distance.argmin()
    return float(distance[nearest]), math.atan2(-unit_y[nearest], -unit_x[nearest])


def _fire(
    world: World, weapon: WeaponDef, level: WeaponLevel, stats: Stats, at: Position, aim: float
) -> None:
    fan = (np.arange(level.count) - (level.count - 1) / 2) * math.radians(level.spread)
    bullet = Bullet(damage=level.damage * stats.damage, pierce=level.pierce)
    launch_bullets(world, weapon.bullet, at.x, at.y, aim + fan, level.speed, bullet)
