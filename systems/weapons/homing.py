"""Shots that chase enemies."""

import numpy as np

from components.combat import Health, Homing
from components.enemies import Enemy
from components.shots import HuntsWeakest, Quarry
from ecs import (
    NO_ENTITY,
    Batch,
    Clock,
    Collider,
    Grid,
    Ids,
    Indices,
    Position,
    Tick,
    Velocity,
    World,
    math,
    system,
)
from systems.geometry import turn_between
from systems.timing import ROUNDING, count_down
from systems.weapons.targets import targets


def _add_quarries(tick: Tick, shots: Ids) -> None:
    tick.world.add_batch(shots, Quarry())


@system(clock=Clock.SIM, without=[Quarry], then=_add_quarries)
def arm_homing(_: Homing) -> bool:
    return True


@system(clock=Clock.SIM)
def hunt_nearest(tick: Tick) -> None:
    grid = None
    for batch in tick.batches(Homing, Quarry, Position, without=[HuntsWeakest]):
        homing, quarry, at = batch[Homing], batch[Quarry], batch[Position]
        if grid is None:
            enemies = targets(tick.world)
            grid = Grid(enemies.x, enemies.y)
        nearest, _ = grid.nearest(at.x, at.y, homing.reach)
        quarry.is_any = nearest >= 0
        if len(enemies.x):
            quarry.x, quarry.y = enemies.x[nearest], enemies.y[nearest]


@system(clock=Clock.SIM)
def hunt_weakest(tick: Tick) -> None:
    """A hunter keeps its prey until that is gone or phases out, and then picks another."""
    world = tick.world
    for batch in tick.batches(HuntsWeakest, Homing, Quarry, Position):
        target, quarry = batch[HuntsWeakest].target, batch[Quarry]
        solid = world.has_batch(target, Position) & world.has_batch(target, Collider)
        solid[solid] = world.read(target[solid], Collider).layer != 0
        target[~solid] = NO_ENTITY
        if len(idle := (~solid & (batch[Homing].delay - batch.dt <= ROUNDING)).nonzero()[0]):
            target[idle] = _weakest(world, batch, idle)
        quarry.is_any = hunting = target != NO_ENTITY
        prey = world.read(target[hunting], Position)
        quarry.x[hunting], quarry.y[hunting] = prey.x, prey.y


@system(clock=Clock.SIM, compiled=True)
def steer_homing(
    homing: Homing, quarry: Quarry, at: Position, velocity: Velocity, dt: float
) -> None:
    """After its delay, it turns toward its quarry as fast as it can, and keeps its speed."""
    homing.delay = count_down(homing.delay, dt)
    if homing.delay > 0 or not quarry.is_any:
        return
    heading = math.atan2(velocity.y, velocity.x)
    turn = turn_between(heading, math.atan2(quarry.y - at.y, quarry.x - at.x))
    most, speed = homing.turn_rate * dt, math.hypot(velocity.x, velocity.y)
    sin, cos = math.sincos(heading + min(max(turn, -most), most))
    velocity.x, velocity.y = cos * speed, sin * speed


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
