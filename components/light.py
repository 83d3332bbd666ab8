"""Light sources."""

from components.ranges import Color
from ecs import Component, NonNegative, presentation, stored_as


@stored_as("components.light.Light")
@presentation
class Light(Component):
    """Lights up `radius` around its entity's `Position`. A radius of 0 is off."""

    radius: NonNegative
    color: Color = 0xFFFFFF
