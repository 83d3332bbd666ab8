"""What shines in the dark."""

from ecs import Component, NonNegative, presentation


@presentation
class Light(Component):
    """Lights up `radius` around its entity's `Position`. A radius of 0 is off."""

    radius: NonNegative
    color: int = 0xFFFFFF
