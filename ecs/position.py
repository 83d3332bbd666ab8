"""Where things are. Time zones need this, so it lies below the other stock parts."""

from ecs.world import Component


class Position(Component):
    """In world units, with y pointing down."""

    x: float = 0.0
    y: float = 0.0
