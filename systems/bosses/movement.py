"""How a boss moves, and the wall that holds everyone in."""

import numpy as np

from components.bosses import Arena, Stalk
from components.enemies import Enemy, Sighting
from components.ship import Ship
from ecs import Batch, Clock, Collider, Position, Res, Tick, Velocity, math, system
from systems.geometry import direction, distances
from systems.timing import ROUNDING


@system(clock=Clock.SIM)
def stalk_ship(
    stalk: Stalk, at: Position, velocity: Velocity, ship: Res[Sighting] | None, dt: float
) -> None:
    """It hurries when far, which keeps it on screen, and never backs away from a short weapon."""
    if ship is None:
        return
    stalk.rooted = max(stalk.rooted - dt, 0.0)
    if stalk.rooted > ROUNDING:
        velocity.x = velocity.y = 0.0
        return
    dx, dy = ship.x - at.x, ship.y - at.y
    gap = max(math.hypot(dx, dy) - stalk.keep, 0.0)
    closing, ease = min(gap * stalk.pull, stalk.speed), min(stalk.agility * dt, 1.0)
    sin, cos = math.sincos(math.atan2(dy, dx))
    velocity.x += (cos * closing - sin * stalk.drift - velocity.x) * ease
    velocity.y += (sin * closing + cos * stalk.drift - velocity.y) * ease


@system(clock=Clock.SIM)
def seal_arenas(tick: Tick) -> None:
    """Clamp positions to the arena after all movement, so nothing tunnels through the wall."""
    for _, (arena, centre) in tick.world.each(Arena, Position):
        for kind in (Ship, Enemy):
            for batch in tick.world.batches(kind, Position):
                _clamp_to_arena(batch, centre, arena.radius)


def _clamp_to_arena(batch: Batch, centre: Position, radius: float) -> None:
    at = batch[Position]
    room = np.maximum(radius - (batch[Collider].radius if batch.has(Collider) else 0.0), 0.0)
    outside = distances(centre, at) > room
    if not np.count_nonzero(outside):
        return
    out_x, out_y, _ = direction(at.x - centre.x, at.y - centre.y)
    np.copyto(at.x, centre.x + out_x * room, where=outside)
    np.copyto(at.y, centre.y + out_y * room, where=outside)
    if batch.has(Velocity):
        # Only the outward speed is lost, so a ship slides along the wall.
        velocity = batch[Velocity]
        outward = np.maximum(velocity.x * out_x + velocity.y * out_y, 0.0) * outside
        velocity.x -= out_x * outward
        velocity.y -= out_y * outward
