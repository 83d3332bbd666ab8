"""How things move."""

from ecs.position import Position
from ecs.schedule import Tick, system
from ecs.spatial import vectorised
from ecs.spatial.backend import backend
from ecs.time import Clock
from ecs.world import Component

# Above this many rows, one pass in place of four is worth loading numba for.
_CROWD = 5000


class Velocity(Component):
    """In world units for each second of the entity's own time."""

    x: float = 0.0
    y: float = 0.0


@system(clock=Clock.SIM)
def move(tick: Tick) -> None:
    """Add velocity to position."""
    for batch in tick.batches(Position, Velocity):
        position, velocity = batch[Position], batch[Velocity]
        advance = backend().advance if len(batch) > _CROWD else vectorised.advance
        advance(position.x, position.y, velocity.x, velocity.y, batch.dt)
