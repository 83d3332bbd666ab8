"""Chasing the ship, and keeping out of one another."""

import numpy as np

from components.enemies import Chase, Crowding, Enemy, FacesForward
from ecs import Clock, Collider, Grid, Position, Sprite, Tick, Velocity, system
from systems.geometry import direction, ship_position, toward


@system(clock=Clock.SIM)
def chase_ship(tick: Tick) -> None:
    """Ease each chaser's velocity toward the ship, or to a halt once it is near enough."""
    if (ship := ship_position(tick.world)) is None:
        return
    for batch in tick.batches(Chase, Position, Velocity):
        chase, velocity = batch[Chase], batch[Velocity]
        unit_x, unit_y, distance = toward(ship, batch[Position])
        speed = chase.speed * (distance > chase.keep)
        ease = np.minimum(chase.agility * batch.dt, 1.0)
        velocity.x += (unit_x * speed - velocity.x) * ease
        velocity.y += (unit_y * speed - velocity.y) * ease


@system(clock=Clock.SIM)
def push_apart(tick: Tick) -> None:
    """The crowd does the pushing, so this is on the scene's time and moves a stunned enemy too."""
    crowding, crowd = tick.world.resource(Crowding), tick.world.gather(Enemy, Position, Collider)
    x, y, radius = crowd[Position].x, crowd[Position].y, crowd[Collider].radius
    own, other = Grid(x, y, radius).neighbours(limit=crowding.neighbours)
    if not len(own):
        return
    unit_x, unit_y, distance = direction(x[own] - x[other], y[own] - y[other])
    # Two on the very same spot have no line between them to part along.
    unit_x += np.sign(own - other) * (distance == 0)
    push = (radius[own] + radius[other] - distance) / 2 * min(crowding.stiffness * tick.dt, 1.0)
    tick.world.accumulate(crowd.entities[own], Position, x=unit_x * push, y=unit_y * push)


@system(clock=Clock.SIM)
def face_forward(tick: Tick) -> None:
    """What has stopped keeps the angle it had."""
    for batch in tick.batches(FacesForward, Velocity, Sprite):
        x, y = batch[Velocity].x, batch[Velocity].y
        np.copyto(batch[Sprite].angle, np.arctan2(y, x), where=(x != 0) | (y != 0))
