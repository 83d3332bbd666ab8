"""Enemies that fire at the ship."""

import numpy as np

from components.enemies import Shooter
from ecs import Clock, Position, Prefab, Sprite, Tick, countdown, system
from systems.combat.bullets import launch_bullets
from systems.geometry import ship_position, toward


@system(clock=Clock.SIM)
def shoot(tick: Tick) -> None:
    """A shooter faces the ship. Its cooldown runs only in reach, so its first shot is no ambush."""
    if (ship := ship_position(tick.world)) is None:
        return
    prefabs = tick.world.catalog(Prefab).items
    for batch in tick.batches(Shooter, Position):
        shooter, position = batch[Shooter], batch[Position]
        unit_x, unit_y, distance = toward(ship, position)
        aim = np.arctan2(unit_y, unit_x)
        if batch.has(Sprite):
            np.copyto(batch[Sprite].angle, aim, where=batch.dt > 0)
        fires = countdown(shooter.cooldown, batch.dt * (distance <= shooter.reach), shooter.period)
        for index in dict.fromkeys(shooter.bullet[fires].tolist()):
            if bullet := prefabs[index]:
                rows = fires & (shooter.bullet == index)
                x, y, speed = position.x[rows], position.y[rows], shooter.bullet_speed[rows]
                launch_bullets(tick.world, bullet, x, y, aim[rows], speed)
