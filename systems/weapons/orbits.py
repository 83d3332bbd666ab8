"""Shots that circle what fired them."""

from components.shots import Orbit
from ecs import Clock, Lifetime, Position, Sprite, Tick, Velocity, math, system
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
def centre_orbits(tick: Tick) -> None:
    """Note where each carrier will be when this step is over. Its shots go when it does."""
    world = tick.world
    for batch in world.batches(Orbit):
        orbit = batch[Orbit]
        for carrier in sorted(set(orbit.around.tolist())):
            own = orbit.around == carrier
            if (at := world.try_get(carrier, Position)) is None:
                world.despawn_batch(batch.entities[own])
                continue
            velocity, dt = world.try_get(carrier, Velocity) or Velocity(), tick.dt_for(carrier)
            orbit.centre_x[own] = at.x + velocity.x * dt
            orbit.centre_y[own] = at.y + velocity.y * dt


@system(clock=Clock.SIM, compiled=True)
def follow_orbits(
    orbit: Orbit,
    at: Position,
    velocity: Velocity,
    life: Lifetime,
    sprite: Sprite | None,
    dt: float,
) -> None:
    """It gets the velocity that takes it to its next place, so it hits all that is on the way."""
    orbit.age += dt
    orbit.angle += min(orbit.turn_rate * dt, _LONGEST_TURN)
    radius, nearer_end = orbit.radius, min(orbit.age, max(life.left, 0.0))
    if nearer_end < orbit.unfurl:
        radius *= nearer_end / orbit.unfurl
    sin, cos = math.sincos(orbit.angle)
    velocity.x = (orbit.centre_x + radius * cos - at.x) / dt
    velocity.y = (orbit.centre_y + radius * sin - at.y) / dt
    if sprite:
        sprite.angle = orbit.angle + math.pi / 2
