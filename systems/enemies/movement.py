"""Chasing the ship. Distant enemies steer less often."""

import numpy as np

from components.enemies import Chase, Enemy, FacesForward, Thinking
from ecs import Clock, Position, Sprite, Tick, Velocity, math, system
from systems.geometry import direction, ship_position
from systems.timing import every_nth_step


@system(clock=Clock.SIM)
def notice_ship(tick: Tick) -> None:
    thinking = tick.world.resource(Thinking)
    if every_nth_step(tick, thinking.every) and (ship := ship_position(tick.world)):
        x, y = ship.x, ship.y
        for batch in tick.batches(Enemy, Position):
            at = batch[Position]
            batch[Enemy].far[:] = math.hypot(at.x - x, at.y - y) > thinking.near


@system(clock=Clock.SIM)
def chase_ship(tick: Tick) -> None:
    """Ease each chaser's velocity toward the ship, or to a halt once it is near enough."""
    if (ship := ship_position(tick.world)) is None:
        return
    x, y, every = ship.x, ship.y, tick.world.resource(Thinking).every
    all_think = every_nth_step(tick, every)
    for batch in tick.edit(Chase, Enemy, Position, Velocity):
        far = batch[Enemy].far
        # Distant enemies update less often, so their update covers the steps that they skipped.
        dt = batch.dt * np.where(far, every, 1) if all_think else batch.dt
        resting = 0 if all_think else np.count_nonzero(far)
        if resting == len(far):
            continue
        rows = (~far).nonzero()[0] if resting else slice(None)
        chase, at, velocity = batch[Chase], batch[Position], batch[Velocity]
        unit_x, unit_y, distance = direction(x - at.x[rows], y - at.y[rows])
        speed = chase.speed[rows] * (distance > chase.keep[rows])
        ease = np.minimum(chase.agility[rows] * dt[rows], 1.0)
        velocity.x[rows] += (unit_x * speed - velocity.x[rows]) * ease
        velocity.y[rows] += (unit_y * speed - velocity.y[rows]) * ease


@system(clock=Clock.SIM)
def face_forward(tick: Tick) -> None:
    """An enemy that has stopped keeps its angle."""
    for batch in tick.batches(FacesForward, Velocity, Sprite):
        x, y = batch[Velocity].x, batch[Velocity].y
        np.copyto(batch[Sprite].angle, math.atan2(y, x), where=(x != 0) | (y != 0))
