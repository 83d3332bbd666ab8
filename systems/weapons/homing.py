"""Shots that chase enemies."""

import numpy as np

from components.combat import Health, Homing
from components.enemies import Enemy
from components.shots import HuntsWeakest
from ecs import (
    NO_ENTITY,
    Batch,
    Clock,
    Collider,
    Floats,
    Grid,
    Ids,
    Indices,
    Position,
    Tick,
    Velocity,
    World,
    countdown,
    math,
    system,
)
from systems.geometry import direction, turn_between
from systems.weapons.targets import targets


@system(clock=Clock.SIM)
def steer_homing(tick: Tick) -> None:
    """Turn homing shots toward the nearest enemy."""
    grid = None
    for batch in tick.batches(Homing, Position, Velocity, without=[HuntsWeakest]):
        homing, position = batch[Homing], batch[Position]
        countdown(homing.delay, batch.dt)
        if grid is None:
            enemies = targets(tick.world)
            grid = Grid(enemies.x, enemies.y)
        nearest, _ = grid.nearest(position.x, position.y, homing.reach)
        rows = ((nearest >= 0) & (homing.delay <= 0)).nonzero()[0]
        _turn(batch, rows, enemies.x[nearest[rows]], enemies.y[nearest[rows]])


@system(clock=Clock.SIM)
def hunt_weakest(tick: Tick) -> None:
    """A hunter keeps its prey until that is gone or phases out, and then picks another."""
    world = tick.world
    for batch in tick.batches(HuntsWeakest, Homing, Position, Velocity):
        target, delay = batch[HuntsWeakest].target, batch[Homing].delay
        countdown(delay, batch.dt)
        solid = world.has_batch(target, Position) & world.has_batch(target, Collider)
        solid[solid] = world.read(target[solid], Collider).layer != 0
        target[~solid] = NO_ENTITY
        if len(idle := ((target == NO_ENTITY) & (delay <= 0)).nonzero()[0]):
            target[idle] = _weakest(world, batch, idle)
        rows = (target != NO_ENTITY).nonzero()[0]
        prey = world.read(target[rows], Position)
        _turn(batch, rows, prey.x, prey.y)


def _weakest(world: World, hunters: Batch, rows: Indices) -> Ids | int:
    """The first hunter gets the weakest in its reach, the second the next, and so on."""
    enemies, at = world.gather(Enemy, Position, Health, Collider), hunters[Position]
    dx, dy = enemies[Position].x - at.x[rows, None], enemies[Position].y - at.y[rows, None]
    squared = dx * dx + dy * dy
    in_reach = np.sqrt(squared) <= hunters[Homing].reach[rows, None]
    in_reach &= enemies[Collider].layer != 0
    if not len(near := in_reach.any(axis=0).nonzero()[0]):
        return NO_ENTITY
    claimed = np.isin(enemies.entities[near], hunters[HuntsWeakest].target)
    ranked = near[np.lexsort((squared[0, near], enemies[Health].hull[near], claimed))]
    place = in_reach[:, ranked].cumsum(axis=1)
    choices = place[:, -1]
    turn = np.arange(len(rows)) % np.maximum(choices, 1)
    chosen = ranked[(place > turn[:, None]).argmax(axis=1)]
    return np.where(choices > 0, enemies.entities[chosen], NO_ENTITY)


def _turn(batch: Batch, rows: Indices, x: Floats, y: Floats) -> None:
    """Toward `x, y`, as far as each can turn in this step, at the speed that it has."""
    position, velocity = batch[Position], batch[Velocity]
    bearing = math.atan2(y - position.y[rows], x - position.x[rows])
    heading = math.atan2(velocity.y[rows], velocity.x[rows])
    most = batch[Homing].turn_rate[rows] * batch.dt[rows]
    heading += np.clip(turn_between(heading, bearing), -most, most)
    _, _, speed = direction(velocity.x[rows], velocity.y[rows])
    sin, cos = math.sincos(heading)
    velocity.x[rows], velocity.y[rows] = cos * speed, sin * speed
