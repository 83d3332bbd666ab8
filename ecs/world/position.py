"""The `Position` component. It is here, and not in `stock`, because time zones need it."""

from ecs import math
from ecs._util.stored_names import stored_as
from ecs.world.component import Component


@stored_as("ecs.position.Position")
class Position(Component):
    """In world units, with y pointing down."""

    x: float = 0.0
    y: float = 0.0

    def distance_to(self, other: "Position") -> float:
        """How far away `other` is."""
        return math.hypot(other.x - self.x, other.y - self.y)

    def direction_to(self, other: "Position") -> tuple[float, float]:
        """The unit vector that points at `other`, or `(0, 0)` if it is in the same place."""
        x, y = other.x - self.x, other.y - self.y
        length = math.hypot(x, y)
        return (x / length, y / length) if length != 0 else (0.0, 0.0)
