"""Shots that chase enemies."""

import numpy as np

from components.combat import Health, Homing
from components.enemies import Enemy
from components.shots import HuntsWeakest, Quarry
from ecs import NO_ENTITY, Clock, Collider, Grid, Ids, Position, Tick, Velocity, math, system
from systems.geometry import turn_between
from systems.timing import count_down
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


def _pick_weakest(tick: Tick, idle: Ids) -> None:
    """The first hunter gets the weakest in its reach, the second the next, and so on.

    Those that other hunters are after come last.
    """
    world = tick.world
    enemies, at = world.gather(Enemy, Position, Health, Collider), world.read(idle, Position)
    x, y = enemies[Position].x, enemies[Position].y
    dx, dy = x - at.x[:, None], y - at.y[:, None]
    squared = dx * dx + dy * dy
    in_reach = np.sqrt(squared) <= world.read(idle, Homing).reach[:, None]
    in_reach &= enemies[Collider].layer != 0
    if not len(near := in_reach.any(axis=0).nonzero()[0]):
        return
    taken = set(world.gather(HuntsWeakest)[HuntsWeakest].target.tolist())
    claimed = [enemy in taken for enemy in enemies.entities[near].tolist()]
    ranked = near[np.lexsort((squared[0, near], enemies[Health].hull[near], claimed))]
    for turn, (hunter, reached) in enumerate(zip(idle.tolist(), in_reach, strict=True)):
        if len(choices := ranked[reached[ranked]]):
            row, quarry = choices[turn % len(choices)], world.get(hunter, Quarry)
            world.get(hunter, HuntsWeakest).target = enemies.entities.item(row)
            quarry.x, quarry.y, quarry.is_any = x.item(row), y.item(row), True


@system(clock=Clock.SIM, then=_pick_weakest)
def hunt_weakest(
    hunter: HuntsWeakest, homing: Homing, quarry: Quarry, _: Position, dt: float, tick: Tick
) -> bool:
    """A hunter keeps its prey until that is gone or phases out, and then picks another."""
    if hunter.target != NO_ENTITY:
        body = tick.world.try_get(hunter.target, Collider)
        if body and body.layer and (prey := tick.world.try_get(hunter.target, Position)):
            quarry.x, quarry.y, quarry.is_any = prey.x, prey.y, True
            return False
    hunter.target, quarry.is_any = NO_ENTITY, False
    return count_down(homing.delay, dt) <= 0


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
