"""The `Position` component. It is here, and not in `stock`, because time zones need it."""

from ecs._util.stored_names import stored_as
from ecs.world.component import Component


@stored_as("ecs.position.Position")
class Position(Component):
    """In world units, with y pointing down."""

    x: float = 0.0
    y: float = 0.0
