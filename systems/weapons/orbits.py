"""Shots that circle what fired them."""

import numpy as np

from components.shots import Orbit
from ecs import Clock, Lifetime, Position, Sprite, Tick, Velocity, math, system
from systems.vectors import unit_at
from systems.weapons.shots import launched_with

# Collisions are swept along straight lines. A chord of this many radians strays from its arc by
# 1% of the radius, so a shot that would turn farther in one step is held back to it.
_LONGEST_TURN = 0.28


@system(clock=Clock.SIM)
def enter_orbits(tick: Tick) -> None:
    world = tick.world
    for volley, shots in launched_with(tick, Orbit):
        velocity, radius = world.read(shots, Velocity), world.read(shots, Orbit).radius
        world.write(
            shots,
            Orbit,
            around=volley.carrier,
            radius=radius * volley.size,
            angle=volley.angle[world.has_batch(volley.shots, Orbit)],
            turn_rate=math.hypot(velocity.x, velocity.y) / radius,
        )


@system(clock=Clock.SIM)
def follow_orbits(tick: Tick) -> None:
    """Each gets the velocity that takes it to its next place, so it hits all that is on the way."""
    world = tick.world
    for batch in tick.batches(Orbit, Position, Velocity, Lifetime):
        orbit, position, dt = batch[Orbit], batch[Position], batch.dt
        orbit.age += dt
        orbit.angle += np.minimum(orbit.turn_rate * dt, _LONGEST_TURN)
        nearer_end = np.minimum(orbit.age, np.maximum(batch[Lifetime].left, 0))
        out = np.divide(
            nearer_end, orbit.unfurl, out=np.ones(len(dt)), where=nearer_end < orbit.unfurl
        )
        place = orbit.radius * out * unit_at(orbit.angle)
        for carrier in sorted(set(orbit.around.tolist())):
            own = orbit.around == carrier
            if (centre := _next_place(tick, carrier)) is None:
                world.despawn_batch(batch.entities[own])
            else:
                place[own] += centre
        way = place - (position.x + 1j * position.y)
        velocity = way * np.divide(1, dt, out=np.zeros(len(dt)), where=dt > 0)
        batch[Velocity].set(x=velocity.real, y=velocity.imag)
        if batch.has(Sprite):
            batch[Sprite].angle[:] = orbit.angle + math.pi / 2


def _next_place(tick: Tick, entity: int) -> complex | None:
    """Where it will be when this step is over, as x + iy."""
    if (position := tick.world.try_get(entity, Position)) is None:
        return None
    velocity = tick.world.try_get(entity, Velocity) or Velocity()
    return complex(position.x, position.y) + complex(velocity.x, velocity.y) * tick.dt_for(entity)
