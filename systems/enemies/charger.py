"""The charger: approach, wind up with its aim locked, lunge, recover."""

import numpy as np

from components.combat import Damage, Jolt, Rammed
from components.enemies import Charger, ChargerState, Enemy
from ecs import Clock, Position, Sprite, Tick, Velocity, countdown, math, system
from systems.geometry import ship_position, toward

# numpy compares with a plain int five times as fast as with an enum's member.
_APPROACH = ChargerState.APPROACH.value
_LUNGE = ChargerState.LUNGE.value
_RECOVER = ChargerState.RECOVER.value


@system(clock=Clock.SIM)
def charge(tick: Tick) -> None:
    """It approaches as any chaser does. In every other state this takes the velocity over."""
    if (ship := ship_position(tick.world)) is None:
        return
    for batch in tick.batches(Charger, Enemy, Position, Velocity):
        charger, enemy, velocity = batch[Charger], batch[Enemy], batch[Velocity]
        state, left = charger.state, charger.left
        unit_x, unit_y, distance = toward(ship, batch[Position])
        countdown(left, batch.dt * np.where(state == _RECOVER, enemy.haste, 1))
        approaching = state == _APPROACH
        due = np.where(approaching, distance <= charger.reach, left <= 0) & (batch.dt > 0)
        rows = due.nonzero()[0]
        if len(rows):
            locking = rows[approaching[rows]]
            charger.aim[locking] = math.atan2(unit_y[locking], unit_x[locking])
            state[rows] = (state[rows] + 1) % len(ChargerState)
            durations = charger.wind_up[rows], charger.lunge_time[rows], charger.recovery[rows]
            left[rows] += np.choose(state[rows], (np.zeros(len(rows)), *durations))

        if not len(rows := (state != _APPROACH).nonzero()[0]):
            continue
        aim = charger.aim[rows]
        speed = charger.lunge_speed[rows] * enemy.pace[rows] * (state[rows] == _LUNGE)
        sin, cos = math.sincos(aim)
        velocity.x[rows], velocity.y[rows] = cos * speed, sin * speed
        if batch.has(Sprite):
            batch[Sprite].angle[rows] = aim


@system(clock=Clock.SIM)
def slam(tick: Tick) -> None:
    """A lunge that lands does extra damage, jolts the game, and ends there."""
    world = tick.world
    for rammed in tick.read(Rammed):
        chargers = world.has_batch(rammed.attacker, Charger)
        chargers &= world.has_batch(rammed.attacker, Enemy)
        ids, targets = rammed.attacker[chargers], rammed.target[chargers]
        charger = world.read(ids, Charger)
        lunging = charger.state == ChargerState.LUNGE
        if lunging.any():
            damage = charger.slam_damage * world.read(ids, Enemy).might
            tick.send(Damage(targets[lunging], damage[lunging]))
            tick.send(Jolt(float(charger.slam_freeze[lunging].max()), "charger slam"))
            recovery = charger.recovery[lunging]
            world.write(ids[lunging], Charger, state=ChargerState.RECOVER, left=recovery)
