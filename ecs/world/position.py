"""Where things are. Time zones need this, so it is no stock part."""

from ecs._util.stored_names import stored_as
from ecs.world.component import Component


@stored_as("ecs.position.Position")
class Position(Component):
    """In world units, with y pointing down."""

    x: float = 0.0
    y: float = 0.0
