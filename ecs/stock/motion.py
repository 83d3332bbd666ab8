"""How things move."""

from ecs.position import Position
from ecs.schedule import Tick, system
from ecs.time import Clock
from ecs.world import Component


class Velocity(Component):
    """In world units for each second of the entity's own time."""

    x: float = 0.0
    y: float = 0.0


@system(clock=Clock.SIM)
def move(tick: Tick) -> None:
    """Add velocity to position."""
    for batch in tick.batches(Position, Velocity):
        position, velocity = batch[Position], batch[Velocity]
        position.x += velocity.x * batch.dt
        position.y += velocity.y * batch.dt
