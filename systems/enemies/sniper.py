"""The sniper: take aim, hold it, fire one fast shot."""

import numpy as np

from components.enemies import Enemy, Sniper
from ecs import Clock, Position, Sprite, Tick, Velocity, math, system
from systems.enemies.shots import fire_bullets
from systems.enemies.wind_up import wind_up
from systems.geometry import ship_position, toward
from systems.timing import ROUNDING


@system(clock=Clock.SIM)
def snipe(tick: Tick) -> None:
    for batch in tick.batches(Sniper, Enemy, Position, Velocity):
        if (ship := ship_position(tick.world)) is None:
            return
        sniper, enemy, at = batch[Sniper], batch[Enemy], batch[Position]
        unit_x, unit_y, distance = toward(ship, at)
        aiming = sniper.clock > 0
        locked = aiming & (sniper.clock >= sniper.wind_up - sniper.lock - ROUNDING)
        np.copyto(sniper.aim, math.atan2(unit_y, unit_x), where=~locked & (batch.dt > 0))
        batch[Velocity].x[aiming] = batch[Velocity].y[aiming] = 0
        if batch.has(Sprite):
            batch[Sprite].angle[:] = sniper.aim
        if len(rows := wind_up(sniper, batch.dt, enemy.haste, distance)):
            shots = sniper.bullet, at.x, at.y, sniper.aim, sniper.bullet_speed, enemy.might
            fire_bullets(tick.world, *(column[rows] for column in shots))
