"""Enemies that fire at the ship."""

import numpy as np

from components.enemies import Enemy, Shooter
from ecs import Clock, Position, Sprite, Tick, countdown, math, system
from systems.enemies.shots import fire_bullets
from systems.geometry import ship_position, toward


@system(clock=Clock.SIM)
def shoot(tick: Tick) -> None:
    """A shooter faces the ship. Its cooldown runs only in reach, so its first shot is no ambush."""
    for batch in tick.batches(Shooter, Enemy, Position):
        if (ship := ship_position(tick.world)) is None:
            return
        shooter, enemy, at = batch[Shooter], batch[Enemy], batch[Position]
        unit_x, unit_y, distance = toward(ship, at)
        aim = math.atan2(unit_y, unit_x)
        if batch.has(Sprite):
            np.copyto(batch[Sprite].angle, aim, where=batch.dt > 0)
        dt = batch.dt * enemy.haste * (distance <= shooter.reach)
        if len(rows := countdown(shooter.cooldown, dt, shooter.period).nonzero()[0]):
            shots = shooter.bullet, at.x, at.y, aim, shooter.bullet_speed, enemy.might
            fire_bullets(tick.world, *(column[rows] for column in shots))
