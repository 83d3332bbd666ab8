"""The racer: mark a lane through the ship, run it, turn round."""

import numpy as np

from components.enemies import Enemy, Racer
from ecs import Clock, Position, Sprite, Tick, Velocity, math, system
from systems.enemies.wind_up import wind_up
from systems.geometry import ship_position, toward


@system(clock=Clock.SIM)
def race(tick: Tick) -> None:
    for batch in tick.batches(Racer, Enemy, Position, Velocity):
        if (ship := ship_position(tick.world)) is None:
            return
        racer, enemy, velocity = batch[Racer], batch[Enemy], batch[Velocity]
        unit_x, unit_y, distance = toward(ship, batch[Position])
        standing_dt = batch.dt * (racer.left == 0)
        choosing = (racer.clock <= 0) & (standing_dt > 0)
        np.copyto(racer.aim, math.atan2(unit_y, unit_x), where=choosing)
        np.copyto(racer.lane, distance + racer.overshoot, where=choosing)
        rows = wind_up(racer, standing_dt, enemy.haste, distance)
        racer.left[rows] = racer.lane[rows]

        closing = choosing & (distance > racer.reach)
        speed = racer.speed * enemy.pace * ((racer.left > 0) | closing)
        racer.left[:] = np.maximum(racer.left - speed * batch.dt, 0)
        sin, cos = math.sincos(racer.aim)
        velocity.x[:], velocity.y[:] = cos * speed, sin * speed
        if batch.has(Sprite):
            batch[Sprite].angle[:] = racer.aim
