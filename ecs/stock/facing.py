"""Which way an entity looks."""

from typing import Literal

from ecs import math
from ecs._util.stored_names import stored_as
from ecs.world import Component


@stored_as("ecs.stock.facing.Facing")
class Facing(Component):
    """A unit vector that stays as it was when the entity stops. It starts by looking down.

    Example:
        ```python
        from ecs import Facing

        facing = Facing()
        facing.turn(-3, 1)
        facing.turn(0, 0)
        assert f"walk_{facing.side}" == "walk_left"
        ```
    """

    x: float = 0.0
    y: float = 1.0

    def turn(self, x: float, y: float) -> None:
        """Look along a vector of any length. One of no length changes nothing."""
        length = math.hypot(x, y)
        if not length < math.inf:
            raise ValueError("a Facing cannot turn to a vector that is infinite or NaN")
        if length != 0:
            self.x, self.y = x / length, y / length

    @property
    def angle(self) -> float:
        """In radians, for a `Sprite` or a `LocalTransform`."""
        return math.atan2(self.y, self.x)

    @property
    def side(self) -> Literal["left", "right", "up", "down"]:
        """The nearest of the four, to name a clip by. An exact diagonal is left or right."""
        if abs(self.x) >= abs(self.y):
            return "left" if self.x < 0 else "right"
        return "up" if self.y < 0 else "down"
